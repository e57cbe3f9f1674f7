"""The public declarations of the headers, as far as the reference needs them.

It relies on the layout that clang-format gives: a declaration at namespace scope starts in the first column.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

PUBLIC_NAMESPACES = {"teamprim", "calls", "sparse"}
SCOPES = {"tile": "tile", "team": "team, lanes", "view": "view", "sparse": "view"}
# Up to the semicolon or the brace that opens a body.
STATEMENT = re.compile(r"^(?:#.*|//.*|\}.*|namespace .*\{|\S(?:[^;{]|\{\})*[;{].*)", re.MULTILINE)
NAMED = (
    re.compile(r"(?:struct|class|enum class|enum|using) (?!namespace)(?:alignas\(.*?\) )?(\w+)(?![\w:<(]|\s*;)"),
    re.compile(r"using [\w:]+::(\w+);"),
    re.compile(r"inline constexpr [\w:<>]+ (\w+) ="),
    re.compile(r"(?!struct|class|using|inline constexpr|static_assert)[^(]*?\b(\w+)\((.*)\)", re.DOTALL),
)


@dataclass(frozen=True)
class Declaration:
    name: str
    header: Path
    scope: str  # empty outside the folders of the scopes
    forms: tuple[str, ...]  # how a function is called; none for a type or a constant


def split_at_commas(text: str) -> list[str]:
    parts, depth = [""], 0
    for letter in text:
        depth += (letter in "<({") - (letter in ">)}")
        if letter == "," and depth == 0:
            parts.append("")
        else:
            parts[-1] += letter
    return [part.strip() for part in parts if part.strip()]


def without_template(text: str) -> str:
    if not text.startswith("template <"):
        return text
    depth = 0
    for at, letter in enumerate(text):
        depth += (letter == "<") - (letter == ">")
        if letter == ">" and depth == 0:
            return text[at + 1 :].lstrip()
    return text


def form_of(name: str, parameters: str) -> str:
    """A pack of Into is an optional into(). Any other is one optional argument, unless its name is a plural."""
    text, closing = "", ""
    for parameter in split_at_commas(parameters):
        declared, _, default = parameter.replace("/*", "").replace("*/", "").partition(" = ")
        word = re.findall(r"\w+", re.sub(r"\[\w*\]$", "", declared))[-1]
        if "Into&..." in declared:
            word = f"into({word})"
        elif "..." in declared and word.endswith("s"):
            word += "..."
        optional = bool(default) or ("..." in declared and not word.endswith("..."))
        text += "[" * optional + ", " * bool(text) + word
        closing += "]" * optional
    return f"{name}({text}{closing})"


def spelled_forms(name: str, text: str) -> list[str]:
    """The calls at the starts of a header's `///` lines, which spell out what its overloads take."""
    call = rf"{name}(?:<[\w.]+>)?\((?:[^()]|\([^()]*\))*\)"
    return [" ".join(form.replace("///", "").split()) for form in re.findall(rf"^/// ({call})", text, re.MULTILINE)]


def declarations_in(header: Path, scope: str) -> Iterator[Declaration]:
    namespaces: list[list[str]] = []
    source = header.read_text(encoding="utf-8")
    for statement in STATEMENT.finditer(source):
        text = " ".join(statement[0].split())
        if macro := re.match(r"#define (TEAMPRIM_(?!DETAIL_)\w+)", text):
            yield Declaration(macro[1], header, "", ())
        elif opened := re.match(r"namespace ([\w:]*) ?\{", text):
            namespaces.append(opened[1].split("::"))
        elif text.startswith("} // namespace"):
            namespaces.pop()
        elif namespaces and text[0] not in "#/}" and all(set(path) <= PUBLIC_NAMESPACES for path in namespaces):
            found = next(filter(None, (pattern.match(without_template(text)) for pattern in NAMED)), None)
            if not found:
                continue
            name = "sparse::" * any("sparse" in path for path in namespaces) + found[1]
            template = re.match(r"template <(?:class|int)(\.\.\.)? (\w+)[,>]", text)
            is_call = found.lastindex == 2
            # A first template parameter that no argument tells has to be written.
            written = template and is_call and not re.search(rf"\b{template[2]}\b", found[2])
            head = f"{found[1]}<{template[2]}{template[1] or ''}>" if template and written else found[1]
            forms = (spelled_forms(found[1], source) or [form_of(head, found[2])]) if is_call else []
            yield Declaration(name, header, scope, tuple(forms))


def public_declarations(include: Path) -> list[Declaration]:
    """All of them, with those of the tile scope first and those of the view scope last."""
    order = ["", *SCOPES.values()]
    found = [
        declaration
        for header in sorted((include / "teamprim").rglob("*.hpp"))
        for declaration in declarations_in(header, SCOPES.get(header.parent.name, ""))
    ]
    return sorted(found, key=lambda declaration: order.index(declaration.scope))
