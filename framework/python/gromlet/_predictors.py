"""The task `train`, as a scikit-learn classifier and regressor."""

import copy
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin
from sklearn.utils.validation import check_is_fitted

from gromlet import _core
from gromlet._classes import Class, type_of
from gromlet._conversion import as_graphs, classes_for, for_host
from gromlet._graph import Graph
from gromlet._method import with_nested_parameters
from gromlet._model import Model
from gromlet._session import call
from gromlet._tables import table_of
from gromlet._values import (
    Component,
    Features,
    Floats,
    Folders,
    PathLike,
    Seed,
    component_of,
    seed_of,
)

_PARAMETERS = """
    Parameters
    ----------
    method : name or dict, default="auto"
        Any method, as in a pipeline. Its values may be {"tune": [...]}.
    learner : "auto", "svm", "ridge" or "neighbors", or a list to choose from
    metric : str, default="auto"
        What the choices are made by, in folds of the training graphs.
    options : dict, optional
        More parameters of the task `train`, such as {"groups": "scaffold"}.
    features, random_state, n_jobs, verbose, plugins
        As for `Estimator`.
    """


def _one_each(values: ArrayLike, graphs: Sequence[Graph], name: str) -> list[Any]:
    listed = np.asarray(values)
    if listed.shape != (len(graphs),):
        raise ValueError(f"{name} has the shape {listed.shape}, but there are {len(graphs)} graphs")
    return list(listed.tolist())


class Predictor(BaseEstimator):  # type: ignore[misc]
    _predicts: ClassVar[str]
    _model: Model

    def __init__(
        self,
        method: Component = "auto",
        *,
        learner: str | Sequence[str] = "auto",
        metric: str = "auto",
        options: Mapping[str, Any] | None = None,
        features: Features = None,
        random_state: Seed = None,
        n_jobs: int | None = None,
        verbose: bool = False,
        plugins: Folders = None,
    ) -> None:
        self.method = method
        self.learner = learner
        self.metric = metric
        self.options = options
        self.features = features
        self.random_state = random_state
        self.n_jobs = n_jobs
        self.verbose = verbose
        self.plugins = plugins

    def fit(
        self,
        X: Iterable[Any],
        y: Any = None,
        sample_weight: ArrayLike | None = None,
        groups: ArrayLike | None = None,
    ) -> Self:
        """Without `y`, graphs from `read` bring their own. None and NaN are unknown values.

        Graphs with one value in `groups` stay together in the folds that make the choices.
        """
        graphs = [copy.copy(graph) for graph in as_graphs(X, self.features)]
        for name, field, values in (
            ("sample_weight", "_importance", sample_weight),
            ("groups", "group", groups),
        ):
            for graph, value in zip(
                graphs, [] if values is None else _one_each(values, graphs, name), strict=False
            ):
                setattr(graph, field, value)
        classes = self._set_targets(graphs, y)
        listed, seed = for_host(graphs, classes), seed_of(self.random_state)
        method = component_of(self.method, {"features": self.features})
        own = {"predict": self._predicts, "learner": self.learner, "metric": self.metric}
        task = component_of("train", own | self._own_options() | dict(self.options or {}))
        metrics, files = self._call(
            lambda host: _core.run_in_memory(host, method, task, listed, seed)
        )
        npz = files["predictor.npz"]
        fitted = self._call(lambda host: _core.Fitted.load(host, npz, b"the predictor"))
        self._model = Model(fitted, self.plugins, type_of(classes or []))
        self.metrics_ = metrics
        return self

    def predict_table(self, X: Iterable[Any]) -> Any:
        """The columns of predictions.csv: a DataFrame, or without pandas a dict of arrays."""
        graphs = self._graphs(X)
        columns: dict[str, Any] = dict(self._columns(graphs))
        ids = np.array(self._model.facts["metrics"]["training_ids"], dtype=object)
        columns["nearest"] = ids[columns["nearest"].astype(int)]
        if self._model.classes.size:
            columns["predicted"] = self._classes_at(columns["predicted"])
        own = [str(i if graph.id is None else graph.id) for i, graph in enumerate(graphs)]
        return table_of({"graph": own} | columns)

    def save(self, path: PathLike) -> None:
        """Writes the predictor that `load` and `gromlet apply` take."""
        check_is_fitted(self)
        self._model.save(path)

    def set_params(self, **parameters: Any) -> Self:
        """Takes the parameters of nested components too, such as `method__iterations`."""
        for name, value in sorted(parameters.items(), key=lambda item: item[0].count("__")):
            outer, _, path = name.partition("__")
            changed = (
                with_nested_parameters(getattr(self, outer, None), path, value) if path else value
            )
            super().set_params(**{outer: changed})
        return self

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "_model")

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.two_d_array = False
        return tags

    def _set_targets(self, graphs: list[Graph], y: Any) -> list[Class | None] | None:
        raise NotImplementedError

    def _own_options(self) -> dict[str, Any]:
        return {}

    def _call(self, work: Any) -> Any:
        return call(work, self.n_jobs, self.verbose, self.plugins)

    def _graphs(self, X: Iterable[Any]) -> list[Graph]:
        check_is_fitted(self)
        return as_graphs(X, self._model.facts["features"])

    def _columns(self, graphs: list[Graph]) -> dict[str, Floats]:
        listed, model = for_host(graphs), self._model
        rows = self._call(lambda host: model.fitted.rows(host, listed))
        return dict(zip(model.facts["metrics"]["columns"], rows.T, strict=True))

    def _starting_with(self, start: str, X: Iterable[Any]) -> Floats:
        columns = self._columns(self._graphs(X))
        return np.column_stack([columns[name] for name in columns if name.startswith(start)])

    def _classes_at(self, positions: Floats) -> NDArray[Any]:
        order = np.argsort(self._model.class_order)
        classes: NDArray[Any] = self._model.classes[order[positions.astype(int).ravel()]]
        return classes


class Classifier(ClassifierMixin, Predictor):  # type: ignore[misc]
    __doc__ = f"""Predicts the classes of graphs, with calibrated probabilities.
{_PARAMETERS}class_weight : "balanced", optional
        Lets each class weigh the same, however rare.
    """
    _predicts = "class"

    def __init__(
        self,
        method: Component = "auto",
        *,
        learner: str | Sequence[str] = "auto",
        metric: str = "auto",
        class_weight: str | None = None,
        options: Mapping[str, Any] | None = None,
        features: Features = None,
        random_state: Seed = None,
        n_jobs: int | None = None,
        verbose: bool = False,
        plugins: Folders = None,
    ) -> None:
        super().__init__(
            method,
            learner=learner,
            metric=metric,
            options=options,
            features=features,
            random_state=random_state,
            n_jobs=n_jobs,
            verbose=verbose,
            plugins=plugins,
        )
        self.class_weight = class_weight

    def predict(self, X: Iterable[Any]) -> NDArray[Any]:
        """Each graph's class, of the type that `y` had."""
        return self._classes_at(self._starting_with("predicted", X))

    def predict_proba(self, X: Iterable[Any]) -> Floats:
        """A row for each graph, with a column for each of `classes_`."""
        probabilities = self._starting_with("probability_", X)
        return probabilities[:, self._model.class_order]

    @property
    def classes_(self) -> NDArray[Any]:
        check_is_fitted(self)
        return self._model.classes.copy()

    def _set_targets(self, graphs: list[Graph], y: Any) -> list[Class | None]:
        return classes_for(graphs, y)

    def _own_options(self) -> dict[str, Any]:
        return {"class_weights": self.class_weight}


class Regressor(RegressorMixin, Predictor):  # type: ignore[misc]
    __doc__ = f"Predicts one or more numbers for each graph, with 90% intervals.\n{_PARAMETERS}"
    _predicts = "response"

    def predict(self, X: Iterable[Any]) -> Floats:
        """A number for each graph; or a row, if there are several responses."""
        rows = self._starting_with("predicted", X)
        trained = self._model.facts["metrics"]["responses"]
        rows = rows[:, [trained.index(name) for name in getattr(self, "_names", None) or trained]]
        return rows[:, 0] if rows.shape[1] == 1 else rows

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.target_tags.multi_output = True
        return tags

    def _set_targets(self, graphs: list[Graph], y: Any) -> list[Class | None] | None:
        self._names: list[str] = []
        if y is None:
            return classes_for(graphs, None)
        is_pandas = hasattr(y, "to_numpy")
        values = y.to_numpy(float, na_value=np.nan) if is_pandas else np.array(y, dtype=float)
        if values.ndim not in (1, 2) or len(values) != len(graphs):
            raise ValueError(f"y has the shape {values.shape}, but there are {len(graphs)} graphs")
        values = values.reshape(len(graphs), -1)
        numbered = ["y"] if values.shape[1] == 1 else [f"y{i}" for i in range(values.shape[1])]
        names = [str(name) for name in getattr(y, "columns", numbered)]
        if len(set(names)) < len(names) or np.isnan(values).all(axis=0).any():
            raise ValueError("each column of y needs a name of its own, and at least one value")
        for graph, row in zip(graphs, values.tolist(), strict=True):
            pairs = zip(names, row, strict=True)
            graph.responses = {name: value for name, value in pairs if not np.isnan(value)}
        self._names = names
        return None
