"""Reads a PDF back: its words and its shapes, each with its place in millimetres."""

import re
from dataclasses import dataclass

from pypdf import PdfReader

MM = 72 / 25.4


@dataclass
class Shape:
    x: float
    y: float
    width: float
    height: float
    curved: bool
    filled: bool


def _placed(x, y, m):
    return (x * m[0] + y * m[2] + m[4]) / MM, (x * m[1] + y * m[3] + m[5]) / MM


class Page:
    def __init__(self, page):
        self.size = tuple(round(side / MM) for side in (page.mediabox.width, page.mediabox.height))
        self.words, self.shapes, self._path = [], [], []
        text = page.extract_text(visitor_text=self._text, visitor_operand_before=self._draw)
        self.text = " ".join(text.split())

    def _text(self, text, matrix, text_matrix, font, size):
        if text.strip():
            self.words.append((text.strip(), *_placed(text_matrix[4], text_matrix[5], matrix)))

    def _draw(self, operator, operands, matrix, text_matrix):
        if operator in (b"m", b"l", b"c"):
            self._path.append((*_placed(*map(float, operands[-2:]), matrix), operator == b"c"))
        elif operator in (b"S", b"f", b"B", b"f*", b"B*", b"n") and self._path:
            xs, ys, curves = zip(*self._path, strict=True)
            middle = (max(xs) + min(xs)) / 2, (max(ys) + min(ys)) / 2
            size = max(xs) - min(xs), max(ys) - min(ys)
            self.shapes.append(Shape(*middle, *size, any(curves), operator != b"S"))
            self._path = []


def pages_of(path):
    return [Page(page) for page in PdfReader(path).pages]


def shapes_by_hole(page, label, holes):
    """The shapes drawn in each hole's cell, in the row with this label."""
    (row,) = (y for text, _, y in page.words if text == label)
    (head,) = (y for text, _, y in page.words if text == "Hole")
    columns = {text: x for text, x, y in page.words if abs(y - head) < 1}
    half = (columns["2"] - columns["1"]) / 2
    small = [s for s in page.shapes if 0.5 < s.width < 8 and s.height < 8 and -2 < s.y - row < 8]
    return [[s for s in small if abs(s.x - columns[str(n)] - 1.5) < half] for n in holes]


def edges_of(path):
    """An SVG path as short straight lines."""
    for loop in path.split("z")[:-1]:
        points = []
        for command, numbers in re.findall(r"([Mlq])([^Mlq]+)", loop):
            values = [int(n) for n in re.findall(r"-?\d+", numbers)]
            steps = [complex(*values[i : i + 2]) for i in range(0, len(values), 2)]
            start = points[-1] if points else 0
            for t in (0.25, 0.5, 0.75) if command == "q" else ():
                points.append(start + 2 * (1 - t) * t * steps[0] + t**2 * steps[1])
            points.append(start + steps[-1])
        yield from zip(points, [*points[1:], points[0]], strict=True)


def inside(point, edges):
    crossings = [
        a.real + (point.imag - a.imag) / (b - a).imag * (b - a).real
        for a, b in edges
        if (a.imag > point.imag) != (b.imag > point.imag)
    ]
    return sum(x > point.real for x in crossings) % 2 == 1
