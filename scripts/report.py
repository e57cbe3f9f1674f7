#!/usr/bin/env python3
"""Saves the benchmarks' JSON as the data files of docs/data, and sums those up in docs/performance.md and
the README.

The part of the page for the file NAME.csv lies between two lines `<!-- NAME -->`. The rest of the page stays.
"""

import argparse
import csv
import json
import re
import sys
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from statistics import geometric_mean

from plots import save_ratio_plot

ROOT = Path(__file__).resolve().parents[1]
# The first that matches a call's name counts.
FAMILIES = {
    "Tiles": "^tile/",
    "Teams and lanes": "^(team|lanes|rows)/",
    "Molecular dynamics steps": "^md/",
    "Sparse matrices": "^sparse/",
    "Exact and repeatable sums": "^sums/|exact",
    "Shortcuts, against longer ways": "^shortcuts/",
    "Segments": "segment",
    "Sorts and top-k": "sort|pairs|top_k",
    "Merges and searches": "merge|bound|find",
    "Runs and keys": "by_key|run_length",
    "Stream compaction": "copy|unique",
    "Histograms and deposits": "histogram|scatter_add",
    "Reductions and scans": "reduce|scan|offsets|difference",
    "Particle data": "",
}
DATA_FILES = ("gpu-grid", "gpu-rows", "newer-cub-rows", "host-grid", "host-rows")

Record = dict[str, str]


@dataclass
class Data:
    machine: str
    records: list[Record]

    @staticmethod
    def from_json(file: Path) -> "Data":
        try:
            run = json.loads(file.read_text(encoding="utf-8"))
            if "jobs" in run:
                records = [{**job, "ratio": job["peer_seconds"] / job["seconds"]} for job in run["jobs"]]
                machine = f"{run['machine']}; seed {run['seed']}"
            else:
                columns = ("ours", "rate", "peer", "peer_rate", "target")
                records = [
                    {"call": row["case"], **{key: row[key] for key in columns}, "ratio": row["rate"] / row["peer_rate"]}
                    for row in run["rows"]
                ]
                machine = f"{run['machine']}; {run['compiler']}; rates in {run['unit']}"
        except (ValueError, KeyError, TypeError) as error:
            raise ValueError(f"{file} is not what a benchmark's --json writes: {error!r}") from error
        if not records:
            raise ValueError(f"{file} has no results")
        return Data(machine, [{key: cell(value) for key, value in record.items()} for record in records])

    @staticmethod
    def from_csv(file: Path) -> "Data":
        machine, *lines = file.read_text(encoding="utf-8").splitlines()
        return Data(machine.removeprefix("# "), list(csv.DictReader(lines)))

    def save(self, file: Path) -> None:
        with file.open("w", encoding="utf-8", newline="") as out:
            out.write(f"# {self.machine}\n")
            writer = csv.DictWriter(out, list(self.records[0]), lineterminator="\n")
            writer.writeheader()
            writer.writerows(self.records)

    def ratios(self) -> dict[str, dict[str, list[float]]]:
        """By family and by call, against each job's strongest peer. Left out are the jobs at the limit of the
        memory, and the comparisons with a copy or with ourselves."""
        jobs: dict[tuple[str, str], list[float]] = defaultdict(list)
        for record in self.records:
            if record.get("at_limit") != "True" and not re.search("teamprim/|^copy/", record["peer"]):
                jobs[record["call"], record.get("job", record.get("ours", ""))].append(float(record["ratio"]))
        families: dict[str, dict[str, list[float]]] = {family: defaultdict(list) for family in FAMILIES}
        for (call, _), ratios in jobs.items():
            family = next(family for family, pattern in FAMILIES.items() if re.search(pattern, call))
            families[family][re.sub(r"/\d+$", "", call)].append(min(ratios))
        return {family: calls for family, calls in families.items() if calls}


def cell(value: object) -> str:
    return f"{value:.4g}" if isinstance(value, float) else str(value)


def figure(value: float) -> str:
    return f"{value:.0f}" if value >= 10 else f"{value:.1f}" if value >= 2 else f"{value:.2f}"


def worst_mean_best(calls: list[list[float]]) -> list[str]:
    mean = geometric_mean(geometric_mean(call) for call in calls)
    return [figure(min(map(min, calls))), figure(mean), figure(max(map(max, calls)))]


def summary(title: str, calls: list[list[float]]) -> str:
    return f"| {title} | {sum(map(len, calls))} | {' | '.join(worst_mean_best(calls))} |"


def headline(saved: dict[str, Data]) -> str:
    """The README's table. A machine's grid counts if it has been run, and else its rows."""
    columns = {}
    for machine, title in (("gpu", "GPU"), ("host", "Host")):
        for kind, jobs in (("grid", "drawn"), ("rows", "chosen")):
            if data := saved.get(f"{machine}-{kind}"):
                columns[f"{title}, {jobs} jobs"] = data.ratios()
                break
    lines = ["", f"| Worst, **mean**, best | {' | '.join(columns)} |", "|---" * (len(columns) + 1) + "|"]
    for family in FAMILIES:
        cells = [
            "{}, **{}**, {}".format(*worst_mean_best(list(families[family].values()))) if family in families else ""
            for families in columns.values()
        ]
        if any(cells):
            lines.append(f"| {family} | {' | '.join(cells)} |")
    return "\n".join([*lines, ""])


def section(name: str, data: Data, folder: Path) -> str:
    families = data.ratios()
    lines = ["", f"[The data]({folder.name}/{name}.csv): {data.machine}.", ""]
    lines += ["| Calls | Jobs | Worst | Mean | Best |", "|---|--:|--:|--:|--:|"]
    lines += [summary(family, list(calls.values())) for family, calls in families.items()]
    lines += [summary("All", [call for calls in families.values() for call in calls.values()]), ""]
    if name.endswith("grid"):
        jobs = {family: [ratio for call in calls.values() for ratio in call] for family, calls in families.items()}
        save_ratio_plot(jobs, folder / f"{name}.svg")
        lines += [f"![Each job's ratio to its peer, by family]({folder.name}/{name}.svg)", ""]
    return "\n".join(lines)


def replace_section(page: Path, name: str, text: str) -> None:
    mark = f"<!-- {name} -->\n"
    parts = page.read_text(encoding="utf-8").split(mark)
    if len(parts) != 3:
        raise ValueError(f"{page} needs two lines {mark.strip()}")
    draft = page.with_suffix(".new")
    draft.write_text(mark.join([parts[0], text + "\n", parts[2]]), encoding="utf-8")
    draft.replace(page)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in DATA_FILES:
        parser.add_argument(f"--{name}", dest=name, type=Path, metavar="JSON")
    parser.add_argument("--page", type=Path, default=ROOT / "docs/performance.md")
    parser.add_argument("--readme", type=Path, default=ROOT / "README.md")
    given = vars(parser.parse_args())
    folder = given["page"].parent / "data"
    try:
        for name, data in {name: Data.from_json(given[name]) for name in DATA_FILES if given[name]}.items():
            data.save(folder / f"{name}.csv")
        saved = {name: Data.from_csv(file) for name in DATA_FILES if (file := folder / f"{name}.csv").exists()}
        for name, data in saved.items():
            replace_section(given["page"], name, section(name, data, folder))
        replace_section(given["readme"], "speed", headline(saved))
    except (ImportError, OSError, ValueError) as error:
        print(f"report.py: {error}", file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
