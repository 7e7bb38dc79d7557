"""Printing a benchmark's figures as a Markdown table, a row at a time."""


def print_heading(names):
    print_row(names)
    print("|" + "---|" * len(names))


def print_row(cells, missed=False):
    line = "| " + " | ".join(str(cell) for cell in cells) + " |"
    if missed:
        line += " MISSED"
    print(line, flush=True)
