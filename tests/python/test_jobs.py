"""Counts, packs, tables of graphs and nets, against trying every set of presses."""

import collections
import itertools
import pickle

import lightsout as lo
import numpy as np
import pytest
import scipy.io


def solutions_by_change(puzzle):
    matrix = puzzle.matrix().astype(int)
    found = collections.defaultdict(list)
    for presses in itertools.product((0, 1), repeat=puzzle.buttons):
        found[tuple(matrix @ presses % 2)].append(sum(presses))
    return found


def test_counts_are_those_of_trying_every_set_of_presses():
    puzzle = lo.grid(2, 3)
    found = solutions_by_change(puzzle)
    for cells in itertools.product((0, 1), repeat=6):
        board, lengths = np.reshape(cells, (2, 3)), found[cells]
        assert puzzle.count_solutions(board).solutions == len(lengths)
        assert puzzle.count_by_presses(board) == collections.Counter(lengths)
        shortest = puzzle.count_shortest(board)
        assert (shortest and (shortest.presses, shortest.solutions)) == (
            (min(lengths), lengths.count(min(lengths))) if lengths else None)
        if (label := puzzle.hint(board)) is not None:
            assert puzzle.solve(puzzle.press(board, {label})).presses == min(lengths) - 1
        assert (label is None) == (not lengths or not any(cells))
    assert lo.grid(3).count_lightest_patterns() is None
    assert lo.grid(79).count_solutions().solutions == 2**64


def test_a_pack_holds_the_boards_that_fit_or_says_how_many_do():
    puzzle = lo.grid(2, 5)
    wanted = {change for change, lengths in solutions_by_change(puzzle).items()
              if min(lengths) in (3, 4) and lengths.count(min(lengths)) == 1}
    pack = puzzle.pack(len(wanted), presses=range(3, 5), unique=True)
    assert {tuple(board.ravel()) for board in pack} == wanted
    with pytest.raises(lo.LimitError, match=f"only {len(wanted)} such"):
        puzzle.pack(len(wanted) + 1, presses=range(3, 5), unique=True)
    mirrored = lo.grid(7).pack(5, presses=6, symmetry="left-right")
    assert np.array_equal(mirrored, mirrored[:, :, ::-1])


def test_tables_of_graphs_agree_with_each_graph():
    graphs = ["Bg", "Bw", "C~", "CR"]
    depths = lo.depths_table(graphs, only="lit")
    for number, text in enumerate(graphs, 1):
        assert depths["states"][depths["graph"] == number].tolist() == lo.graph(text).depths(
            only="lit")
    assert lo.reach_table(graphs, only="lit", orbits=True)["orbits"].tolist() == [
        len(lo.graph(text).orbits(only="lit")) for text in graphs]
    assert lo.solve_table(graphs, minimal=True)["presses"].tolist() == [
        lo.graph(text).solve().presses for text in graphs]
    tally = lo.nullity_table(range(1, 200, 2), where=["rows>3"], tally=["nullity"])
    assert dict(zip(tally["nullity"], tally["count"])) == collections.Counter(
        lo.grid(side).nullity() for side in range(5, 200, 2))


def test_a_sweep_writes_and_extends_a_b_file(tmp_path):
    path = tmp_path / "b000001.txt"
    for last in (5, 9):
        assert lo.sweep("nullity", range(1, last + 1), output=path, resume=True, singular=True,
                        column="rows", offset=1).messages == []
    assert path.read_text() == "1 4\n2 5\n3 9\n"


@pytest.mark.parametrize("name", ["cube", "orbix"])
def test_a_toy_reads_its_net_back(name, tmp_path):
    toy = pickle.loads(pickle.dumps(lo.preset(name)))
    boards = toy.generate(3)
    assert np.array_equal(toy.board(toy.net(boards[0])), boards[0])
    assert toy.generate()._repr_png_() != np.array(toy.generate()).view(lo.Board)._repr_png_()
    for file in (tmp_path / "nets.txt", tmp_path / "nets.png"):
        lo.write_boards(file, toy, boards, net=True)
        assert np.array_equal([board for _, board in lo.read_levels(file, toy)], boards)


def test_levels_keep_their_names_and_shapes(tmp_path):
    path = tmp_path / "levels.txt"
    path.write_text("# Tip\n1\n00\n101\n")
    level, = lo.read_levels(path, shape="triangle")
    puzzle, board = level
    assert (level.name, puzzle.lights) == ("Tip", 6)
    assert pickle.loads(pickle.dumps(puzzle)).net(board) == "  1\n 0 0\n1 0 1\n"
    assert np.array_equal(next(lo.read_levels(path, puzzle)).board, board)
    assert board._repr_png_()


def test_boards_are_written_for_flip_and_as_matrix_market(tmp_path):
    puzzle = lo.grid(4, rule="diagonal")
    boards = puzzle.generate(2)
    lo.write_boards(tmp_path / "a.flip", puzzle, boards)
    for board, (read, level) in zip(boards, lo.read_levels(tmp_path / "a.flip"), strict=True):
        assert np.array_equal(level, board) and np.array_equal(read.matrix(), puzzle.matrix())
    patterns = lo.grid(4).quiet_patterns()
    lo.write_boards(tmp_path / "k.mtx", lo.grid(4), patterns)
    assert np.array_equal(scipy.io.mmread(tmp_path / "k.mtx").toarray(), patterns.reshape(4, 16))
