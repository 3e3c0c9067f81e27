"""What the schemas give the estimators and functions. `make generated` writes its stub."""

from gromlet._schema import parameters_of, with_constructor

FrameParameters = with_constructor("frame", "dictionary")
SemiSupervisedFrameParameters = with_constructor("ss-frame", "dictionary")
OnlineFrameParameters = with_constructor("online-frame", "dictionary")
MlgParameters = with_constructor("mlg", "graph-kernel")

FGW = parameters_of("fgw", "distance")
# One call gives one barycenter, and weights come as an array.
BARYCENTER = parameters_of("barycenter", "task", without=["per_class", "weights_file"])
