find_path(LIBSVM_INCLUDE_DIRECTORY svm.h PATH_SUFFIXES libsvm REQUIRED)
find_library(LIBSVM_LIBRARY svm REQUIRED)

gromlet_add_plugin(classify
                   SOURCES calibration.cpp classify.cpp cross_validation.cpp figures.cpp grid.cpp groups.cpp
                           learner.cpp machine.cpp measures.cpp outcome.cpp predictor.cpp protocol.cpp regress.cpp
                           ridge.cpp splits.cpp svm.cpp targets.cpp train.cpp views.cpp
                   LIBRARIES fmt::fmt ${LIBSVM_LIBRARY})
target_include_directories(gromlet-plugin-classify SYSTEM PRIVATE ${LIBSVM_INCLUDE_DIRECTORY})
