"""The title, over a firefight."""

from skirmish.tui.kit.text import Row, Span, centered, row

_TITLE = """
▄████▄ ██  ██ ██ █████▄ ██▄   ▄██ ██ ▄████▄ ██  ██
██▄▄   ██▄█▀  ██ ██  ██ ███▄ ▄███ ██ ██▄▄   ██▄▄██
 ▀▀▀██ ██▀█▄  ██ █████  ██ ▀█▀ ██ ██  ▀▀▀██ ██▀▀██
▀████▀ ██  ██ ██ ██  ██ ██     ██ ██ ▀████▀ ██  ██
""".strip("\n").split("\n")

_FIREFIGHT = [
    [
        ('""', "leaf"), (" · ", "open"), ("Do", "blue-unit"), ("▄▄", "wood"),
        (" ── ── ── ── ── ── ── ── ── ✶ ", "tracer"), ("▄▄", "wood"), ("IK", "red-unit"),
        (" · ", "open"), ("♣ ", "tree"), (" ·", "open"),
    ],
    [
        ("· ", "open"), ("♣ ", "tree"), (" · · ", "open"), ("Wy", "blue-unit"), ("∴.", "stone"),
        (" · · · · ", "open"), ("◇ ◇ ", "marked"), (" · · · ", "open"), ("× ", "red"),
        (" · · ", "open"), ("B?", "red"), (" · ", "open"), ("~~≈~~", "water"),
    ],
]  # fmt: skip


def banner(width: int, height: int) -> list[Row]:
    rows = [row(Span(line, "title")) for line in _TITLE]
    rows.append(())
    for line in _FIREFIGHT:
        rows.append(tuple(Span(text, role) for text, role in line))
    rows += [(), row(Span("Lead a small squad through a firefight.", "dim")), ()]
    blank_rows: list[Row] = [()] * (height - len(rows))
    return blank_rows + [centered(each, width) for each in rows]
