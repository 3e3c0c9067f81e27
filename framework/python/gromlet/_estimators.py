"""The scikit-learn estimators."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any, Self

from gromlet._conversion import for_host
from gromlet._dictionary import DictionaryMethod
from gromlet._method import Method
from gromlet._model import Model
from gromlet._predictors import Classifier, Regressor
from gromlet._schema import COMMON, documented
from gromlet._signatures import (
    FrameParameters,
    MlgParameters,
    OnlineFrameParameters,
    SemiSupervisedFrameParameters,
)
from gromlet._values import Component, Features, Folders, PathLike, Seed


@documented(FrameParameters._parameters)
class Frame(FrameParameters, DictionaryMethod):
    """Learns a mixture of small graphs, the atoms, and embeds graphs by them.

    Parameters
    ----------
    """


@documented(SemiSupervisedFrameParameters._parameters)
class SemiSupervisedFrame(SemiSupervisedFrameParameters, DictionaryMethod):
    """A classifier whose atoms belong to classes. It learns from unlabelled graphs too.

    In `y`, None or NaN marks an unlabelled graph. -1 is a class like any other.

    Parameters
    ----------
    """


@documented(OnlineFrameParameters._parameters)
class OnlineFrame(OnlineFrameParameters, DictionaryMethod):
    """`Frame` from mini-batches.

    Parameters
    ----------
    """

    def partial_fit(self, X: Iterable[Any], y: Any = None) -> Self:
        """Makes one pass over more graphs. The first call fixes the parameters and the features."""
        one_pass = {"passes": 1}
        if not self.__sklearn_is_fitted__():
            return self._fit(X, y, one_pass)
        fitted, graphs = self._trained().fitted, for_host(self._graphs(X))
        resumed = self._call(lambda session: fitted.resumed(session, one_pass, graphs))
        self._model = Model(resumed, self.plugins)
        return self


@documented(MlgParameters._parameters)
class MLG(MlgParameters, Method):
    """The multiscale Laplacian graph kernel. `transform` gives new x training.

    Parameters
    ----------
    """


@documented(COMMON)
class Estimator(DictionaryMethod):
    """Any dictionary, embedding, graph kernel or distance, by name: Estimator("wl", iterations=3).

    A kernel or a distance only transforms, into new x training.

    Parameters
    ----------
    use : name, or a dict as in a pipeline
    **parameters
        The component's own, which `gromlet describe NAME` lists. `fit` checks them.
    """

    def __init__(
        self,
        use: Component,
        *,
        features: Features = None,
        random_state: Seed = None,
        n_jobs: int | None = None,
        verbose: bool = False,
        plugins: Folders = None,
        **parameters: Any,
    ) -> None:
        self.use = use
        self.features = features
        self.random_state = random_state
        self.n_jobs = n_jobs
        self.verbose = verbose
        self.plugins = plugins
        for name, value in parameters.items():
            setattr(self, name, value)

    def _use(self) -> Component:
        return self.use

    def _parameter_names(self) -> list[str]:
        return sorted(name for name in vars(self) if not name.startswith("_"))

    def _require_parameter(self, name: str) -> None:
        """Any name may be right for the component that a later `use` names."""


def load(path: PathLike, *, plugins: Folders = None) -> Any:
    """The fitted estimator for a model file, from `fit`, `train` or an estimator's `save`."""
    try:
        npz = Path(path).read_bytes()
    except OSError as error:
        raise ValueError(f"{path}: cannot be read: {error.strerror}") from None
    model = Model.from_npz(npz, path, plugins)
    parameters = dict(model.facts["method"])
    use = parameters.pop("use")
    if model.facts["interface"] == "predictor":
        use, parameters = "predictor", {"method": model.facts["method"]}
    parameters |= {
        "features": model.facts["features"],
        "random_state": model.facts["seed"],
        "plugins": plugins,
    }
    kinds: dict[str, Any] = {
        kind._component: kind for kind in (Frame, SemiSupervisedFrame, OnlineFrame, MLG)
    }
    if model.facts["interface"] == "predictor":
        kinds[use] = Classifier if model.classes.size else Regressor
    estimator = kinds[use](**parameters) if use in kinds else Estimator(use, **parameters)
    estimator._model = model
    return estimator
