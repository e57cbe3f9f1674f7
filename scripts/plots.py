"""Small multiples of a ratio over the number of items, as SVG. Both axes are logarithmic."""

import math
from html import escape

# (log2 of the number of items, ratio)
Series = list[tuple[float, float]]

COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7")
COLUMNS, WIDTH, HEIGHT = 3, 310, 230
LEFT, RIGHT, TOP, BOTTOM = 45, 15, 45, 35


def text(x: float, y: float, words: str, anchor: str = "start", colour: str = "#222") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}" fill="{colour}">{escape(words)}</text>'


def panel(title: str, series: dict[str, Series]) -> list[str]:
    points = [point for one in series.values() for point in one]
    first, last = math.floor(min(x for x, _ in points)), math.floor(max(x for x, _ in points)) + 1
    low = min(-1, math.floor(min(math.log2(ratio) for _, ratio in points)))
    high = max(1, math.ceil(max(math.log2(ratio) for _, ratio in points)))

    def across(x: float) -> float:
        return LEFT + (x - first) / (last - first) * (WIDTH - LEFT - RIGHT)

    def up(power: float) -> float:
        return TOP + (high - power) / (high - low) * (HEIGHT - TOP - BOTTOM)

    parts = [text(LEFT, 18, f"{title}: ratio to the peer"), text(WIDTH - RIGHT, HEIGHT - 4, "log2 of items", "end")]
    for power in range(low, high + 1):
        stroke = "#222" if power == 0 else "#ddd"
        parts.append(f'<path d="M{LEFT} {up(power):.0f}H{WIDTH - RIGHT}" stroke="{stroke}"/>')
        parts.append(text(LEFT - 5, up(power) + 4, f"{2**power}" if power >= 0 else f"1/{2**-power}", "end"))
    parts += [text(across(x), HEIGHT - BOTTOM + 15, str(x), "middle") for x in range(first, last, 2)]
    for number, (label, one) in enumerate(series.items()):
        colour = COLOURS[number % len(COLOURS)]
        path = " ".join(f"{across(x):.0f},{up(math.log2(ratio)):.0f}" for x, ratio in sorted(one))
        parts.append(f'<polyline points="{path}" fill="none" stroke="{colour}" stroke-width="2"/>')
        parts.append(text(LEFT + 60 * number, 35, label, colour=colour))
    return parts


def ratio_plot(panels: dict[str, dict[str, Series]]) -> str:
    size = f'width="{COLUMNS * WIDTH}" height="{math.ceil(len(panels) / COLUMNS) * HEIGHT}"'
    parts = [f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif" font-size="12">']
    parts.append(f'<rect {size} fill="white"/>')
    for number, (title, series) in enumerate(panels.items()):
        row, column = divmod(number, COLUMNS)
        parts += [f'<g transform="translate({column * WIDTH} {row * HEIGHT})">', *panel(title, series), "</g>"]
    return "\n".join([*parts, "</svg>\n"])
