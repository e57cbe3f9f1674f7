"""MkDocs hooks for what lies outside docs/: the README becomes the first page, and each linked source a page."""

import posixpath
import re
from pathlib import Path
from typing import Any

from mkdocs.structure.files import File, Files

ROOT = Path(__file__).resolve().parents[1]
LINK = re.compile(r"\]\((?!\w+:|#)([^)#]+)")


def place_in_repository(page: str, link: str) -> str:
    folder = "" if page == "index.md" else posixpath.join("docs", posixpath.dirname(page))
    return posixpath.normpath(posixpath.join(folder, link))


def place_on_site(path: str) -> str:
    if path == "README.md":
        return "index.md"
    return path.removeprefix("docs/") if path.startswith("docs/") else f"source/{path}.md"


def on_files(files: Files, config: Any) -> Files:
    files.append(File.generated(config, "index.md", abs_src_path=str(ROOT / "README.md")))
    linked = {
        place_in_repository(page.src_uri, link)
        for page in files.documentation_pages()
        for link in LINK.findall(page.content_string)
    }
    for path in sorted(linked):
        if place_on_site(path).startswith("source/") and (ROOT / path).is_file():
            text = (ROOT / path).read_text(encoding="utf-8")
            language = "cpp" if path.endswith("pp") else "text"
            page = File.generated(config, place_on_site(path), content=f"# `{path}`\n\n`````{language}\n{text}`````\n")
            page.inclusion = type(page.inclusion).NOT_IN_NAV
            files.append(page)
    return files


def on_page_markdown(markdown: str, page: Any, **_: Any) -> str:
    here = page.file.src_uri
    if here.startswith("source/"):
        page.meta["search"] = {"exclude": True}
        return markdown

    def moved(link: re.Match[str]) -> str:
        target = place_on_site(place_in_repository(here, link[1]))
        return "](" + posixpath.relpath(target, posixpath.dirname(here) or ".")

    # Odd parts are code.
    parts = re.split(r"(^```.*?^```)", markdown, flags=re.MULTILINE | re.DOTALL)
    return "".join(part if number % 2 else LINK.sub(moved, part) for number, part in enumerate(parts))
