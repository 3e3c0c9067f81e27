gromlet_add_layer(report USES core numerics LIBRARIES Eigen3::Eigen)
