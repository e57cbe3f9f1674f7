"""Small multiples of a ratio over the number of items, as SVG. Both axes are logarithmic."""

import math
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from matplotlib.axes import Axes

# (log2 of the number of items, ratio)
Series = list[tuple[float, float]]

COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7")
COLUMNS = 3
PANEL_INCHES = (3.6, 2.6)
STYLE = {
    "font.size": 9,
    "legend.frameon": False,
    "legend.borderaxespad": 0,
    "legend.columnspacing": 0.8,
    "legend.handlelength": 1,
    "legend.handletextpad": 0.4,
    # Text stays text, and the same figures give the same file.
    "svg.fonttype": "none",
    "svg.hashsalt": "teamprim",
}


def draw_panel(axes: "Axes", title: str, series: dict[str, Series]) -> None:
    axes.set_prop_cycle(color=COLOURS)
    axes.axhline(1, color="#222", linewidth=1)
    for label, points in series.items():
        sizes, ratios = zip(*sorted(points), strict=True)
        axes.plot(sizes, ratios, label=label, marker=".", markersize=3, gid=f"{title}_{label}".replace(" ", "_"))

    powers = [math.log2(ratio) for points in series.values() for _, ratio in points]
    ticks = range(min(-1, math.floor(min(powers))), max(1, math.ceil(max(powers))) + 1)
    axes.set_yscale("log", base=2)
    axes.set_ylim(2.0 ** ticks[0], 2.0 ** ticks[-1])
    axes.set_yticks([2.0**tick for tick in ticks], [f"{2**tick}" if tick >= 0 else f"1/{2**-tick}" for tick in ticks])
    axes.grid(axis="y", color="#ddd")
    axes.locator_params(axis="x", integer=True)
    axes.set_xlabel("log2 of items")
    axes.set_title(f"{title}: ratio to the peer", loc="left", pad=20)
    axes.legend(loc="lower left", bbox_to_anchor=(0, 1), ncol=len(series))


def save_ratio_plot(panels: dict[str, dict[str, Series]], file: Path) -> None:
    # Imported here, so that the tables and their tests need only the standard library.
    import matplotlib.style
    from matplotlib.figure import Figure

    rows = math.ceil(len(panels) / COLUMNS)
    with matplotlib.style.context(STYLE, after_reset=True):
        figure = Figure(figsize=(COLUMNS * PANEL_INCHES[0], rows * PANEL_INCHES[1]), layout="constrained")
        for number, (title, series) in enumerate(panels.items(), start=1):
            draw_panel(figure.add_subplot(rows, COLUMNS, number), title, series)
        figure.savefig(file, metadata={"Date": None, "Creator": None})
