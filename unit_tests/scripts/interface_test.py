"""backend/interface.hpp lists exactly the functions that the scopes take from both back ends."""

import re
import unittest
from pathlib import Path

LIBRARY = Path(__file__).resolve().parents[2] / "src" / "teamprim"


def code(*patterns: str) -> str:
    text = "".join(file.read_text() for pattern in patterns for file in LIBRARY.glob(pattern))
    return re.sub(r"//.*", "", text)


def function_templates(text: str) -> set[str]:
    return set(re.findall(r"^template <[^(;{]*?(\w+)\(", text, re.MULTILINE)) - {"sizeof"}


class Interface(unittest.TestCase):
    def test_it_lists_what_the_scopes_call(self) -> None:
        declared = function_templates(code("backend/interface.hpp").split("= delete")[0].rpartition("}")[0])
        callers = code("tile/*.hpp", "team/*.hpp", "view/*.hpp", "sparse/*.hpp", "backend/common/**/*.hpp")
        called = set(re.findall(r"(?<![.\w:])(\w+)[(<]", callers))
        in_both = function_templates(code("backend/gpu/**/*.hpp")) & function_templates(code("backend/host/**/*.hpp"))
        self.assertEqual(declared, in_both & called)
