"""Pillow's transpose methods and flood fill. An array's dtype chooses the image's mode."""
import numpy as np
from PIL import Image, ImageDraw

MODES = {"uint8": "L", "int16": "I;16", "float32": "F"}


def moved(a, method):
    # Cells of 8 bytes have no mode, so each half is moved as an RGBA pixel.
    if a.itemsize == 8:
        halves = np.ascontiguousarray(a).view("u4").reshape(a.shape + (2,))
        return np.stack([moved(halves[..., i], method) for i in (0, 1)], axis=-1).view(a.dtype)[..., 0]
    image = Image.new(MODES.get(a.dtype.name, "RGBA"), a.shape[::-1])
    if a.size:  # frombytes refuses an empty image
        image.frombytes(a.tobytes())
    image = image.transpose(method)
    return np.frombuffer(image.tobytes() if a.size else b"", a.dtype).reshape(image.size[::-1])


def flip_left_right(a):
    return moved(a, Image.Transpose.FLIP_LEFT_RIGHT)


def flip_top_bottom(a):
    return moved(a, Image.Transpose.FLIP_TOP_BOTTOM)


def rotate_90(a):
    return moved(a, Image.Transpose.ROTATE_90)


def rotate_180(a):
    return moved(a, Image.Transpose.ROTATE_180)


def rotate_270(a):
    return moved(a, Image.Transpose.ROTATE_270)


def transpose(a):
    return moved(a, Image.Transpose.TRANSPOSE)


def transverse(a):
    return moved(a, Image.Transpose.TRANSVERSE)


def floodfill(a: "np.typing.NDArray[np.int32]", row, col, colour):
    image = Image.frombytes("I", a.shape[::-1], a.tobytes())
    ImageDraw.floodfill(image, (col, row), colour)
    return np.asarray(image)
