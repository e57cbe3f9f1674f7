"""The part of scripts/report.py that needs matplotlib."""

import unittest
from xml.etree import ElementTree

import report
from scripts_test import InFolder

SVG = "{http://www.w3.org/2000/svg}"


class Plots(InFolder):
    def draw(self) -> str:
        jobs = [{"call": "view/sort", "job": ratio, "peer": "CUB", "ratio": ratio} for ratio in ("0.25", "1", "4")]
        jobs.append({**jobs[0], "job": "copy", "at_limit": "True"})
        self.assertIn("/gpu-grid.svg)", report.section("gpu-grid", report.Data("A GPU", jobs), self.root))
        return (self.root / "gpu-grid.svg").read_text()

    def test_each_job_is_a_dot_on_a_logarithmic_axis(self) -> None:
        picture = ElementTree.fromstring(self.draw())
        words = {text.text for text in picture.iter(f"{SVG}text")}
        self.assertLessEqual({"Sorts and top-k", "1/4", "1/2", "1", "2", "4"}, words)
        x0, x1, x2 = (float(dot.attrib["x"]) for dot in picture.findall(f".//{SVG}g[@id='family_0']//{SVG}use"))
        self.assertLess(x0, x1)
        self.assertAlmostEqual(x1 - x0, x2 - x1, places=3)

    def test_the_same_figures_give_the_same_file(self) -> None:
        self.assertEqual(self.draw(), self.draw())


if __name__ == "__main__":
    unittest.main()
