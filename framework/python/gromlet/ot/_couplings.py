"""The plain, entropic, semi-relaxed and partial solvers, under POT's argument lists."""

from typing import Any

from gromlet.ot import _forms
from gromlet.ot._problem import Problem


def gromov_wasserstein(
    C1: Any,
    C2: Any,
    p: Any = None,
    q: Any = None,
    loss_fun: str = "square_loss",
    symmetric: bool | None = None,
    log: bool = False,
    armijo: bool = False,
    G0: Any = None,
    max_iter: float = 1e4,
    tol_rel: float = 1e-9,
    tol_abs: float = 1e-9,
    **kwargs: Any,
) -> Any:
    """The GW coupling between (C1, p) and (C2, q)."""
    problem = Problem(None, C1, C2, p, q, loss_fun, 1, symmetric)
    return _forms.plain(problem, G0, max_iter, tol_rel, tol_abs, armijo, kwargs).plan(log)


def gromov_wasserstein2(
    C1: Any,
    C2: Any,
    p: Any = None,
    q: Any = None,
    loss_fun: str = "square_loss",
    symmetric: bool | None = None,
    log: bool = False,
    armijo: bool = False,
    G0: Any = None,
    max_iter: float = 1e4,
    tol_rel: float = 1e-9,
    tol_abs: float = 1e-9,
    **kwargs: Any,
) -> Any:
    """The value of `gromov_wasserstein`."""
    problem = Problem(None, C1, C2, p, q, loss_fun, 1, symmetric)
    return _forms.plain(problem, G0, max_iter, tol_rel, tol_abs, armijo, kwargs).value(log)


def fused_gromov_wasserstein(
    M: Any,
    C1: Any,
    C2: Any,
    p: Any = None,
    q: Any = None,
    loss_fun: str = "square_loss",
    symmetric: bool | None = None,
    alpha: Any = 0.5,
    armijo: bool = False,
    G0: Any = None,
    log: bool = False,
    max_iter: float = 1e4,
    tol_rel: float = 1e-9,
    tol_abs: float = 1e-9,
    **kwargs: Any,
) -> Any:
    """The FGW coupling between (C1, p) and (C2, q)."""
    problem = Problem(M, C1, C2, p, q, loss_fun, alpha, symmetric)
    return _forms.plain(problem, G0, max_iter, tol_rel, tol_abs, armijo, kwargs).plan(log)


def fused_gromov_wasserstein2(
    M: Any,
    C1: Any,
    C2: Any,
    p: Any = None,
    q: Any = None,
    loss_fun: str = "square_loss",
    symmetric: bool | None = None,
    alpha: Any = 0.5,
    armijo: bool = False,
    G0: Any = None,
    log: bool = False,
    max_iter: float = 1e4,
    tol_rel: float = 1e-9,
    tol_abs: float = 1e-9,
    **kwargs: Any,
) -> Any:
    """The value of `fused_gromov_wasserstein`."""
    problem = Problem(M, C1, C2, p, q, loss_fun, alpha, symmetric)
    return _forms.plain(problem, G0, max_iter, tol_rel, tol_abs, armijo, kwargs).value(log)


def entropic_gromov_wasserstein(
    C1: Any,
    C2: Any,
    p: Any = None,
    q: Any = None,
    loss_fun: str = "square_loss",
    epsilon: float = 0.1,
    symmetric: bool | None = None,
    G0: Any = None,
    max_iter: float = 1000,
    tol: float = 1e-9,
    solver: str = "PGD",
    warmstart: bool = False,
    verbose: bool = False,
    log: bool = False,
    **kwargs: Any,
) -> Any:
    """The GW coupling under an entropy of weight `epsilon`."""
    problem = Problem(None, C1, C2, p, q, loss_fun, 1, symmetric)
    return _forms.entropic(
        problem, G0, epsilon, max_iter, tol, solver, warmstart, verbose, kwargs
    ).plan(log)


def entropic_gromov_wasserstein2(
    C1: Any,
    C2: Any,
    p: Any = None,
    q: Any = None,
    loss_fun: str = "square_loss",
    epsilon: float = 0.1,
    symmetric: bool | None = None,
    G0: Any = None,
    max_iter: float = 1000,
    tol: float = 1e-9,
    solver: str = "PGD",
    warmstart: bool = False,
    verbose: bool = False,
    log: bool = False,
    **kwargs: Any,
) -> Any:
    """The value of `entropic_gromov_wasserstein`."""
    problem = Problem(None, C1, C2, p, q, loss_fun, 1, symmetric)
    return _forms.entropic(
        problem, G0, epsilon, max_iter, tol, solver, warmstart, verbose, kwargs
    ).value(log)


def entropic_fused_gromov_wasserstein(
    M: Any,
    C1: Any,
    C2: Any,
    p: Any = None,
    q: Any = None,
    loss_fun: str = "square_loss",
    epsilon: float = 0.1,
    symmetric: bool | None = None,
    alpha: Any = 0.5,
    G0: Any = None,
    max_iter: float = 1000,
    tol: float = 1e-9,
    solver: str = "PGD",
    warmstart: bool = False,
    verbose: bool = False,
    log: bool = False,
    **kwargs: Any,
) -> Any:
    """The FGW coupling under an entropy of weight `epsilon`."""
    problem = Problem(M, C1, C2, p, q, loss_fun, alpha, symmetric)
    return _forms.entropic(
        problem, G0, epsilon, max_iter, tol, solver, warmstart, verbose, kwargs
    ).plan(log)


def entropic_fused_gromov_wasserstein2(
    M: Any,
    C1: Any,
    C2: Any,
    p: Any = None,
    q: Any = None,
    loss_fun: str = "square_loss",
    epsilon: float = 0.1,
    symmetric: bool | None = None,
    alpha: Any = 0.5,
    G0: Any = None,
    max_iter: float = 1000,
    tol: float = 1e-9,
    solver: str = "PGD",
    warmstart: bool = False,
    verbose: bool = False,
    log: bool = False,
    **kwargs: Any,
) -> Any:
    """The value of `entropic_fused_gromov_wasserstein`."""
    problem = Problem(M, C1, C2, p, q, loss_fun, alpha, symmetric)
    return _forms.entropic(
        problem, G0, epsilon, max_iter, tol, solver, warmstart, verbose, kwargs
    ).value(log)


def semirelaxed_gromov_wasserstein(
    C1: Any,
    C2: Any,
    p: Any = None,
    loss_fun: str = "square_loss",
    symmetric: bool | None = None,
    log: bool = False,
    G0: Any = None,
    max_iter: float = 1e4,
    tol_rel: float = 1e-9,
    tol_abs: float = 1e-9,
    random_state: int | None = 0,
    **kwargs: Any,
) -> Any:
    """The GW coupling that picks its own masses on C2."""
    problem = Problem(None, C1, C2, p, None, loss_fun, 1, symmetric)
    return _forms.semirelaxed(problem, G0, max_iter, tol_rel, tol_abs, random_state, kwargs).plan(
        log
    )


def semirelaxed_gromov_wasserstein2(
    C1: Any,
    C2: Any,
    p: Any = None,
    loss_fun: str = "square_loss",
    symmetric: bool | None = None,
    log: bool = False,
    G0: Any = None,
    max_iter: float = 1e4,
    tol_rel: float = 1e-9,
    tol_abs: float = 1e-9,
    random_state: int | None = 0,
    **kwargs: Any,
) -> Any:
    """The value of `semirelaxed_gromov_wasserstein`."""
    problem = Problem(None, C1, C2, p, None, loss_fun, 1, symmetric)
    return _forms.semirelaxed(problem, G0, max_iter, tol_rel, tol_abs, random_state, kwargs).value(
        log
    )


def semirelaxed_fused_gromov_wasserstein(
    M: Any,
    C1: Any,
    C2: Any,
    p: Any = None,
    loss_fun: str = "square_loss",
    symmetric: bool | None = None,
    alpha: Any = 0.5,
    G0: Any = None,
    log: bool = False,
    max_iter: float = 1e4,
    tol_rel: float = 1e-9,
    tol_abs: float = 1e-9,
    random_state: int | None = 0,
    **kwargs: Any,
) -> Any:
    """The FGW coupling that picks its own masses on C2."""
    problem = Problem(M, C1, C2, p, None, loss_fun, alpha, symmetric)
    return _forms.semirelaxed(problem, G0, max_iter, tol_rel, tol_abs, random_state, kwargs).plan(
        log
    )


def semirelaxed_fused_gromov_wasserstein2(
    M: Any,
    C1: Any,
    C2: Any,
    p: Any = None,
    loss_fun: str = "square_loss",
    symmetric: bool | None = None,
    alpha: Any = 0.5,
    G0: Any = None,
    log: bool = False,
    max_iter: float = 1e4,
    tol_rel: float = 1e-9,
    tol_abs: float = 1e-9,
    random_state: int | None = 0,
    **kwargs: Any,
) -> Any:
    """The value of `semirelaxed_fused_gromov_wasserstein`."""
    problem = Problem(M, C1, C2, p, None, loss_fun, alpha, symmetric)
    return _forms.semirelaxed(problem, G0, max_iter, tol_rel, tol_abs, random_state, kwargs).value(
        log
    )


def partial_gromov_wasserstein(
    C1: Any,
    C2: Any,
    p: Any = None,
    q: Any = None,
    m: float | None = None,
    loss_fun: str = "square_loss",
    nb_dummies: int = 1,
    G0: Any = None,
    thres: float = 1,
    numItermax: float = 1e4,
    tol: float = 1e-8,
    symmetric: bool | None = None,
    warn: bool = True,
    log: bool = False,
    verbose: bool = False,
    **kwargs: Any,
) -> Any:
    """The GW coupling that moves only the mass `m`."""
    problem = Problem(None, C1, C2, p, q, loss_fun, 1, symmetric)
    return _forms.partial(
        problem, G0, m, numItermax, tol, nb_dummies, thres, warn, verbose, kwargs
    ).plan(log)


def partial_gromov_wasserstein2(
    C1: Any,
    C2: Any,
    p: Any = None,
    q: Any = None,
    m: float | None = None,
    loss_fun: str = "square_loss",
    nb_dummies: int = 1,
    G0: Any = None,
    thres: float = 1,
    numItermax: float = 1e4,
    tol: float = 1e-7,
    symmetric: bool | None = None,
    warn: bool = False,
    log: bool = False,
    verbose: bool = False,
    **kwargs: Any,
) -> Any:
    """The value of `partial_gromov_wasserstein`."""
    problem = Problem(None, C1, C2, p, q, loss_fun, 1, symmetric)
    return _forms.partial(
        problem, G0, m, numItermax, tol, nb_dummies, thres, warn, verbose, kwargs
    ).value(log)


def partial_fused_gromov_wasserstein(
    M: Any,
    C1: Any,
    C2: Any,
    p: Any = None,
    q: Any = None,
    m: float | None = None,
    loss_fun: str = "square_loss",
    alpha: Any = 0.5,
    nb_dummies: int = 1,
    G0: Any = None,
    thres: float = 1,
    numItermax: float = 1e4,
    tol: float = 1e-8,
    symmetric: bool | None = None,
    warn: bool = True,
    log: bool = False,
    verbose: bool = False,
    **kwargs: Any,
) -> Any:
    """The FGW coupling that moves only the mass `m`."""
    problem = Problem(M, C1, C2, p, q, loss_fun, alpha, symmetric)
    return _forms.partial(
        problem, G0, m, numItermax, tol, nb_dummies, thres, warn, verbose, kwargs
    ).plan(log)


def partial_fused_gromov_wasserstein2(
    M: Any,
    C1: Any,
    C2: Any,
    p: Any = None,
    q: Any = None,
    m: float | None = None,
    loss_fun: str = "square_loss",
    alpha: Any = 0.5,
    nb_dummies: int = 1,
    G0: Any = None,
    thres: float = 1,
    numItermax: float = 1e4,
    tol: float = 1e-7,
    symmetric: bool | None = None,
    warn: bool = False,
    log: bool = False,
    verbose: bool = False,
    **kwargs: Any,
) -> Any:
    """The value of `partial_fused_gromov_wasserstein`."""
    problem = Problem(M, C1, C2, p, q, loss_fun, alpha, symmetric)
    return _forms.partial(
        problem, G0, m, numItermax, tol, nb_dummies, thres, warn, verbose, kwargs
    ).value(log)
