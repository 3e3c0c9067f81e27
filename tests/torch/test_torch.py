"""Tensors in, and values that backpropagate out."""

import runpy
from pathlib import Path

import numpy as np
import pytest
import torch
from torch.autograd import gradcheck

import gromlet
from gromlet import ot


def tensors(*shapes):
    random = np.random.default_rng(0)
    return [torch.tensor(random.random(shape) + 0.2, requires_grad=True) for shape in shapes]


def test_the_fused_value_has_every_gradient():
    def value(cost, first, second, p, q, alpha):
        p, q = p / p.sum(), q / q.sum()
        return ot.gromov.fused_gromov_wasserstein2(cost, first, second, p, q, alpha=alpha / 4)

    assert gradcheck(value, tensors((5, 4), (5, 5), (4, 4), 5, 4, ()))


@pytest.mark.parametrize("form", ["semirelaxed_", "partial_"])
def test_relaxed_values_have_gradients(form):
    solve = getattr(ot.gromov, f"{form}fused_gromov_wasserstein2")
    options = {"alpha": 0.2} | ({"m": 0.6} if form == "partial_" else {})
    assert gradcheck(
        lambda *given: solve(*given, **options), tensors((5, 4), (5, 5), (4, 4)), atol=1e-4
    )


def test_the_unbalanced_value_has_gradients():
    def value(cost, *rest):
        options = {"reg_marginals": (1, 2), "epsilon": 0.1, "alpha": 0.5, "tol": 0, "max_iter": 300}
        return ot.gromov.fused_unbalanced_gromov_wasserstein2(*rest, M=cost, **options)

    assert gradcheck(value, tensors((4, 3), (4, 4), (3, 3), 4, 3), eps=1e-5, atol=1e-3)


def test_transport_backpropagates_through_dist():
    def value(x, y, a):
        return ot.emd2(a / a.sum(), [], ot.dist(x, y))

    assert gradcheck(value, tensors((5, 2), (4, 2), 5))
    assert ot.emd([], [], torch.eye(3)).dtype == torch.float32


def test_a_batch_has_the_values_and_gradients_of_its_pairs():
    def values(a, x, b, y, c, z, mass, alpha):
        return gromlet.pairwise([(a, x), (b, y)], [(c, z, mass), (b, 2 * y)], alpha=alpha / 4)

    given = tensors((5, 5), (5, 2), (3, 3), (3, 2), (4, 4), (4, 2), 4, ())
    a, x, _, _, c, z, mass, alpha = given
    alone = ot.gromov.fused_gromov_wasserstein2(
        ot.dist(x, z), a, c, q=mass / mass.sum(), alpha=alpha / 4
    )
    assert values(*given)[0, 0].item() == pytest.approx(alone.item())
    assert gradcheck(values, given)


def test_the_examples_templates_learn(capsys):
    runpy.run_path(str(Path(__file__).parents[2] / "examples/templates.py"), run_name="__main__")
    assert float(capsys.readouterr().out.split()[2]) > 0.8
