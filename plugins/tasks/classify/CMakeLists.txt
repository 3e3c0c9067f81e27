find_path(LIBSVM_INCLUDE_DIRECTORY svm.h PATH_SUFFIXES libsvm REQUIRED)
find_library(LIBSVM_LIBRARY svm REQUIRED)

gromlet_add_plugin(classify
                   SOURCES classify.cpp cross_validation.cpp learner.cpp outcome.cpp splits.cpp svm.cpp views.cpp
                   LIBRARIES fmt::fmt ${LIBSVM_LIBRARY})
target_include_directories(gromlet-plugin-classify SYSTEM PRIVATE ${LIBSVM_INCLUDE_DIRECTORY})
