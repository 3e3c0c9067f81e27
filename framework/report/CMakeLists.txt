gromlet_add_layer(report USES core numerics LIBRARIES Boost::headers Eigen3::Eigen)
