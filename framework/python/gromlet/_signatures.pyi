# Made from the components' schemas by `make generated`. Do not edit.

from collections.abc import Sequence
from typing import Any, ClassVar, Literal, TypedDict

from numpy.typing import NDArray

from gromlet._schema import Parameter
from gromlet._values import Component, Features, Folders, PathLike, Seed

class FrameParameters:
    _component: ClassVar[str]
    _parameters: ClassVar[list[Parameter]]
    atoms: int | Literal['auto']
    atom_size: int | Sequence[int] | NDArray[Any]
    embedding: Literal['posterior', 'distances']
    normalize_nodes: bool
    distance: Component
    generation: Component
    atom_solver: Component
    regularizer: Component | None
    iterations: int
    rounds: int
    tolerance: float
    restarts: int
    features: Features
    random_state: Seed
    n_jobs: int | None
    verbose: bool
    plugins: Folders
    def __init__(
        self,
        *,
        atoms: int | Literal['auto'] = 'auto',
        atom_size: int | Sequence[int] | NDArray[Any] = 5,
        embedding: Literal['posterior', 'distances'] = 'posterior',
        normalize_nodes: bool = False,
        distance: Component = 'fgw',
        generation: Component = 'rbf',
        atom_solver: Component = 'closed-form',
        regularizer: Component | None = None,
        iterations: int = 10,
        rounds: int = 10,
        tolerance: float = 0.0001,
        restarts: int = 1,
        features: Features = None,
        random_state: Seed = None,
        n_jobs: int | None = None,
        verbose: bool = False,
        plugins: Folders = None,
    ) -> None:
        """
        Parameters
        ----------
        atoms : default='auto'
            How many atoms. auto: one per class, or 8 without classes. Takes a whole number from
            1 to 10000, or auto.
        atom_size : default=5
            Nodes in each atom, or a list with a size per atom. Takes a whole number from 1 to
            10000, or a list of such.
        embedding : default='posterior'
            A graph's row: its posterior, or its centred distances to the atoms. Takes one of
            posterior, distances.
        normalize_nodes : default=False
            Divide each node's row by its mass, so that graphs of different size compare. Takes
            true or false.
        distance : default='fgw'
            A distance that gives couplings and atom statistics. Takes any distance.
        generation : default='rbf'
            Turns a distance into a likelihood. Takes any generation kernel.
        atom_solver : default='closed-form'
            Moves the atoms in each round. Takes any atom solver.
        regularizer : default=None
            Adds a reward for atoms that differ. Takes any regularizer.
        iterations : default=10
            The most EM iterations. Takes a whole number of at least 0.
        rounds : default=10
            Updates of couplings and atoms in each iteration. Takes a whole number of at least
            1.
        tolerance : default=0.0001
            Stop when an iteration raises the objective by less than this share; 0 never does.
            Takes a number of at least 0.
        restarts : default=1
            Trainings from different seedings; the best is kept. Takes a whole number of at
            least 1.
        features : default=None
            The feature steps. None: the labels and the standardised attributes, else the
            degree.
        random_state : default=None
            A whole number is the pipeline's seed.
        n_jobs : default=None
            Threads. None is one, and -1 is every core.
        verbose : default=False
            Show progress on standard error.
        plugins : default=None
            Folders with more plugins, or Python files.
        """

class SemiSupervisedFrameParameters:
    _component: ClassVar[str]
    _parameters: ClassVar[list[Parameter]]
    atoms: int | Literal['auto']
    atom_size: int | Sequence[int] | NDArray[Any]
    embedding: Literal['posterior', 'distances']
    normalize_nodes: bool
    distance: Component
    generation: Component
    atom_solver: Component
    regularizer: Component | None
    atoms_per_class: int | Literal['auto']
    labeled: Any
    iterations: int
    rounds: int
    tolerance: float
    restarts: int
    features: Features
    random_state: Seed
    n_jobs: int | None
    verbose: bool
    plugins: Folders
    def __init__(
        self,
        *,
        atoms: int | Literal['auto'] = 'auto',
        atom_size: int | Sequence[int] | NDArray[Any] = 5,
        embedding: Literal['posterior', 'distances'] = 'posterior',
        normalize_nodes: bool = False,
        distance: Component = 'fgw',
        generation: Component = 'rbf',
        atom_solver: Component = 'closed-form',
        regularizer: Component | None = None,
        atoms_per_class: int | Literal['auto'] = 'auto',
        labeled: Any = 'all',
        iterations: int = 10,
        rounds: int = 10,
        tolerance: float = 0.0001,
        restarts: int = 1,
        features: Features = None,
        random_state: Seed = None,
        n_jobs: int | None = None,
        verbose: bool = False,
        plugins: Folders = None,
    ) -> None:
        """
        Parameters
        ----------
        atoms : default='auto'
            How many atoms. auto: one per class, or 8 without classes. Takes a whole number from
            1 to 10000, or auto.
        atom_size : default=5
            Nodes in each atom, or a list with a size per atom. Takes a whole number from 1 to
            10000, or a list of such.
        embedding : default='posterior'
            A graph's row: its posterior, or its centred distances to the atoms. Takes one of
            posterior, distances.
        normalize_nodes : default=False
            Divide each node's row by its mass, so that graphs of different size compare. Takes
            true or false.
        distance : default='fgw'
            A distance that gives couplings and atom statistics. Takes any distance.
        generation : default='rbf'
            Turns a distance into a likelihood. Takes any generation kernel.
        atom_solver : default='closed-form'
            Moves the atoms in each round. Takes any atom solver.
        regularizer : default=None
            Adds a reward for atoms that differ. Takes any regularizer.
        atoms_per_class : default='auto'
            auto: as many as fit in 'atoms', or 1. Atoms left over belong to no class. Takes a
            whole number from 1 to 10000, or auto.
        labeled : default='all'
            Whose class training sees: all, a fraction, or {per_class: N} or {fraction: F}, each
            with an optional 'classes: [...]'. Takes any YAML.
        iterations : default=10
            The most EM iterations. Takes a whole number of at least 0.
        rounds : default=10
            Updates of couplings and atoms in each iteration. Takes a whole number of at least
            1.
        tolerance : default=0.0001
            Stop when an iteration raises the objective by less than this share; 0 never does.
            Takes a number of at least 0.
        restarts : default=1
            Trainings from different seedings; the best is kept. Takes a whole number of at
            least 1.
        features : default=None
            The feature steps. None: the labels and the standardised attributes, else the
            degree.
        random_state : default=None
            A whole number is the pipeline's seed.
        n_jobs : default=None
            Threads. None is one, and -1 is every core.
        verbose : default=False
            Show progress on standard error.
        plugins : default=None
            Folders with more plugins, or Python files.
        """

class OnlineFrameParameters:
    _component: ClassVar[str]
    _parameters: ClassVar[list[Parameter]]
    atoms: int | Literal['auto']
    atom_size: int | Sequence[int] | NDArray[Any]
    embedding: Literal['posterior', 'distances']
    normalize_nodes: bool
    distance: Component
    generation: Component
    atom_solver: Component
    regularizer: Component | None
    batch_size: int
    passes: int
    decay: float
    features: Features
    random_state: Seed
    n_jobs: int | None
    verbose: bool
    plugins: Folders
    def __init__(
        self,
        *,
        atoms: int | Literal['auto'] = 'auto',
        atom_size: int | Sequence[int] | NDArray[Any] = 5,
        embedding: Literal['posterior', 'distances'] = 'posterior',
        normalize_nodes: bool = False,
        distance: Component = 'fgw',
        generation: Component = 'rbf',
        atom_solver: Component = 'closed-form',
        regularizer: Component | None = None,
        batch_size: int = 256,
        passes: int = 2,
        decay: float = 0.6,
        features: Features = None,
        random_state: Seed = None,
        n_jobs: int | None = None,
        verbose: bool = False,
        plugins: Folders = None,
    ) -> None:
        """
        Parameters
        ----------
        atoms : default='auto'
            How many atoms. auto: one per class, or 8 without classes. Takes a whole number from
            1 to 10000, or auto.
        atom_size : default=5
            Nodes in each atom, or a list with a size per atom. Takes a whole number from 1 to
            10000, or a list of such.
        embedding : default='posterior'
            A graph's row: its posterior, or its centred distances to the atoms. Takes one of
            posterior, distances.
        normalize_nodes : default=False
            Divide each node's row by its mass, so that graphs of different size compare. Takes
            true or false.
        distance : default='fgw'
            A distance that gives couplings and atom statistics. Takes any distance.
        generation : default='rbf'
            Turns a distance into a likelihood. Takes any generation kernel.
        atom_solver : default='closed-form'
            Moves the atoms in each round. Takes any atom solver.
        regularizer : default=None
            Adds a reward for atoms that differ. Takes any regularizer.
        batch_size : default=256
            Graphs in each mini-batch. Takes a whole number of at least 1.
        passes : default=2
            Passes over the graphs. Takes a whole number of at least 1.
        decay : default=0.6
            Batch t is blended in with the step (t + 2)^-decay. Takes a number above 0.5 and at
            most 1.
        features : default=None
            The feature steps. None: the labels and the standardised attributes, else the
            degree.
        random_state : default=None
            A whole number is the pipeline's seed.
        n_jobs : default=None
            Threads. None is one, and -1 is every core.
        verbose : default=False
            Show progress on standard error.
        plugins : default=None
            Folders with more plugins, or Python files.
        """

class MlgParameters:
    _component: ClassVar[str]
    _parameters: ClassVar[list[Parameter]]
    radii: int | Sequence[int] | NDArray[Any]
    eta: float
    gamma: float
    node_kernel: Component
    landmarks: int
    rank: int
    adapt: bool
    edge_labels: bool
    features: Features
    random_state: Seed
    n_jobs: int | None
    verbose: bool
    plugins: Folders
    def __init__(
        self,
        *,
        radii: int | Sequence[int] | NDArray[Any] = (1, 2, 4),
        eta: float = 0.01,
        gamma: float = 0.01,
        node_kernel: Component = 'dot',
        landmarks: int = 50,
        rank: int = 10,
        adapt: bool = False,
        edge_labels: bool = False,
        features: Features = None,
        random_state: Seed = None,
        n_jobs: int | None = None,
        verbose: bool = False,
        plugins: Folders = None,
    ) -> None:
        """
        Parameters
        ----------
        radii : default=(1, 2, 4)
            For each level, the radius of its neighbourhoods in hops. Takes a whole number of at
            least 1, or a list of such.
        eta : default=0.01
            Added to the Laplacian's diagonal, so that it has an inverse. Takes a number above
            0.
        gamma : default=0.01
            Added to the covariance's diagonal; larger is smoother. Takes a number above 0.
        node_kernel : default='dot'
            Compares the features of two nodes. Takes any node kernel.
        landmarks : default=50
            Nodes sampled at each level, to compare all others with. Takes a whole number from 1
            to 10000.
        rank : default=10
            The most features that a level gives a node. Takes a whole number of at least 1.
        adapt : default=False
            Take the scales from the training graphs, in place of eta and gamma. Takes true or
            false.
        edge_labels : default=False
            Add the labels of each node's edges to its features. Takes true or false.
        features : default=None
            The feature steps. None: the labels and the standardised attributes, else the
            degree.
        random_state : default=None
            A whole number is the pipeline's seed.
        n_jobs : default=None
            Threads. None is one, and -1 is every core.
        verbose : default=False
            Show progress on standard error.
        plugins : default=None
            Folders with more plugins, or Python files.
        """

FGW: list[Parameter]

class FgwKeywords(TypedDict, total=False):
    alpha: float
    q: float
    structure: Literal['adjacency', 'edges', 'shortest-path', 'heat']
    heat_time: float
    loss: Literal['square', 'kl']
    edge_labels: bool
    solver: Component

BARYCENTER: list[Parameter]

class BarycenterKeywords(TypedDict, total=False):
    size: int | Literal['auto']
    weights: float | Sequence[float] | NDArray[Any]
    start: str
    atom_solver: Component
    iterations: int
    rounds: int
    tolerance: float
    restarts: int
