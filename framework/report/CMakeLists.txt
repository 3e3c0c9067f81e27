gromlet_add_layer(report USES core numerics)
