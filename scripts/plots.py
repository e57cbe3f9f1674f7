"""A strip plot of ratios, as SVG: a row for each family, and a dot for each job on a logarithmic axis."""

import math
from pathlib import Path

STYLE = {
    "font.size": 10,
    # Text stays text, and the same figures give the same file.
    "svg.fonttype": "none",
    "svg.hashsalt": "teamprim",
}
GOLDEN = (math.sqrt(5) - 1) / 2


def save_ratio_plot(families: dict[str, list[float]], file: Path) -> None:
    # Imported here, so that the tables and their tests need only the standard library.
    import matplotlib.style
    from matplotlib.figure import Figure

    with matplotlib.style.context(STYLE, after_reset=True):
        figure = Figure(figsize=(8, 1 + 0.4 * len(families)), layout="constrained")
        axes = figure.add_subplot()
        axes.axvline(1, color="#222", linewidth=1)
        for row, ratios in enumerate(families.values()):
            heights = [row + 0.6 * (number * GOLDEN % 1 - 0.5) for number in range(len(ratios))]
            axes.plot(ratios, heights, ".", markersize=3, color="#0072b2", gid=f"family_{row}")
        powers = [math.log2(ratio) for ratios in families.values() for ratio in ratios]
        ticks = range(min(-1, math.floor(min(powers))), max(1, math.ceil(max(powers))) + 1)
        axes.set_xscale("log", base=2)
        axes.set_xticks([2.0**tick for tick in ticks], [f"{2**n}" if n >= 0 else f"1/{2**-n}" for n in ticks])
        axes.set_yticks(range(len(families)), list(families))
        axes.invert_yaxis()
        axes.grid(axis="x", color="#ddd")
        axes.set_xlabel("the peer's time over ours")
        figure.savefig(file, metadata={"Date": None, "Creator": None})
