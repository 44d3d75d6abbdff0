"""The pictures' colours. Everything is drawn as indexes into one palette, so no picture has to be converted."""

from functools import cache
from itertools import product

from PIL import Image

Colour = tuple[int, int, int]
NIGHT: Colour = (17, 20, 28)
PANEL: Colour = (31, 36, 49)
RAISED: Colour = (50, 57, 75)
INK: Colour = (242, 238, 228)
MUTED: Colour = (166, 174, 192)
GOLD: Colour = (238, 192, 92)
RED: Colour = (212, 62, 58)
ROSE: Colour = (255, 142, 130)
BLUE: Colour = (108, 182, 255)
GREEN: Colour = (112, 214, 156)

_STEPS = 7  # from one colour to another, at a smoothed edge
_GROUNDS, _INKS = (NIGHT, PANEL, RAISED), (INK, MUTED, GOLD, RED, ROSE, BLUE, GREEN)
_NEIGHBOURS = (*product(_GROUNDS, _INKS), (NIGHT, PANEL), (PANEL, RAISED), (RED, INK), (RED, BLUE), (BLUE, INK))


def _blend(ground: Colour, ink: Colour, step: int) -> Colour:
    red, green, blue = ((a * (_STEPS - step) + b * step) // _STEPS for a, b in zip(ground, ink, strict=True))
    return red, green, blue


_COLOURS = tuple(dict.fromkeys(_blend(*pair, step) for pair in _NEIGHBOURS for step in range(_STEPS + 1)))
PALETTE = bytes(part for colour in _COLOURS for part in colour)


@cache
def index(colour: Colour) -> int:
    """Of the nearest colour in the palette."""
    distances = [sum((a - b) ** 2 for a, b in zip(colour, ours, strict=True)) for ours in _COLOURS]
    return distances.index(min(distances))


def inked(mask: Image.Image, ink: Colour, ground: Colour) -> Image.Image:
    """A shape in one colour on another, as indexes."""
    return Image.frombytes("L", mask.size, mask.tobytes().translate(_shades(ink, ground)))


@cache
def _shades(ink: Colour, ground: Colour) -> bytes:
    steps = [index(_blend(ground, ink, step)) for step in range(_STEPS + 1)]
    return bytes(steps[round(cover * _STEPS / 255)] for cover in range(256))


def indexed(image: Image.Image) -> Image.Image:
    """An RGB image as indexes. This is slow, so it is for small things that are kept."""
    return Image.frombytes("L", image.size, image.quantize(palette=_sample(), dither=Image.Dither.NONE).tobytes())


@cache
def _sample() -> Image.Image:
    sample = Image.new("P", (1, 1))
    sample.putpalette(PALETTE)
    Image.new("RGB", (1, 1)).quantize(palette=sample)  # sets up Pillow's lookup table before threads share it
    return sample
