"""What all estimators share."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils import ClassifierTags
from sklearn.utils.validation import check_is_fitted

from gromlet import _core
from gromlet._classes import is_regression_target, type_of
from gromlet._conversion import as_graphs, classes_for, for_host
from gromlet._graph import Graph
from gromlet._model import Model, References
from gromlet._schema import METHODS, schema_of
from gromlet._session import Result, call
from gromlet._values import (
    Component,
    Features,
    Floats,
    Folders,
    PathLike,
    Seed,
    as_map,
    component_of,
    seed_of,
)

_NOT_THE_COMPONENTS = ("use", "random_state", "n_jobs", "verbose", "plugins")


def _nested(prefix: str, value: Any) -> Iterator[tuple[str, Any]]:
    for key, inner in value.items() if isinstance(value, Mapping) else ():
        yield f"{prefix}__{key}", inner
        yield from _nested(f"{prefix}__{key}", inner)


def with_nested_parameters(component: Any, path: str, value: Any) -> dict[str, Any]:
    changed = as_map(component)
    key, _, rest = path.partition("__")
    changed[key] = with_nested_parameters(changed.get(key), rest, value) if rest else value
    return changed


class Method(TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """Any method, as a scikit-learn transformer."""

    _component: ClassVar[str]
    _model: Model | References
    features: Features
    random_state: Seed
    n_jobs: int | None
    verbose: bool
    plugins: Folders

    def fit(self, X: Iterable[Any], y: Any = None) -> Self:
        """Fits the features and the method on the graphs `X`.

        `y` has their classes, with None or NaN for an unlabelled graph. Without it, graphs from
        `read` bring their own. Unsupervised methods at most count them.
        """
        return self._fit(X, y, {})

    def transform(self, X: Iterable[Any]) -> Floats:
        """A row for each graph: its embedding, or its values against each training graph."""
        check_is_fitted(self)
        model, graphs = self._model, for_host(self._graphs(X))
        if isinstance(model, References):
            return self._distances(model, graphs)
        if model.facts["interface"] == "dictionary":
            return self._call(lambda session: model.fitted.encode(session, graphs))["embedding"]
        return self._call(lambda session: model.fitted.rows(session, graphs))

    def get_feature_names_out(self, input_features: Any = None) -> NDArray[np.object_]:
        """A name for each column of `transform`: of the embedding, or the training graph's id."""
        check_is_fitted(self)
        model = self._model
        if isinstance(model, References):
            names = [
                str(i if graph.id is None else graph.id) for i, graph in enumerate(model.graphs)
            ]
        elif model.facts["interface"] == "dictionary":
            names = [f"e{k}" for k in range(len(model.fitted.dictionary_parts()["atoms"]))]
        else:
            names = model.fitted.column_names()
        return np.array(names, dtype=object)

    def fit_transform(self, X: Iterable[Any], y: Any = None) -> Floats:
        """Fits on `X`, and transforms it."""
        graphs = as_graphs(X, self.features)
        model = self.fit(graphs, y)._model
        if isinstance(model, References):
            return self._distances(model, None)
        return self.transform(graphs)

    def transform_nodes(self, X: Iterable[Any]) -> list[Floats]:
        """For each graph, an array with a row for each of its nodes."""
        fitted, graphs = self._trained().fitted, self._graphs(X)
        listed = for_host(graphs)
        rows = self._call(lambda session: fitted.node_embeddings(session, listed))
        return np.split(rows, np.cumsum([graph.nodes for graph in graphs[:-1]], dtype=int))

    def save(self, path: PathLike) -> None:
        """Writes the model file that `load`, `gromlet apply` and a pipeline's `model` take."""
        self._trained().save(path)

    @property
    def metrics_(self) -> dict[str, Any]:
        """Figures about the training, such as the log-likelihood and the sigma that was chosen."""
        check_is_fitted(self)
        return dict(self._model.facts["metrics"]) if isinstance(self._model, Model) else {}

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """With `deep`, also what the dicts among them hold, such as `distance__alpha`."""
        parameters = {name: getattr(self, name) for name in self._parameter_names()}
        for name, value in list(parameters.items()) if deep else ():
            parameters.update(_nested(name, value))
        return parameters

    def set_params(self, **parameters: Any) -> Self:
        """Takes the parameters of nested components too, such as `distance__solver__starts`."""
        for name, value in sorted(parameters.items(), key=lambda item: item[0].count("__")):
            outer, _, path = name.partition("__")
            self._require_parameter(outer)
            if path:
                value = with_nested_parameters(getattr(self, outer, None), path, value)
            setattr(self, outer, value)
        return self

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "_model")

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.two_d_array = False
        if self._trait("supervised"):
            tags.estimator_type, tags.classifier_tags = "classifier", ClassifierTags()
        return tags

    def _use(self) -> Component:
        return self._component

    def _parameter_names(self) -> list[str]:
        return list(self._get_param_names())

    def _require_parameter(self, name: str) -> None:
        if name not in self._parameter_names():
            known = ", ".join(self._parameter_names())
            raise ValueError(f"{type(self).__name__} has no parameter {name!r}; it has {known}")

    def _trait(self, name: str) -> Any:
        """None for a component that is not there, which fit() reports."""
        try:
            return schema_of(str(as_map(self._use()).get("use")), METHODS, self.plugins)[name]
        except ValueError:
            return None

    def _graphs(self, X: Iterable[Any]) -> list[Graph]:
        """For the fitted model, if there is one."""
        model = getattr(self, "_model", None)
        if isinstance(model, References):
            return as_graphs(X, "attributes" if model.graphs[0].attributes.size else None)
        return as_graphs(X, self.features if model is None else model.facts["features"])

    def _call(self, work: Callable[[_core.Session], Result]) -> Result:
        return call(work, self.n_jobs, self.verbose, self.plugins)

    def _fit(self, X: Iterable[Any], y: Any, changes: Mapping[str, Any]) -> Self:
        parameters = self.get_params(deep=False) | dict(changes)
        method = component_of(self._use(), parameters | dict.fromkeys(_NOT_THE_COMPONENTS))
        graphs, seed = as_graphs(X, self.features), seed_of(self.random_state)
        if self._trait("interface") == "distance":
            references = References(method, graphs, seed)
            self._distances(references, for_host(graphs[:1]))  # Finds the mistakes now.
            self._model = references
            return self
        if y is not None and not self._trait("supervised") and is_regression_target(y):
            y = [None] * len(graphs)
        classes = classes_for(graphs, y)
        listed = for_host(graphs, classes)
        fitted = self._call(lambda session: _core.Fitted.fit(session, method, listed, seed))
        self._model = Model(fitted, self.plugins, type_of(classes))
        return self

    def _distances(self, to: References, rows: _core.GraphList | None) -> Floats:
        columns = for_host(to.graphs)
        return self._call(
            lambda session: _core.PlannedDistance(session.registry, to.method).distances(
                session, rows, columns, to.seed
            )
        )

    def _trained(self) -> Model:
        check_is_fitted(self)
        if isinstance(self._model, References):
            raise ValueError("a distance has no model: it can only transform, and be pickled")
        return self._model
