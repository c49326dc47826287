"""The rule trees as pictures, each of the size and type that a phone can show without zooming."""

import io
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

from core.rules.tree import Node, RuleBase

FONT = Path(__file__).with_name("fonts") / "DejaVuSans.ttf"  # Pillow's own font lacks Vietnamese
BOXES_A_PAGE = 8
WIDTH, MARGIN, INDENT, PADDING, GAP = 800, 20, 56, 12, 30
DEEPEST_INDENT = 5
NAME_SIZE, CASE_SIZE, LINE = 28, 26, 35
CASE_LINES = 2
EXCEPT, FALSE, INK, FAINT = "#c2410c", "#475569", "#0f172a", "#94a3b8"
SEED, TAUGHT, FOCUS = "#f1f5f9", "#dcfce7", "#fef08a"


class Box(NamedTuple):
    node: Node
    case: str
    colour: str


class Legend(NamedTuple):
    title: str
    except_edge: str
    false_edge: str
    taught: str


def pages_of(base: RuleBase, taught: Mapping[str, str], around: str | None = None) -> list[list[Box]]:
    """The whole tree, or the part around one rule. `taught` gives the cases of the taught rules, by name."""
    if around:
        focus = base.nodes[around]
        siblings = focus.parent.exceptions if focus.parent else [focus]
        near = siblings[max(0, focus.position - 2) : focus.position + 2]
        trees = [
            [*focus.lineage()[:-1], *(each for node in near for each in (node if node is focus else [node]))]
        ]
    else:
        trees = [list(node) for node in base.nodes.values() if node.parent is None]

    def box(node: Node) -> Box:
        name = node.rule.name
        colour = FOCUS if name == around else TAUGHT if name in taught else SEED
        return Box(node, taught.get(name, node.rule.case), colour)

    # A page that starts in mid-tree repeats the rules that it hangs from.
    return [
        [box(node) for node in (*tree[start].lineage()[:-1], *tree[start : start + BOXES_A_PAGE])]
        for tree in trees
        for start in range(0, len(tree), BOXES_A_PAGE)
    ]


def draw(boxes: Sequence[Box], legend: Legend) -> bytes:
    """A PNG. Each rule is joined to the one that it hangs from; dots stand for rules that are left out."""
    image = Image.new(
        "RGB", (WIDTH, (len(boxes) + 2) * (GAP + 2 * PADDING + (CASE_LINES + 1) * LINE)), "white"
    )
    pen = ImageDraw.Draw(image)
    top = _draw_legend(pen, legend)
    bottoms: dict[Node | None, int] = {}
    last_child: dict[Node | None, Node] = {}
    for node, case, colour in boxes:
        left = MARGIN + INDENT * min(node.layer, DEEPEST_INDENT)
        room = WIDTH - MARGIN - left - 2 * PADDING
        rows = _wrapped(case, room, CASE_SIZE, CASE_LINES)
        bottom = top + 2 * PADDING + LINE * (1 + len(rows))
        if elder := last_child.get(node.parent):
            _draw_false_edge(pen, left + 16, bottoms[elder], top, skips=node.position > elder.position + 1)
        elif node.parent:
            _draw_except_edge(pen, left, bottoms[node.parent], top, skips=node.position > 0)
        pen.rounded_rectangle((left, top, WIDTH - MARGIN, bottom), 10, colour, FAINT, 2)
        name = "".join(_wrapped(node.rule.name, room, NAME_SIZE, 1))
        pen.text((left + PADDING, top + PADDING), name, INK, _font(NAME_SIZE), stroke_width=0.5)
        for number, row in enumerate(rows, 1):
            pen.text((left + PADDING, top + PADDING + number * LINE), row, INK, _font(CASE_SIZE))
        bottoms[node], last_child[node.parent], top = bottom, node, bottom + GAP
    png = io.BytesIO()
    image.crop((0, 0, WIDTH, top)).save(png, "PNG")
    return png.getvalue()


def _draw_legend(pen: ImageDraw.ImageDraw, legend: Legend) -> int:
    """Returns where the boxes may start."""
    pen.text((MARGIN, MARGIN), legend.title, INK, _font(NAME_SIZE), stroke_width=0.5)
    left, top = float(MARGIN), MARGIN + LINE + PADDING
    keys = (
        ("━▶", legend.except_edge, EXCEPT),
        ("━▶", legend.false_edge, FALSE),
        ("■", legend.taught, "#22c55e"),
    )
    for sign, name, colour in keys:
        pen.text((left, top), f"{sign} {name}", colour, _font(CASE_SIZE - 2))
        left += pen.textlength(f"{sign} {name}    ", _font(CASE_SIZE - 2))
    return top + LINE + GAP


def _draw_except_edge(pen: ImageDraw.ImageDraw, left: int, start: int, top: int, *, skips: bool) -> None:
    x, y = left - INDENT + 38, top + PADDING + LINE // 2
    _draw_stem(pen, x, start, y + 2, EXCEPT, skips=skips)
    pen.line((x, y, left - 8, y), EXCEPT, 4)
    pen.polygon((left, y, left - 12, y - 9, left - 12, y + 9), EXCEPT)


def _draw_false_edge(pen: ImageDraw.ImageDraw, x: int, start: int, top: int, *, skips: bool) -> None:
    _draw_stem(pen, x, start, top - 8, FALSE, skips=skips)
    pen.polygon((x, top, x - 9, top - 12, x + 9, top - 12), FALSE)


def _draw_stem(pen: ImageDraw.ImageDraw, x: int, start: int, end: int, colour: str, *, skips: bool) -> None:
    for y in range(start, end, 10):
        pen.line((x, y, x, min(end, y + (3 if skips else 10))), colour, 4)


def _wrapped(text: str, room: int, size: int, most: int) -> list[str]:
    rows: list[str] = []
    for row in _rows(" ".join(text.split()), room - size, _font(size)):
        if len(rows) == most:
            return [*rows[:-1], rows[-1] + "…"]
        rows.append(row)
    return rows


def _rows(text: str, room: int, font: ImageFont.FreeTypeFont) -> Iterator[str]:
    while text:
        fits = next((n for n in range(1, len(text)) if font.getlength(text[: n + 1]) > room), len(text))
        cut = fits if fits == len(text) else text.rfind(" ", 0, fits + 1) + 1 or fits
        yield text[:cut].rstrip()
        text = text[cut:]


@cache
def _font(size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(FONT, size)
