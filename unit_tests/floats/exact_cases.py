#!/usr/bin/env python3
"""Writes seeded sums that are hard to round, with their results by Python's fractions, as C++ initialisers.

A case is {width of its floats, bits of the sum as a double, as a float, {bits of its items}}.
"""

import random
import struct
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path


@dataclass(frozen=True)
class Format:
    width: int
    fraction: int

    @property
    def sign(self) -> int:
        return 1 << self.width - 1

    @property
    def infinity(self) -> int:
        return self.sign - (1 << self.fraction)

    @property
    def nan(self) -> int:
        return self.infinity | 1 << self.fraction - 1

    @property
    def fields(self) -> int:
        return self.infinity >> self.fraction

    def number(self, bits: int) -> float:
        value: float = struct.unpack("<d" if self.width == 64 else "<f", bits.to_bytes(self.width // 8, "little"))[0]
        return value

    def value(self, bits: int) -> Fraction:
        """An infinity counts as the power of two after the greatest number, as IEEE 754 rounds."""
        return Fraction(2) ** (self.fields // 2 + 1) if bits == self.infinity else Fraction(self.number(bits))

    def nearest(self, exact: Fraction) -> int:
        """By bisection over the bits, which rise with the numbers."""
        low, high = 0, self.infinity
        while high - low > 1:
            middle = (low + high) // 2
            low, high = (middle, high) if self.value(middle) <= abs(exact) else (low, middle)
        best = min((low, high), key=lambda bits: (abs(self.value(bits) - abs(exact)), bits % 2))
        return best | (self.sign if exact < 0 else 0)


DOUBLE, FLOAT = Format(64, 52), Format(32, 23)


def sum_of(form: Format, items: list[int], result: Format) -> int:
    specials = {bits for bits in items if bits & form.infinity == form.infinity}
    if not specials:
        return result.nearest(sum((Fraction(form.number(bits)) for bits in items), Fraction()))
    if specials in ({form.infinity}, {form.infinity | form.sign}):
        return result.infinity | (0 if form.infinity in specials else result.sign)
    return result.nan


def cases(form: Format) -> Iterator[list[int]]:
    draw = random.Random(form.width)  # noqa: S311
    most, sign = form.infinity - 1, form.sign

    def near(field: int, spread: int = 0, bits: int = form.fraction) -> int:
        own = min(max(field - draw.randint(0, spread), 0), form.fields - 1)
        return draw.getrandbits(1) * sign | own << form.fraction | draw.getrandbits(bits) << form.fraction - bits

    half_step = form.fields - 2 - form.fraction << form.fraction
    yield from ([], [sign], [sign, sign], [1, sign | 1], [1, 1, 1], [1 << form.fraction, sign | 1], [sign | 1])
    yield from ([most, most, sign | most], [most, most], [most] * 9 + [sign | most] * 9 + [1])
    yield from ([most, half_step], [most, half_step, sign | 1], [sign | most, sign | half_step, 1])
    yield from ([form.infinity, sign | most], [sign | form.infinity] * 2, [form.infinity, sign | form.infinity])
    yield from ([sign | form.nan + 5, 1], [form.infinity + 1, form.infinity])
    middle = form.fields // 2
    for _ in range(12):
        for top in (form.fraction + 3, middle - 126 + 40, middle + 20, middle + 127, form.fields - 1):
            # Ties at the last bit of either result, alone and with a far smaller number to break them.
            for digits in sorted({FLOAT.fraction, form.fraction}):
                tie = [near(top, 0, digits), near(top - digits - 1, 0, 0)]
                yield tie + [near(top - digits - 2, draw.choice([3, 70, 3000]), 2) for _ in range(draw.randint(0, 2))]
            items = [near(top, draw.choice([1, 30, 120, 3000])) for _ in range(draw.randint(1, 9))]
            yield items + [bits ^ sign ^ draw.getrandbits(1) for bits in items if draw.random() < 0.8]


def line(form: Format, items: list[int]) -> str:
    listed = ", ".join(f"{bits:#x}" for bits in items)
    return f"{{{form.width}, {sum_of(form, items, DOUBLE):#x}, {sum_of(form, items, FLOAT):#x}, {{{listed}}}}},\n"


if __name__ == "__main__":
    Path(sys.argv[1]).write_text("".join(line(form, items) for form in (DOUBLE, FLOAT) for items in cases(form)))
