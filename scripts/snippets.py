#!/usr/bin/env python3
"""Checks that every C++ sample in the manual is cut from a compiled file. With --fix, cuts them anew.

A sample follows a line `<!-- from FILE [NAME] -->`, and is what lies between two lines `// [NAME]` of that file.
"""

import argparse
import re
import sys
import textwrap
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
SAMPLE = re.compile(r"(?:^<!-- from (\S+) \[(.+?)\] -->\n)?^```(?:cpp|c\+\+)\n(?s:(.*?))^```$", re.MULTILINE)


def cut(source: Path, name: str) -> str:
    parts = re.split(rf"^ *// \[{re.escape(name)}\]\n", source.read_text(encoding="utf-8"), flags=re.MULTILINE)
    if len(parts) != 3:
        raise ValueError(f"{source} has {len(parts) - 1} marks [{name}], not 2")
    return textwrap.dedent(parts[1])


def check(root: Path, page: Path, fix: bool) -> list[str]:
    text = page.read_text(encoding="utf-8")
    problems: list[str] = []

    def renew(sample: re.Match[str]) -> str:
        line = text.count("\n", 0, sample.start()) + 1
        source, name, old = sample.groups()
        try:
            if source is None:
                raise ValueError("this sample names no file that it is cut from")
            new = cut(root / source, name)
            if new != old and not fix:
                raise ValueError(f"this sample differs from [{name}] in {source}; run scripts/snippets.py --fix")
        except (OSError, ValueError) as error:
            problems.append(f"{page.relative_to(root)}:{line}: {error}")
            return sample[0]
        return f"<!-- from {source} [{name}] -->\n```cpp\n{new}```"

    renewed = SAMPLE.sub(renew, text)
    if fix and renewed != text:
        page.write_text(renewed, encoding="utf-8")
    return problems


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fix", action="store_true", help="rewrite the samples that have drifted")
    fix = parser.parse_args().fix
    pages = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
    problems = [problem for page in pages for problem in check(ROOT, page, fix)]
    for problem in problems:
        print(problem, file=sys.stderr)
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
