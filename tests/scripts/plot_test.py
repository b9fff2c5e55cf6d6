"""Tests scripts/plot.py. LIGHTSOUT_COMMAND names the command, for the tests of its own tables."""

import json
import math
import os
import resource
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from typing import Any, Union

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT / "scripts"))

import plot  # noqa: E402

plot.ensure_libraries()

import numpy as np  # noqa: E402
import ratios  # noqa: E402
from plotting import BadInput, page, thinning  # noqa: E402

COMMAND = os.environ.get("LIGHTSOUT_COMMAND", "")
SQUARES = "rows,cols,nullity\n3,3,0\n4,4,4\n5,5,2\n"
JSON_ROW = '{"rows": 3, "cols": 3, "nullity": 0}\n'
ROWS = [{"rows": n, "cols": n, "nullity": nullity} for n, nullity in ((3, 0), (4, 4), (5, 2))]
MINIMAL = "rows,cols,nullity,presses,lower_bound,proven\n"


def marks(axes: Any) -> dict[str, list[list[float]]]:
    return {line.get_label(): line.get_xydata().tolist() for line in axes.lines}


def bars(axes: Any) -> dict[int, int]:
    return {round(bar.get_center()[0]): round(10 ** (bar.get_y() + bar.get_height()))
            for bar in axes.patches}


class Case(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.table = self.folder / "table.csv"
        self.warnings: list[str] = []

    def draw(self, content: Union[str, bytes]) -> Any:
        self.table.write_bytes(content.encode() if isinstance(content, str) else content)
        return page.draw([str(self.table)], None, self.warnings.append, plot.draw_ratios).axes[0]


class Figures(Case):
    def test_one_varying_side(self) -> None:
        for table, shape in ((SQUARES, "n×n"),
                             ("rows,cols,nullity\n7,3,0\n7,4,4\n7,5,2", "7×n"),
                             ("rows,cols,layers,nullity\n3,3,3,0\n4,4,4,4\n5,5,5,2", "n×n×n")):
            axes = self.draw(table)
            self.assertEqual(marks(axes), {"nullity": [[3, 0], [4, 4], [5, 2]]})
            self.assertEqual(axes.get_title("left"), f"Nullity of {shape} boards")

    def test_one_row_shows_its_exact_value(self) -> None:
        axes = self.draw(f"rows,cols,nullity\n{2**62},{2**62},2305843007247297676\n")
        self.assertEqual(axes.texts[0].get_text(), "2,305,843,007,247,297,676")

    def test_huge_neighbours_stay_apart(self) -> None:
        axes = self.draw(f"rows,cols,nullity\n5,{2**62 - 1},1\n5,{2**62},2\n")
        self.assertEqual(marks(axes), {"nullity": [[0, 1], [1, 2]]})
        self.assertEqual(axes.get_xlabel(), f"n − {2**62 - 1:,}")

    def test_mixed_solids_go_by_cells(self) -> None:
        axes = self.draw("rows,cols,layers,nullity\n5,5,1,2\n2,3,7,6\n")
        self.assertEqual(marks(axes), {"nullity": [[25, 2], [42, 6]]})

    def test_heat_map_tells_absent_from_zero(self) -> None:
        image = self.draw("rows,cols,nullity\n1,2,1\n2,3,2\n2,4,0\n").images[0]
        self.assertEqual(image.get_array().tolist(), [[1, None, None], [None, 2, 0]])
        self.assertEqual(list(image.get_extent()), [1.5, 4.5, 0.5, 2.5])

    def test_small_values_keep_their_colour_beside_huge_ones(self) -> None:
        image = self.draw(f"rows,cols,nullity\n1,1,0\n1,2,4\n2,1,0\n2,2,{2**61}\n").images[0]
        pixels = image.make_image(None)[0].reshape(-1, 4)
        self.assertTrue((pixels == image.to_rgba(np.array([4.0]), bytes=True)).all(axis=1).any())

    def test_bounds_are_not_values(self) -> None:
        axes = self.draw(MINIMAL + "2,2,0,4,4,true\n3,3,5,,,\n10,10,8,50,20,false\n")
        self.assertEqual(marks(axes), {
            "proven minimum": [[2, 1]], "upper bound": [[10, 0.5]], "lower bound": [[10, 0.2]],
            "unsolvable": [[3, axes.get_ylim()[0]]]})

    def test_worst_cases_have_bounds_too(self) -> None:
        for value in ("presses", "lights_left"):
            axes = self.draw(f"rows,cols,nullity,{value},upper_bound,proven\n"
                             "2,2,0,4,4,true\n10,10,8,20,50,false\n")
            self.assertEqual(marks(axes), {"proven worst case": [[2, 1]],
                                           "upper bound": [[10, 0.5]], "lower bound": [[10, 0.2]]})

    def test_unreachable_is_exact_for_any_count(self) -> None:
        axes = self.draw("rows,cols,states,unreachable\n4,4,65536,61440\n"
                         f"50,50,{2**2500},{2**2500 - 2**2400}\n60,60,2^3600,2^3600-2^3593\n"
                         f"100,100,2^10000,0\n101,101,2^{2**124},2^{2**124}-2^{2**124 - 3}\n")
        self.assertEqual(axes.lines[0].get_ydata().tolist(), [4, 100, 7, 0, 3])

    def test_distributions(self) -> None:
        self.assertEqual(bars(self.draw("presses,states\n0,1\n1,9\n2,36\n")), {0: 1, 1: 9, 2: 36})
        graphs = "graph,vertices,nullity,graph6\n1,2,0,A?\n2,2,1,A_\n3,2,1,A_\n"
        self.assertEqual(bars(self.draw(graphs)), {0: 1, 1: 2})
        bar = self.draw(f"presses,states\n0,1\n1,1{'0' * 5000}\n").patches[1]
        self.assertAlmostEqual(bar.get_y() + bar.get_height(), 5000)

    def test_ratios_and_a_missed_target(self) -> None:
        row = next(row for row in ratios.COMPARISONS if row.target == 2)
        runs = [{"run_name": name, "run_type": "iteration", "real_time": time, "time_unit": "ms"}
                for name, time in ((row.ours, 1000), *((peer, 1500) for peer in row.peers))]
        drawn = marks(self.draw(json.dumps({"benchmarks": runs})))
        self.assertEqual((drawn["missed"], drawn["target"]), ([[1.5, 0]], [[2, 0]]))

    def test_every_published_table(self) -> None:
        for path in (ROOT / "experiments/results").glob("*.csv"):
            with self.subTest(path.name):
                self.assertTrue(self.draw(path.read_bytes()).has_data())

    def test_unfinished_sweep(self) -> None:
        for complete in (True, False):
            record = {"format": "lightsout-provenance", "complete": complete}
            Path(f"{self.table}.meta.json").write_text(json.dumps(record))
            notes = [text.get_text() for text in self.draw(SQUARES).figure.texts]
            self.assertEqual(any("UNFINISHED" in note for note in notes), not complete)
            self.assertEqual(len(self.warnings), 0 if complete else 1)

    def test_a_table_whose_provenance_is_damaged_is_refused(self) -> None:
        Path(f"{self.table}.meta.json").write_text('{"format": "lightsout-prov')
        with self.assertRaisesRegex(BadInput, "whether the table is finished"):
            self.draw(SQUARES)

    @unittest.skipUnless(COMMAND, "LIGHTSOUT_COMMAND is not set")
    def test_the_commands_own_tables(self) -> None:
        def drawn(*arguments: str) -> Any:
            return self.draw(subprocess.check_output([COMMAND, *arguments]))

        nullities = drawn("nullity", "1..130").lines[0].get_ydata()
        self.assertEqual(nullities[:5].tolist(), [0, 0, 0, 4, 2])
        np.testing.assert_allclose(drawn("unreachable", "1..130").lines[0].get_ydata(), nullities)
        self.assertEqual(marks(drawn("minimal", "4..5"))["proven minimum"], [[4, 0.25], [5, 0.6]])
        self.assertEqual(bars(drawn("depths", "3")), {k: math.comb(9, k) for k in range(10)})

    @unittest.skipUnless(COMMAND, "LIGHTSOUT_COMMAND is not set")
    def test_json_and_bfiles_draw_what_csv_does(self) -> None:
        for line in ("nullity 1..70", "minimal 3..6 --start lit:r1c1", "unreachable 4,59,60",
                     "unreachable 5", "nullity 2^62"):
            drawn = [marks(self.draw(subprocess.run([COMMAND, *line.split(), "--format", form],
                                                    capture_output=True).stdout))
                     for form in ("csv", "json")]
            self.assertEqual(drawn[0], drawn[1], line)
        bfile = subprocess.check_output([COMMAND, "nullity", "1..70", "--format", "bfile"])
        self.assertEqual(marks(self.draw(b"#A159257\r\n\n" + bfile))["a(n)"],
                         marks(self.draw(subprocess.check_output([COMMAND, "nullity", "1..70"])))[
                             "nullity"])
        self.assertEqual(marks(self.draw("1 0\n2\t1000\n3 2^10000\n"))["a(n)"],
                         [[1, -1], [2, 3], [3, 10000 * math.log10(2)]])

    @unittest.skipUnless(COMMAND, "LIGHTSOUT_COMMAND is not set")
    def test_each_table_has_a_panel_and_a_title_from_its_provenance(self) -> None:
        def titles(*paths: Path) -> list[str]:
            figure = page.draw(list(map(str, paths)), None, self.warnings.append)
            return [axes.get_title("left") for axes in figure.axes]

        other = self.folder / "$b$.txt"
        subprocess.check_call([COMMAND, *"nullity 1..9 --rule knight --topology torus -o".split(),
                               self.table])
        subprocess.check_call([COMMAND, *"minimal 3..4 --modulus 3 --format bfile -o".split(),
                               other])
        self.assertEqual(titles(self.table, other), [
            f"Nullity of n×n tori, knight rule ({self.table})",
            f"Fewest presses on boards, mod 3 ({self.folder}/\\$b\\$.txt)"])
        array = self.folder / "table.json"
        subprocess.check_call([COMMAND, *"nullity 1..9 --rule king -o".split(), array])
        self.assertEqual(titles(array), ["Nullity of n×n boards, king rule"])
        self.table.write_text(SQUARES)
        self.assertEqual(titles(self.table), ["Nullity of n×n boards"])
        self.assertIn("has changed", self.warnings[0])


class Thinning(Case):
    def test_lone_points_survive(self) -> None:
        lone = {1234: 900, 1235: 500, 150_000: 1000, 150_001: 40}
        rows = "".join(f"{n},{n},{lone.get(n, n % 2)}\n" for n in range(1, 200_001))
        drawn = marks(self.draw("rows,cols,nullity\n" + rows))["nullity"]
        self.assertLess(len(drawn), 4000)
        self.assertEqual({x: y for x, y in drawn if y > 1}, lone)

    def test_a_bin_shows_its_greatest(self) -> None:
        x, y = np.tile(np.arange(1, 3001), 100), np.repeat(np.arange(1, 101), 3000)
        grid, _, _ = thinning.greatest_in_bins(x, y, 9.0 * ((x == 2992) & (y == 99)))
        self.assertEqual((grid.shape, grid[98, 598], grid.sum()), ((100, 600), 9, 9))


class Reading(Case):
    def test_however_it_was_saved(self) -> None:
        for content in (
                SQUARES.encode("utf-8-sig"), SQUARES.encode("utf-16"), SQUARES.encode("utf-16-be"),
                SQUARES.replace("\n", "\r\n"), SQUARES.replace("\n", "\r"),
                json.dumps(ROWS), json.dumps(ROWS, indent=2),
                "[\n" + ",\n".join(map(json.dumps, ROWS)) + "\n]\n",
                SQUARES.replace(",", ";"), SQUARES.replace(",", "\t"), SQUARES.replace(",", " , "),
                '"rows","cols","nullity"\n"3","3","0"\n"4","4","4"\n"5","5","2"',
                ",rows,cols,nullity\n0,3,3,0.0\n1,4,4,4.0\n2,5,5,2.0\n",
                "Grüße\n\nNullity;Cols;Rows\n0;3;3\n;;\n4,0;4;4\n2;5;5\n".encode("cp1252"),
                'rows,cols,nullity,note\n3,3,0,"a, b"\nrows,cols,nullity,note\n4,4,4,\n5,5,2,\n'):
            with self.subTest(content):
                self.assertEqual(marks(self.draw(content)), {"nullity": [[3, 0], [4, 4], [5, 2]]})

    def test_bad_input_names_its_cause(self) -> None:
        for content, line, cause in (
                ("", 0, "empty"), ("a,b\n1,2\n", 0, "no header"),
                ("rows,cols,nullity\n", 0, "no rows"), ("rows,cols,nullity,rows\n", 1, "two col"),
                (SQUARES + "6,6", 5, "has 2"), (SQUARES + "6,6,0,1", 5, "has 4"),
                (SQUARES + "6,6,", 5, "nullity is empty"), (SQUARES + "6,6,2.5", 5, "whole"),
                (SQUARES + "6,6,-1", 5, "whole"), (SQUARES + "0,6,0", 5, "side"),
                (SQUARES + "6,6,2.30584E+18", 5, "rounded"), (SQUARES + f"6,6,{2**63}", 5, "below"),
                (SQUARES + "6,6,0\n" * 200_000 + "x,6,0", 200_005, "rows is 'x'"),
                (SQUARES + "#N/A,6,0", 5, "#N/A"), (SQUARES + "6,1.000,0", 5, "thousands"),
                ("rows,cols,nullity,presses\n5,5,2,15", 1, "lower_bound is missing"),
                (MINIMAL + "5,5,2,15,15,perhaps", 2, "neither"),
                (MINIMAL + "5,5,2,15,9,true", 0, "lower_bound"),
                ("rows,cols,states,unreachable\n2,2,16,16", 0, "2×2"),
                ('{"rows": 1}\n{"rows": 2}', 0, "neither a table"), ('{"benchmarks": [', 1, "JSON"),
                (JSON_ROW + '{"rows": 1}', 2, "no 'cols'"), (JSON_ROW + "{", 2, "no JSON object"),
                (JSON_ROW + JSON_ROW.replace("0", "0.5"), 2, "whole"),
                ("[\n]\n", 0, "no table"), ('[{"rows": 1', 0, "not JSON"),
                ('[{"a": 1}]', 0, "no figure"), (f"[\n{JSON_ROW}7,\n]", 3, "no JSON object"),
                ("1 2\n" * 60 + "3", 61, "has 1"),
                ('{"benchmarks": [{}]}', 0, "run_type"), ('{"benchmarks": []}', 0, "no compar")):
            with self.subTest(cause), self.assertRaisesRegex(BadInput, cause) as caught:
                self.draw(content)
            self.assertEqual(caught.exception.line, line, cause)


class Process(Case):
    def run_plot(self, table: str, output: str, **options: Any) -> tuple[int, int]:
        """The exit code, and the number of lines on standard error."""
        done = subprocess.run([sys.executable, ROOT / "scripts/plot.py", table, "-o", output],
                              cwd=self.folder, input=SQUARES, capture_output=True, text=True,
                              **options)
        return done.returncode, done.stderr.count("\n")

    def test_standard_input_to_png(self) -> None:
        self.assertEqual(self.run_plot("-", "figure.png")[0], 0)
        self.assertEqual((self.folder / "figure.png").read_bytes()[:4], b"\x89PNG")

    def test_failures_take_one_line(self) -> None:
        self.assertEqual(self.run_plot("absent.csv", "figure.png"), (2, 1))
        self.assertEqual(self.run_plot("-", "figure.bmp"), (2, 1))
        self.assertEqual(self.run_plot("-", "absent/figure.svg"), (4, 1))

    def test_a_figure_replaces_a_file_only_when_whole(self) -> None:
        def limit_files() -> None:
            resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))

        old, link = self.folder / "old", self.folder / "link.svg"
        old.write_text("old")
        old.chmod(0o640)
        link.symlink_to(old)
        self.assertEqual(self.run_plot("-", "link.svg", preexec_fn=limit_files)[0], 4)
        self.assertEqual((old.read_text(), set(self.folder.iterdir())), ("old", {old, link}))
        self.assertEqual(self.run_plot("-", "link.svg")[0], 0)
        self.assertIn("<svg", old.read_text())
        self.assertEqual(old.stat().st_mode & 0o777, 0o640)

    def test_the_input_is_never_overwritten(self) -> None:
        self.table.write_text(SQUARES)
        (self.folder / "link.png").symlink_to(self.table)
        self.assertEqual(self.run_plot("table.csv", "link.png"), (2, 1))
        self.assertEqual(self.table.read_text(), SQUARES)


if __name__ == "__main__":
    unittest.main()
