"""scripts/reference.py on a small project of its own."""

import unittest

import reference
from scripts_test import InFolder

HEADER = """namespace teamprim {
namespace detail {
struct Hidden {};
}  // namespace detail

struct Shown {};

template <class T, class Scope, class In, class Op = Sum, class... Into>
auto fold(const Scope& s, const In& in, const Op& op = {},
          const Into&... total) {
  return 0;
}

}  // namespace teamprim
"""
ENTRY = "# Folds\n\n## `fold`, `Shown`\n\n<!-- signatures -->\n<!-- signatures -->\n\n```cpp\n```\n"


class Reference(InFolder):
    def problems(self, header: str = HEADER, entry: str = ENTRY, fix: bool = True) -> list[str]:
        for name, text in (
            ("src/teamprim/view/fold.hpp", header),
            ("docs/reference/folds.md", entry),
            ("docs/reference/README.md", "<!-- index -->\n<!-- index -->\n"),
        ):
            (self.root / name).parent.mkdir(parents=True, exist_ok=True)
            (self.root / name).write_text(text)
        return reference.check(self.root, fix)

    def test_signatures_and_the_index_come_from_the_headers(self) -> None:
        self.assertEqual(self.problems(), [])
        folder = self.root / "docs/reference"
        self.assertIn("- view: `fold<T>(s, in[, op[, into(total)]])`", (folder / "folds.md").read_text())
        self.assertIn("[`Shown`](folds.md#fold-shown)", (folder / "README.md").read_text())
        self.assertEqual(reference.check(self.root, fix=False), [])

    def test_each_gap_is_named(self) -> None:
        more = HEADER.replace("struct Shown {};", "struct Shown {};\ninline constexpr int limit = 1;")
        self.assertIn("limit, of src/teamprim/view/fold.hpp, has no entry", self.problems(header=more)[0])
        self.assertIn("Hidden is no public name", self.problems(entry=ENTRY.replace("`Shown`", "`Shown`, `Hidden`"))[0])
        self.assertIn("has no example", self.problems(entry=ENTRY.replace("```cpp\n```\n", ""))[0])
        self.assertIn("differs from the headers", self.problems(fix=False)[0])


if __name__ == "__main__":
    unittest.main()
