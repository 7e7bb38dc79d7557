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
        ('""', "good"), (" · ", "faint"), ("Do", "blue-unit"), ("▄▄", "title"),
        (" ── ── ── ── ── ── ── ── ── ✶ ", "tracer"), ("▄▄", "title"), ("IK", "red-unit"),
        (" · ", "faint"), ("♣ ", "good"), (" ·", "faint"),
    ],
    [
        ("· ", "faint"), ("♣ ", "good"), (" · · ", "faint"), ("Wy", "blue-unit"), ("∴.", "dim"),
        (" · · · · ", "faint"), ("◇ ◇ ", "title"), (" · · · ", "faint"), ("× ", "red"),
        (" · · ", "faint"), ("B?", "red"), (" · ", "faint"), ("~~≈~~", "blue"),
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
