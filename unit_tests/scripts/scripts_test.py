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
    def run_with(self, peer_rate: float) -> report.Run:
        rows = [report.Row("view/scan", "c", "ours", 300, 0.8, "CUB/a|b", peer_rate, 0.98)]
        return report.Run("A GPU", "GCC", "G items/s", 375, rows)

    def test_a_miss_stays_in_and_is_marked(self) -> None:
        self.page.write_text("Before\n<!-- gpu figures -->\nold\n<!-- gpu figures -->\nAfter\n")
        report.replace_section(
            self.page, "gpu", report.section("gpu", self.run_with(400), self.run_with(200), self.root)
        )
        text = self.page.read_text()
        self.assertIn("| `view/scan` | 300 | 80% | `CUB/a\\|b` | 400 | **0.750** | 0.98 | 1.50 |", text)
        self.assertIn("0 of 1 targets", text)
        self.assertRegex(text, "(?s)^Before\n<!-- gpu figures -->\nA GPU.*-->\nAfter\n$")

    def test_other_json_is_refused(self) -> None:
        self.page.write_text('{"benchmarks": []}')
        self.assertRaisesRegex(ValueError, "page.md is not", report.Run.read, self.page)


if __name__ == "__main__":
    unittest.main()
