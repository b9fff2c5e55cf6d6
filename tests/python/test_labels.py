"""pandas and NetworkX labels mean the same to everything that takes them."""

import pathlib
import pickle

import lightsout as lo
import networkx as nx
import numpy as np
import pytest
from pandas import DataFrame, Index, Series

each_modulus = pytest.mark.parametrize("modulus", [2, 3])
UNSORTED = nx.Graph([(2, 0), (0, 3), (3, 1)])


def shuffled(value, seed):
    """The same values under the same labels."""
    for axis in range(value.ndim):
        value = value.sample(frac=1, axis=axis, random_state=seed + axis)
    return value


def test_a_matrix_keeps_its_labels():
    a = DataFrame([[1, 1], [0, 1]], index=[1, 0], columns=[1, 0])
    for b in (Series([1, 0], index=[1, 0]), Series([0, 1], index=[0, 1])):
        assert lo.matrix(a).solve(b).solution.tolist() == lo.gf2.solve(a, b).tolist() == [1, 0]


@each_modulus
@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("rows, cols", [("dacb", "zxy"), ([3, 0, 2, 1], [1, 2, 0, 3])])
def test_the_order_of_the_labels_changes_nothing(rows, cols, seed, modulus):
    random = np.random.default_rng(seed)
    a = DataFrame(random.integers(0, modulus, (4, len(cols))), list(rows), list(cols))
    start = Series(random.integers(0, modulus, 4), list(rows))
    presses = Series(random.integers(0, modulus, len(cols)), list(cols))
    target = (start + a @ presses) % modulus
    puzzle = pickle.loads(pickle.dumps(lo.matrix(a, modulus=modulus).replace(target="off")))
    assert (puzzle.labels, puzzle.button_labels) == (tuple(rows), tuple(cols))
    answer = puzzle.solve(start.to_numpy(), target=target.to_numpy())
    for form in (lambda series: shuffled(series, seed), lambda series: series[::-1].to_dict()):
        assert puzzle.press(form(start), form(presses)).tolist() == target.tolist()
        assert puzzle.solve(form(start), target=form(target)) == answer
        assert puzzle.verify(form(start), form(presses), target=form(target))
    boards = DataFrame([start, target], index=["z", "a"])
    assert puzzle.solve_many(boards.iloc[:, ::-1]) == puzzle.solve_many(boards.to_numpy())
    if modulus == 2:
        product, mixed = (a @ presses % 2).tolist(), shuffled(presses, seed)
        assert lo.gf2.multiply(a, mixed).tolist() == lo.gf2.multiply(mixed, a.T).tolist() == product
        assert lo.gf2.multiply(a, mixed.to_frame("x")).ravel().tolist() == product
        assert lo.gf2.multiply(presses, mixed) == presses.sum() % 2
        assert not lo.gf2.multiply(lo.gf2.left_kernel(a), a).any()
        assert lo.gf2.least_weight(mixed, a) == lo.gf2.least_weight(presses.to_numpy(), a.values)
        assert lo.gf2.multiply(a, lo.gf2.solve(a, shuffled(a @ presses, seed))).tolist() == product


def test_lights_and_buttons_have_labels_of_their_own():
    puzzle = lo.matrix(DataFrame([[1, 1], [0, 1]], index=["a", "b"], columns=["x", "y"]))
    answer = puzzle.solve("lit:b")
    assert puzzle.labels_in(answer.solution, buttons=True) == {"x", "y"}
    assert puzzle.labels_in(puzzle.press("off", "lit:x"), buttons=False) == {"a"}
    assert puzzle.hint({"a"}) == "x" and puzzle.solve({"a"}, only="lit").sequence == ["x"]


@each_modulus
def test_a_graph_is_matched_by_its_nodes(modulus):
    graph = nx.path_graph("bac")
    puzzle = lo.graph(graph, modulus=modulus)
    frame = nx.to_pandas_adjacency(graph)
    assert lo.graph(adjacency=frame[["c", "a", "b"]], modulus=modulus) == puzzle
    assert lo.graph(adjacency=frame.reset_index(drop=True), modulus=modulus) == puzzle
    assert lo.graph(adjacency=frame, vertices="abc", modulus=modulus) == lo.graph(
        graph, vertices="abc", modulus=modulus)
    assert puzzle.board(Series({"c": 1, "b": 0, "a": 0})).tolist() == [0, 0, 1]
    assert puzzle.board(Series([1, 0, 0])).tolist() == [1, 0, 0]
    assert puzzle.board(graph.subgraph("c").nodes).tolist() == [0, 0, 1]


@each_modulus
@pytest.mark.parametrize("start", [Series([0, 1, 0, 0], [0, 1, 2, 3]), {1: 1}, {1}], ids=repr)
def test_a_table_matches_labels_as_a_puzzle_does(start, modulus):
    target = Series([1, 0, 0, 0], [3, 2, 1, 0])
    answer = lo.graph(UNSORTED, modulus=modulus).solve(start, target=target, minimal=True)
    options = dict(start=start, target=target, modulus=modulus)
    assert lo.minimal_table([UNSORTED] * 2, **options)["presses"].tolist() == [answer.presses] * 2
    lo.sweep("minimal", [UNSORTED], output="table.csv", **options)
    assert f",{answer.presses},{answer.presses},true" in pathlib.Path("table.csv").read_text()
    if modulus == 2:
        assert lo.solve_table([UNSORTED], **options)["solution"].tolist() == [
            "".join(map(str, answer.solution))]


def test_a_table_matches_the_labels_of_a_toy_and_of_graph6():
    cube = lo.preset("cube")
    start = Series(cube.press("off", {5}), cube.labels)[::-1]
    assert lo.minimal_table(preset="cube", start=start)["presses"].tolist() == [1]
    start = Series([0, 1, 1], [2, 1, 0])
    assert lo.solve_table(["Bg"], start=start)["solution"].tolist() == ["100"]


def test_a_picture_may_have_any_labels_that_rise():
    picture = DataFrame([[1, 1], [0, 1]], index=[1, 2], columns=["A", "B"])
    assert lo.grid(mask=picture).board(picture).tolist() == [[1, 1], [0, 1]]


FLIPPED = DataFrame(np.triu(np.ones((3, 3), int)))[::-1]
CROSSED = DataFrame([[1, 1], [0, 1]], index=["a", "b"], columns=["b", "a"])
PATH = nx.path_graph(4)


@each_modulus
@pytest.mark.parametrize("call, cause", [
    (lambda k: lo.graph(UNSORTED, modulus=k).solve(Series([1, 0, 0, 0])), "default labels"),
    (lambda k: lo.minimal_table([UNSORTED], start=Series([1, 0, 0, 0]), modulus=k), "default lab"),
    (lambda k: lo.graph(PATH, modulus=k).solve(Series(1, [1, 2, 3, 4])), "not those"),
    (lambda k: lo.graph(PATH, modulus=k).solve(Series(1, [0, 1, 2, 2])), "each once"),
    (lambda k: lo.minimal_table([PATH, UNSORTED], start={0}, modulus=k), "different orders"),
    (lambda k: lo.minimal_table(graph="a.g6", start=Series(1, [1, 0]), modulus=k), "of a file"),
    (lambda k: lo.grid(3, modulus=k).solve(FLIPPED), "do not rise"),
    (lambda k: lo.grid(3, modulus=k).solve_many([FLIPPED]), "do not rise"),
    (lambda k: lo.grid(mask=FLIPPED, modulus=k), "do not rise"),
    (lambda k: lo.grid(3, stencil=FLIPPED, modulus=k), "do not rise"),
    (lambda k: lo.nullity_table([3], stencil=FLIPPED, modulus=k), "do not rise"),
    (lambda k: lo.minimal_table([3], target=FLIPPED, modulus=k), "do not rise"),
    (lambda k: lo.matrix([Series(1, ["b", "a"])], modulus=k), "do not rise"),
    (lambda k: lo.gf2.solve(np.eye(2), Series([1, 0], [1, 0])), "do not rise"),
    (lambda k: lo.matrix(DataFrame(1, ["a", "a"], ["x"]), modulus=k), "twice"),
    (lambda k: lo.graph(adjacency=CROSSED, vertices="xy", modulus=k), "not those"),
    (lambda k: lo.matrix(CROSSED, modulus=k).determinant(), "different places"),
    (lambda k: lo.determinant(CROSSED), "different places"),
    (lambda k: lo.matrix(CROSSED).solve(only="lit"), "different places"),
    (lambda k: lo.matrix(CROSSED).labels_in([1, 0]), "`buttons`"),
])
def test_ambiguous_labels_are_refused(call, cause, modulus):
    with pytest.raises(lo.InputError, match=cause):
        call(modulus)


@each_modulus
@pytest.mark.parametrize("labels", [Index([0, 1]), nx.path_graph(2)])
def test_labels_are_not_taken_for_states(labels, modulus):
    with pytest.raises(TypeError, match="a set if it holds labels"):
        lo.graph([(0, 1)], modulus=modulus).board(labels)
