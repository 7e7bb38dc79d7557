"""A running app's screen as a picture. Blocks fill their cells exactly, as a terminal's do."""

from functools import cache

from PIL import Image, ImageDraw, ImageFont

WIDTH, HEIGHT = 9, 18
_QUARTERS = {
    "▘": "1000", "▝": "0100", "▖": "0010", "▗": "0001", "▀": "1100", "▐": "0101", "▚": "1001",
    "▞": "0110", "▙": "1011", "▟": "0111", "▛": "1110", "▜": "1101",
}  # fmt: skip
"""Which quarters of its cell each block fills, in reading order."""
_RISING = "▁▂▃▄▅▆▇█"
_WIDENING = "▏▎▍▌▋▊▉"


def screenshot(app):
    picture = Image.new("RGB", (app.size.width * WIDTH, app.size.height * HEIGHT))
    for y, strip in enumerate(app.screen._compositor.render_strips()):
        cells = [(character, segment.style) for segment in strip for character in segment.text]
        for x, (character, style) in enumerate(cells):
            picture.paste(_cell(character, style), (x * WIDTH, y * HEIGHT))
    return picture


@cache
def _cell(character, style):
    cell = Image.new("RGB", (WIDTH, HEIGHT), tuple(style.bgcolor.get_truecolor()))
    ink = tuple(style.color.get_truecolor()) if style.color else "white"
    boxes = _boxes(character)
    if not boxes:
        font = ImageFont.truetype(f"DejaVuSansMono{'-Bold' if style.bold else ''}.ttf", 15)
        ImageDraw.Draw(cell).text((0, 0), character, ink, font)
    if style.underline:
        boxes.append((0, HEIGHT - 1, WIDTH, HEIGHT))
    for box in boxes:
        cell.paste(ink, box)
    return cell


def _boxes(character):
    """The rectangles that make up a block character; none for any other."""
    if character in _RISING:
        return [(0, HEIGHT - HEIGHT * (_RISING.index(character) + 1) // 8, WIDTH, HEIGHT)]
    if character in _WIDENING:
        return [(0, 0, WIDTH * (_WIDENING.index(character) + 1) // 8, HEIGHT)]
    if character == "▕":
        return [(WIDTH - 1, 0, WIDTH, HEIGHT)]
    x, y = WIDTH // 2, HEIGHT // 2
    quarters = (0, 0, x, y), (x, 0, WIDTH, y), (0, y, x, HEIGHT), (x, y, WIDTH, HEIGHT)
    filled = _QUARTERS.get(character, "0000")
    return [box for box, bit in zip(quarters, filled, strict=True) if bit == "1"]
