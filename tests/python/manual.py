"""The code on the manual's pages."""

import re

import numpy as np

import gromlet


def examples_in(page):
    examples = re.findall(r"```python\n(.*?)```", page.read_text(), re.DOTALL)
    assert examples
    return examples


def equivalents(page):
    """Each call of POT or GraKeL in the tables, with ours."""
    tables = page.read_text().partition("## From POT and GraKeL")[2]
    calls = re.findall(r"^\| `([^`]*)` \| `(gromlet\.[^`]*)`", tables, re.MULTILINE)
    assert len(calls) == tables.count("\n| `") > 0
    return calls


def example_inputs(seed=0):
    """What the tables' names stand for: noisy copies of one graph, whose best match is clear."""
    random = np.random.default_rng(seed)
    nodes = 5
    structure, features = random.random((nodes, nodes)), 2 * np.eye(nodes)
    Cs, Ys = [], []
    for _ in range(4):
        order = random.permutation(nodes)
        upper = np.triu(structure + 0.2 * random.random((nodes, nodes)), 1)
        Cs.append((upper + upper.T)[np.ix_(order, order)])
        Ys.append((features + 0.2 * random.random((nodes, nodes)))[order])
    p, q = (mass / mass.sum() for mass in 4 + random.random((2, nodes)))
    G = [
        [(C > 0.5).astype(int), dict(enumerate(random.integers(2, size=nodes).tolist()))]
        for C in Cs
    ]
    pair = dict(C1=Cs[0], C2=Cs[1], X1=Ys[0], X2=Ys[1], p=p, q=q)
    return pair | dict(gromlet=gromlet, Cs=Cs, Ys=Ys, G=G, lambdas=[0.1, 0.2, 0.3, 0.4])
