import json
import tempfile
import unittest
from pathlib import Path

import report
import snippets


class InFolder(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.root = Path(folder.name)
        self.page = self.root / "page.md"


class Snippets(InFolder):
    def test_drift_is_found_and_fixed(self) -> None:
        (self.root / "a.cpp").write_text("x\n  // [one]\n  int b;\n  // [one]\n")
        self.page.write_text("Text\n<!-- from a.cpp [one] -->\n```cpp\nint a;\n```\nMore\n")
        self.assertIn("page.md:2: this sample differs", snippets.check(self.root, self.page, fix=False)[0])
        self.assertEqual(snippets.check(self.root, self.page, fix=True), [])
        self.assertEqual(self.page.read_text(), "Text\n<!-- from a.cpp [one] -->\n```cpp\nint b;\n```\nMore\n")

    def test_a_sample_needs_a_source(self) -> None:
        self.page.write_text("```cpp\nint a;\n```\n<!-- from gone.cpp [one] -->\n```cpp\n```\n")
        self.assertEqual(len(snippets.check(self.root, self.page, fix=True)), 2)


class Report(InFolder):
    def test_the_strongest_peer_counts_and_calls_weigh_the_same(self) -> None:
        peers = [("view/scan/10", 400), ("view/scan/10", 50), ("view/scan/20", 25), ("view/reduce", 12.5)]
        row = {"ours": "128x4", "rate": 100, "peer": "CUB/a,b", "target": 0}
        rows = [{**row, "case": case, "peer_rate": rate} for case, rate in peers]
        rows.append({**rows[0], "peer": "copy/deep_copy", "peer_rate": 1000})
        self.page.write_text(json.dumps({"machine": "A GPU", "compiler": "GCC", "unit": "G/s", "rows": rows}))
        report.Data.from_json(self.page).save(self.root / "gpu-rows.csv")
        data = report.Data.from_csv(self.root / "gpu-rows.csv")
        self.page.write_text("Before\n<!-- gpu-rows -->\nold\n<!-- gpu-rows -->\nAfter\n")
        report.replace_section(self.page, "gpu-rows", report.section("gpu-rows", data, self.root))
        text = self.page.read_text()
        self.assertIn("| Reductions and scans | 3 | 0.25 | 2.8 | 8.0 |", text)
        self.assertRegex(text, "(?s)^Before\n<!-- gpu-rows -->\n.*A GPU; GCC.*-->\nAfter\n$")

    def test_the_headline_prefers_the_grid(self) -> None:
        def data(call: str, *ratios: int) -> report.Data:
            return report.Data("", [{"call": call, "job": str(r), "peer": "CUB", "ratio": str(r)} for r in ratios])

        saved = {"gpu-rows": data("view/sort", 9), "host-rows": data("view/sort", 7), "host-grid": data("merge", 1, 4)}
        table = report.headline(saved)
        self.assertIn("| GPU, chosen jobs | Host, drawn jobs |", table)
        self.assertIn("| Sorts and top-k | 9.0, **9.0**, 9.0 |  |", table)
        self.assertIn("| Merges and searches |  | 1.00, **2.0**, 4.0 |", table)

    def test_the_readme_repeats_the_saved_figures(self) -> None:
        saved = {file.stem: report.Data.from_csv(file) for file in (report.ROOT / "docs/data").glob("*.csv")}
        self.assertIn(report.headline(saved), (report.ROOT / "README.md").read_text(encoding="utf-8"))

    def test_other_json_is_refused(self) -> None:
        self.page.write_text('{"benchmarks": []}')
        self.assertRaisesRegex(ValueError, "page.md is not", report.Data.from_json, self.page)


if __name__ == "__main__":
    unittest.main()
