"""Compare, summarise and predict from collections of graphs."""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from gromlet import ot as ot
    from gromlet import plugins as plugins
    from gromlet._alignment import Alignment as Alignment
    from gromlet._alignment import align as align
    from gromlet._conversion import as_graph as as_graph
    from gromlet._distances import Barycenter as Barycenter
    from gromlet._distances import Solution as Solution
    from gromlet._distances import SolveSummary as SolveSummary
    from gromlet._distances import barycenter as barycenter
    from gromlet._distances import fgw as fgw
    from gromlet._distances import pairwise as pairwise
    from gromlet._estimators import MLG as MLG
    from gromlet._estimators import Estimator as Estimator
    from gromlet._estimators import Frame as Frame
    from gromlet._estimators import OnlineFrame as OnlineFrame
    from gromlet._estimators import SemiSupervisedFrame as SemiSupervisedFrame
    from gromlet._estimators import load as load
    from gromlet._graph import Graph as Graph
    from gromlet._model import Atom as Atom
    from gromlet._model import Drawing as Drawing
    from gromlet._networkx import from_networkx as from_networkx
    from gromlet._pipeline import Run as Run
    from gromlet._pipeline import run as run
    from gromlet._predictors import Classifier as Classifier
    from gromlet._predictors import Regressor as Regressor
    from gromlet._reading import Dataset as Dataset
    from gromlet._reading import read as read
    from gromlet._search import neighbors as neighbors
    from gromlet._session import GromletWarning as GromletWarning
    from gromlet._session import __version__ as __version__
else:
    # Imported on first use, so that the `gromlet` command does not wait for scikit-learn.
    _MODULES = {
        name: module
        for module, names in {
            "_alignment": ["Alignment", "align"],
            "_conversion": ["as_graph"],
            "_distances": [
                "Barycenter",
                "Solution",
                "SolveSummary",
                "barycenter",
                "fgw",
                "pairwise",
            ],
            "_estimators": [
                "MLG",
                "Estimator",
                "Frame",
                "OnlineFrame",
                "SemiSupervisedFrame",
                "load",
            ],
            "_graph": ["Graph"],
            "_model": ["Atom", "Drawing"],
            "_networkx": ["from_networkx"],
            "_pipeline": ["Run", "run"],
            "_predictors": ["Classifier", "Regressor"],
            "_reading": ["Dataset", "read"],
            "_search": ["neighbors"],
            "_session": ["GromletWarning", "__version__"],
        }.items()
        for name in names
    }
    __all__ = sorted(_MODULES.keys() - {"__version__"})

    def __getattr__(name):
        if name in ("ot", "plugins"):
            return _import_module(f"gromlet.{name}")
        if name not in _MODULES:
            raise AttributeError(f"module 'gromlet' has no attribute {name!r}")
        value = globals()[name] = getattr(_import_module(f"gromlet.{_MODULES[name]}"), name)
        return value

    def __dir__():
        return sorted([*_MODULES, "ot", "plugins"])
