"""What estimators add for a dictionary."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar, cast

import numpy as np
from numpy.typing import NDArray
from sklearn import get_config
from sklearn.utils.metaestimators import available_if
from sklearn.utils.validation import check_is_fitted

from gromlet._conversion import classes_for, for_host
from gromlet._method import Method
from gromlet._model import Atom, Drawing, Model
from gromlet._values import Floats

Function = TypeVar("Function", bound=Callable[..., Any])

_TRACE_COLUMNS = ["iteration", "log_likelihood", "objective", "posterior_change"]


def _of_dictionaries(function: Function) -> Function:
    """The general estimator has it only when its component is a dictionary."""
    return cast(Function, available_if(lambda self: self._is_dictionary())(function))


class DictionaryMethod(Method):
    """One with classes predicts them. One without predicts atoms, as a mixture model does."""

    @_of_dictionaries
    def predict(self, X: Iterable[Any]) -> NDArray[Any]:
        """Each graph's most probable class, or the number of its most probable atom."""
        best: NDArray[Any] = self.predict_proba(X).argmax(axis=1)
        classes = self._trained().classes
        return classes[best] if classes.size else best

    @_of_dictionaries
    def predict_proba(self, X: Iterable[Any]) -> Floats:
        """A row for each graph, with a column for each of `classes_`, or for each atom."""
        model, encoded = self._trained(), self._encode(X)
        if model.classes.size:
            return encoded["class_probabilities"][:, model.class_order]
        return encoded["posterior"]

    @_of_dictionaries
    def fit_predict(self, X: Iterable[Any], y: Any = None) -> NDArray[Any]:
        """Fits on `X`, and predicts for it."""
        graphs = self._graphs(X)
        return self.fit(graphs, y).predict(graphs)

    @_of_dictionaries
    def atom_distances(self, X: Iterable[Any]) -> Floats:
        """A row for each graph, with its distance to each atom."""
        return self._encode(X)["distances"]

    @_of_dictionaries
    def score_samples(self, X: Iterable[Any]) -> Floats:
        """Each graph's log-likelihood, up to a constant that depends on sigma and the distance."""
        return self._encode(X)["log_likelihood"].ravel()

    @_of_dictionaries
    def score(self, X: Iterable[Any], y: Any = None) -> float:
        """The accuracy on the labelled graphs, or without classes the mean of `score_samples`."""
        if not self._trained().classes.size:
            return float(self.score_samples(X).mean())
        graphs = self._graphs(X)
        pairs = zip(classes_for(graphs, y), self.predict(graphs).tolist(), strict=True)
        agreements = [known == predicted for known, predicted in pairs if known is not None]
        if not agreements:
            raise ValueError("no graph has a class to score against; pass y")
        return float(np.mean(agreements))

    @_of_dictionaries
    def draw(self, X: Iterable[Any] | None = None) -> Drawing:
        """The atoms, each beside the graphs of `X` that are nearest to it."""
        fitted = self._trained().fitted
        graphs = None if X is None else self._graphs(X)
        listed = None if graphs is None else for_host(graphs, classes_for(graphs, None))
        return Drawing(self._call(lambda session: fitted.draw(session, listed)))

    @property
    def atoms_(self) -> list[Atom]:
        """In the units of the fitted features."""
        atoms = self._part("atoms")
        return [
            Atom(structure, features, np.array(mass), bonds=bonds)
            for structure, features, mass, bonds in atoms
        ]

    @property
    def priors_(self) -> Floats:
        """Each atom's share of the graphs."""
        return np.array(self._part("priors"))

    @property
    def trace_(self) -> dict[str, NDArray[Any]]:
        """The columns of trace.csv."""
        rows = self._part("trace")
        return {name: np.array([row[i] for row in rows]) for i, name in enumerate(_TRACE_COLUMNS)}

    @property
    def classes_(self) -> NDArray[Any]:
        """Sorted, and of the type that `y` had."""
        check_is_fitted(self)
        if not isinstance(self._model, Model) or not self._model.classes.size:
            raise AttributeError("this model has no classes")
        return self._model.classes.copy()

    def _repr_mimebundle_(self, **options: Any) -> dict[str, str]:
        if self._shows_atoms():
            svg = self.draw().svg
            return {"text/plain": repr(self), "text/html": svg, "image/svg+xml": svg}
        return dict(super()._repr_mimebundle_(**options))

    @property
    def _repr_html_(self) -> Any:
        if self._shows_atoms():
            return lambda: self.draw().svg
        return super()._repr_html_

    def _shows_atoms(self) -> bool:
        wanted = get_config()["display"] == "diagram"
        return wanted and self.__sklearn_is_fitted__() and self._is_dictionary()

    def _is_dictionary(self) -> bool:
        if not self.__sklearn_is_fitted__():
            return self._trait("interface") in ("dictionary", None)
        return isinstance(self._model, Model) and self._model.facts["interface"] == "dictionary"

    def _part(self, name: str) -> Any:
        if not self._is_dictionary():
            raise AttributeError(f"only a dictionary has {name}")
        return self._trained().fitted.dictionary_parts()[name]

    def _encode(self, X: Iterable[Any]) -> dict[str, Floats]:
        fitted, graphs = self._trained().fitted, for_host(self._graphs(X))
        return self._call(lambda session: fitted.encode(session, graphs))
