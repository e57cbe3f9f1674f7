#!/usr/bin/env python3
"""Checks docs/reference against the headers. With --fix, writes its signatures and its index anew.

An entry is a heading that lists public names. Each name has one entry, and each entry an example. The lines between
`<!-- signatures -->` marks, and those between the `<!-- index -->` marks of README.md, come from the headers.
"""

import argparse
import re
import sys
from collections import defaultdict
from pathlib import Path

from headers import Declaration, public_declarations

ROOT = Path(__file__).resolve().parents[1]
ENTRY = re.compile(r"^(#+) ((?:`[\w:]+`(?:, )?)+)\n(.*?)(?=^#+ |\Z)", re.MULTILINE | re.DOTALL)


def with_generated(text: str, mark: str, lines: list[str]) -> str:
    line = f"<!-- {mark} -->\n"
    parts = text.split(line)
    if len(parts) != 3:
        raise ValueError(f"it needs two lines {line.strip()}")
    return line.join([parts[0], "\n" + "".join(f"{one}\n" for one in lines) + "\n", parts[2]])


def signatures(declarations: list[Declaration]) -> list[str]:
    forms = dict.fromkeys((one.scope, form) for one in declarations for form in one.forms)
    return [f"- {scope + ': ' if re.search(r'[(](s|team),', form) else ''}`{form}`" for scope, form in forms]


def anchor(heading: str) -> str:
    return re.sub(r"[^\w -]", "", heading).replace(" ", "-").lower()


def check(root: Path, fix: bool) -> list[str]:
    declared: dict[str, list[Declaration]] = defaultdict(list)
    for declaration in public_declarations(root / "src"):
        declared[declaration.name].append(declaration)
    problems: list[str] = []
    documented: set[str] = set()
    index = ["| Page | Names |", "|---|---|"]

    def keep(page: Path, text: str) -> None:
        if fix:
            page.write_text(text, encoding="utf-8")
        elif text != page.read_text(encoding="utf-8"):
            problems.append(f"{page.name} differs from the headers; run scripts/reference.py --fix")

    folder = root / "docs/reference"
    for page in sorted(set(folder.glob("*.md")) - {folder / "README.md"}):
        text = page.read_text(encoding="utf-8")
        links = []
        for entry in ENTRY.finditer(text):
            names = re.findall(r"`(.*?)`", entry[2])
            problems += [f"{page.name}: {name} is no public name" for name in names if name not in declared]
            problems += [f"{page.name}: {name} has a second entry" for name in names if name in documented]
            if "```cpp" not in entry[3]:
                problems.append(f"{page.name}: {entry[2]} has no example")
            documented.update(names)
            links += [f"[`{name}`]({page.name}#{anchor(entry[2])})" for name in names]
            if lines := signatures([one for name in names for one in declared.get(name, [])]):
                try:
                    text = text.replace(entry[0], with_generated(entry[0], "signatures", lines))
                except ValueError as error:
                    problems.append(f"{page.name}: {entry[2]}: {error}")
        keep(page, text)
        index.append(f"| [{text.splitlines()[0].lstrip('# ')}]({page.name}) | {', '.join(links)} |")
    problems += [
        f"{name}, of {places[0].header.relative_to(root)}, has no entry in docs/reference"
        for name, places in declared.items()
        if name not in documented
    ]
    keep(folder / "README.md", with_generated((folder / "README.md").read_text(encoding="utf-8"), "index", index))
    return problems


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fix", action="store_true", help="rewrite the signatures and the index")
    problems = check(ROOT, parser.parse_args().fix)
    for problem in problems:
        print(problem, file=sys.stderr)
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
