#!/usr/bin/env python3
"""Turns the benchmarks' JSON into the tables and plots of docs/performance.md.

A machine's part of the page lies between two lines `<!-- MACHINE figures -->`. The rest of the page stays.
"""

import argparse
import json
import math
import sys
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from plots import Series, save_ratio_plot

GROUPS = {
    "tile": "Tiles",
    "team": "Teams and lanes",
    "lanes": "Teams and lanes",
    "rows": "Teams and lanes",
    "view": "Views",
    "md": "Molecular dynamics",
    "particles": "Particle data",
    "sums": "Repeatable and exact sums",
    "sparse": "Sparse matrices",
}


@dataclass
class Row:
    case: str
    comparison: str
    ours: str
    rate: float
    share: float
    peer: str
    peer_rate: float
    target: float

    @property
    def ratio(self) -> float:
        return self.rate / self.peer_rate


@dataclass
class Run:
    machine: str
    compiler: str
    unit: str
    copy_rate: float
    rows: list[Row]

    @staticmethod
    def read(file: Path) -> "Run":
        try:
            fields = json.loads(file.read_text(encoding="utf-8"))
            return Run(**{**fields, "rows": [Row(**row) for row in fields["rows"]]})
        except (ValueError, KeyError, TypeError) as error:
            raise ValueError(f"{file} is not what a benchmark's --json writes: {error!r}") from error


def figure(value: float) -> str:
    return f"{value:.0f}" if value >= 100 else f"{value:.1f}" if value >= 10 else f"{value:.2f}"


def line(cells: list[str]) -> str:
    return "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |"


def table(rows: list[Row], newer: dict[tuple[str, str], Row]) -> list[str]:
    extra = any((row.case, row.comparison) in newer for row in rows)
    head = ["Case", "Rate", "Share of a copy", "Peer", "Its rate", "Ratio", "Target"] + ["Ratio, newer CUB"] * extra
    lines = [line(head), "|---|--:|--:|---|--:|--:|--:|" + "--:|" * extra]
    for row in rows:
        ratio = f"**{row.ratio:.3f}**" if row.ratio < row.target else figure(row.ratio)
        target = f"{row.target:g}" if row.target else ""
        own_data = row.case.startswith(("md/", "particles/", "sums/"))  # whose bytes the harness does not know
        share = "" if own_data else f"{row.share:.0%}"
        cells = [f"`{row.case}`", figure(row.rate), share, f"`{row.peer}`", figure(row.peer_rate)]
        again = newer.get((row.case, row.comparison))
        lines.append(line([*cells, ratio, target] + [figure(again.ratio) if again else ""] * extra))
    return lines


def sweeps(rows: list[Row]) -> dict[str, Series]:
    series: dict[str, Series] = defaultdict(list)
    for row in rows:
        if row.case.startswith("sweep/"):
            _, name, items = row.case.split("/")
            series[name].append((math.log2(int(items)), row.ratio))
    return series


def sweep_section(title: str, series: dict[str, Series], picture: Path) -> list[str]:
    if not series:
        return []
    panels: dict[str, dict[str, Series]] = defaultdict(dict)
    for name, points in series.items():
        panel, _, label = name.rpartition("_")
        panels[panel.replace("sort_", "sort ")][label] = points
    save_ratio_plot(panels, picture)
    return [f"### {title}", "", f"![Ratio to the peer over the number of items]({picture.name})", ""]


def section(machine: str, run: Run, newer: Run | None, folder: Path) -> str:
    judged = [row for row in run.rows if row.target]
    met = sum(row.ratio >= row.target for row in judged)
    lines = [
        f"{run.machine}; {run.compiler}.",
        f"Rates are in {run.unit}; a plain copy of 32-bit items runs at {figure(run.copy_rate)}. "
        f"{met} of {len(judged)} targets are met.",
    ]
    again = {(row.case, row.comparison): row for row in newer.rows if row.peer.startswith("CUB/")} if newer else {}
    lines += [f"The newer CUB comes from a run of its own: {newer.machine}.", ""] if newer else [""]
    for title in dict.fromkeys(GROUPS.values()):
        rows = [row for row in run.rows if GROUPS.get(row.case.split("/")[0]) == title]
        if rows:
            lines += [f"### {title}", "", *table(rows, again), ""]
    lines += sweep_section("All sizes", sweeps(run.rows), folder / f"sweep-{machine}.svg")
    if newer:
        lines += sweep_section("All sizes, against the newer CUB", sweeps(newer.rows), folder / "sweep-newer-cub.svg")
    return "\n".join(lines)


def replace_section(page: Path, machine: str, text: str) -> None:
    mark = f"<!-- {machine} figures -->\n"
    parts = page.read_text(encoding="utf-8").split(mark)
    if len(parts) != 3:
        raise ValueError(f"{page} needs two lines {mark.strip()}")
    draft = page.with_suffix(".new")
    draft.write_text(mark.join([parts[0], text + "\n", parts[2]]), encoding="utf-8")
    draft.replace(page)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    for option in ("--gpu", "--newer-cub", "--host"):
        parser.add_argument(option, type=Path, metavar="JSON")
    parser.add_argument("--page", type=Path, default=Path(__file__).resolve().parents[1] / "docs/performance.md")
    given = parser.parse_args()
    if not (given.gpu or given.host) or (given.newer_cub and not given.gpu):
        parser.error("give --gpu or --host; --newer-cub goes with --gpu")
    try:
        gpu, newer, host = (Run.read(file) if file else None for file in (given.gpu, given.newer_cub, given.host))
        if gpu:
            replace_section(given.page, "gpu", section("gpu", gpu, newer, given.page.parent))
        if host:
            replace_section(given.page, "host", section("host", host, None, given.page.parent))
    except (ImportError, OSError, ValueError) as error:
        print(f"report.py: {error}", file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
