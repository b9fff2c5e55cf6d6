import functools
import json
import os
import pathlib
import resource

import lightsout as lo
import numpy as np
import pytest


@pytest.mark.parametrize("extension", ["txt", "csv", "json", "png", "pbm"])
def test_boards_are_written_as_the_command_does_and_read_back(extension, command, tmp_path):
    puzzle = lo.grid(mask="0111/1111/1110")
    boards = puzzle.generate(7, seed=3)
    ours = tmp_path / os.fsdecode(b"caf\xe9." + extension.encode())
    lo.write_boards(ours, puzzle, boards)
    command(f"generate --mask 0111/1111/1110 --count 7 --seed 3 -o theirs.{extension}")
    assert ours.read_bytes() == (tmp_path / f"theirs.{extension}").read_bytes()
    levels = list(lo.read_levels(ours, mask=puzzle.mask))
    assert np.array_equal([level.board for level in levels], boards)
    assert {level.puzzle for level in levels} == {puzzle}


@pytest.mark.parametrize("puzzle", [
    lo.grid(5, rule="knight"), lo.grid(2, 3, 2), lo.grid(mask="011/111"), lo.preset("orbix"),
    lo.preset("brain-teaser"), lo.graph([("a", "b")]), lo.matrix([[1, 0, 1], [1, 1, 1]]),
    lo.preset("alien-tiles"), lo.preset("cube", modulus=3), lo.grid(2, 3, 2, modulus=1000),
    lo.grid(3, modulus=12).replace(target="on"), lo.graph([("a", "b")], modulus=5)], ids=repr)
def test_any_puzzles_boards_are_read_back(puzzle):
    for boards in (puzzle.generate(3), puzzle.generate()):
        lo.write_boards("levels.txt", puzzle, boards)
        puzzles, read = zip(*lo.read_levels("levels.txt", puzzle))
        assert set(puzzles) == {puzzle} and np.array_equal(read, boards.reshape(-1, *puzzle.shape))
    for name in ("levels.txt", "levels.csv", "levels.json"):
        lo.write_boards(name, puzzle, boards)
        (stated, board), = lo.read_levels(name)
        assert np.array_equal(stated.matrix(), puzzle.matrix())
        assert stated.solve(board, minimal=True) == puzzle.solve(boards, minimal=True)


def test_a_file_that_states_another_puzzle_is_refused():
    knight = lo.grid(4, rule="knight")
    lo.write_boards("levels.txt", knight, knight.generate(2))
    with pytest.raises(lo.InputError, match="states another puzzle"):
        list(lo.read_levels("levels.txt", lo.grid(4)))


def test_the_commands_answers_are_verified(command):
    boards = ["on", {(0, 0)}]
    lo.write_boards("levels.txt", lo.grid(4), boards)
    command("solve levels.txt --only lit -o answers.json", code=1)
    claims = list(lo.read_claims("answers.json"))
    puzzle = lo.grid(4).replace(only="lit")
    assert all(puzzle.verify(board, **claim) for board, claim in zip(boards, claims, strict=True))
    assert not any(puzzle.verify(board, **claim) for board, claim in zip(boards, claims[::-1]))


def test_all_that_an_answer_in_a_file_says_is_replayed(command):
    command("solve --start 10000/00000/00000/00000/00000 --target on --closest -o answers.json", 1)
    path, puzzle = pathlib.Path("answers.json"), lo.grid(5).replace(target="on")
    document = json.loads(path.read_text())
    assert all(puzzle.verify({(0, 0)}, **claim) for claim in lo.read_claims(path))
    document[0]["lights_left"] += 1
    path.write_text(json.dumps(document))
    claim, = lo.read_claims(path)
    assert "leave 1 light wrong" in puzzle.verify({(0, 0)}, **claim).reason


def write_levels(path, modulus, count):
    puzzle = lo.grid(5, modulus=modulus)
    lo.write_boards(path, puzzle, puzzle.generate(count))


@pytest.mark.parametrize("modulus", [2, 3])
def test_a_file_of_levels_is_what_its_name_says(modulus, command):
    write_levels("ours.json", modulus, 3)
    command(f"generate 5 --modulus {modulus} --count 3 -o theirs.json")
    ours, theirs = (json.loads(pathlib.Path(f"{name}.json").read_text())
                    for name in ("ours", "theirs"))
    assert ours == theirs and len(ours["levels"]) == 3
    for name in ("pack.pdf", "pack.xlsx", "b000001.txt"):
        with pytest.raises(lo.InputError, match="one of text.*csv"):
            write_levels(name, modulus, 3)
        assert not os.path.exists(name)


def test_a_table_is_what_its_name_says():
    lo.sweep("nullity", "4..5", output="table.json")
    assert [row["nullity"] for row in json.loads(pathlib.Path("table.json").read_text())] == [4, 2]
    lo.sweep("nullity", "4..5", output="b159257.txt")
    assert pathlib.Path("b159257.txt").read_text() == "4 4\n5 2\n"
    with pytest.raises(lo.InputError, match="named as png"):
        lo.sweep("nullity", "4..5", output="table.png")


@pytest.mark.parametrize("name, write", [
    *((name, functools.partial(write_levels, modulus=modulus, count=1000))
      for name in ("old.csv", "old.png") for modulus in (2, 3)),
    ("old.csv", lambda path: lo.sweep("nullity", "1..1000", output=path))])
def test_a_failed_write_leaves_the_old_file(name, write):
    pathlib.Path(name).write_text("old")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    with pytest.raises(lo.OutputError, match="too large"):
        resource.setrlimit(resource.RLIMIT_FSIZE, (2000, limits[1]))
        try:
            write(name)
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert pathlib.Path(name).read_text() == "old"


def test_the_levels_before_a_bad_one_are_given():
    pathlib.Path("levels.txt").write_text("11\n11\n\n101\n010\n\n101\n01\n")
    levels = lo.read_levels("levels.txt")
    assert [next(levels).puzzle for _ in range(2)] == [lo.grid(2), lo.grid(2, 3)]
    with pytest.raises(ValueError, match="line 8"):
        next(levels)


def test_a_long_file_is_read_in_order():
    boards = lo.grid(5).generate(6000)
    lo.write_boards("levels.csv", lo.grid(5), boards)
    assert np.array_equal([board for _, board in lo.read_levels("levels.csv")], boards)


def test_files_keep_their_names_for_vertices():
    pathlib.Path("named.txt").write_text("Zoë Ann\nAnn Bo-b\n", encoding="utf-8")
    pathlib.Path("numbered.col").write_text("p edge 3 1\ne 1 3\n")
    assert lo.graph(pathlib.Path("named.txt")).labels == ("Zoë", "Ann", "Bo-b")
    assert [puzzle.labels for puzzle in lo.read_graphs("numbered.col")] == [(1, 2, 3)]


def test_a_path_is_never_taken_for_a_word():
    pathlib.Path("on").write_text("1 0 1\n0 1 1\n")
    assert lo.grid(2, 3).board(pathlib.Path("on")).tolist() == [[1, 0, 1], [0, 1, 1]]
    assert lo.matrix("on") == lo.matrix([[1, 0, 1], [0, 1, 1]])
    for missing in ("101", "lit:r1c1"):
        with pytest.raises(ValueError, match="No such file"):
            lo.grid(1, 3).board(pathlib.Path(missing))
        with pytest.raises(ValueError, match="No such file"):
            lo.read_levels(missing)
