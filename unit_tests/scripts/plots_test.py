"""The part of scripts/report.py that needs matplotlib."""

import re
import unittest
from xml.etree import ElementTree

import report
from scripts_test import InFolder

SVG = "{http://www.w3.org/2000/svg}"


class Plots(InFolder):
    def draw(self) -> str:
        rates = {4096: 16, 1024: 1, 2048: 4}
        rows = [report.Row(f"sweep/sort_4B_few/{n}", "c", "ours", rate, 0.1, "CUB/", 4, 0) for n, rate in rates.items()]
        text = report.section("gpu", report.Run("A GPU", "GCC", "G items/s", 375, rows), None, self.root)
        self.assertIn("(sweep-gpu.svg)", text)
        return (self.root / "sweep-gpu.svg").read_text()

    def test_a_sweep_is_one_line_on_logarithmic_axes(self) -> None:
        picture = ElementTree.fromstring(self.draw())
        words = {text.text for text in picture.iter(f"{SVG}text")}
        self.assertLessEqual({"sort 4B: ratio to the peer", "few", "1/4", "1/2", "1", "2", "4"}, words)
        (line,) = picture.findall(f".//{SVG}g[@id='sort_4B_few']/{SVG}path")
        x0, y0, x1, y1, x2, y2 = map(float, re.findall(r"[\d.]+", line.attrib["d"]))
        self.assertTrue(x0 < x1 and y0 > y1)
        self.assertAlmostEqual(x1 - x0, x2 - x1, places=3)
        self.assertAlmostEqual(y1 - y0, y2 - y1, places=3)

    def test_the_same_figures_give_the_same_file(self) -> None:
        self.assertEqual(self.draw(), self.draw())


if __name__ == "__main__":
    unittest.main()
