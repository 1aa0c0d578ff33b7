"""Measures what a picture of the window shows."""

from PIL import ImageChops, ImageOps, ImageStat


def measure_change(before, after):
    edge = min(16, before.height // 8)
    difference = ImageOps.crop(ImageChops.difference(before, after).convert("L"), edge)
    return sum(difference.histogram()[8:]) / (difference.width * difference.height)


def measure_brightness(picture):
    return ImageStat.Stat(picture.convert("L")).mean[0]


def list_colors(picture, is_wanted):
    """Judges each color once, which is far quicker than judging each pixel."""
    colors = picture.getcolors(picture.width * picture.height)
    return {color: count for count, color in colors if is_wanted(color)}


def count_pixels(picture, is_wanted):
    return sum(list_colors(picture, is_wanted).values())


def find_pixels(picture, is_wanted):
    colors = list_colors(picture, is_wanted)
    return [
        (i % picture.width, i // picture.width)
        for i, pixel in enumerate(picture.getdata())
        if pixel in colors
    ]


def find_bounds(picture, is_wanted):
    """The left, top, right and bottom of such pixels, of which there must be some."""
    xs, ys = zip(*find_pixels(picture, is_wanted))
    return min(xs), min(ys), max(xs), max(ys)


def is_red(pixel):
    return pixel[0] > 90 and pixel[0] > 3 * pixel[1]


def is_blue(pixel):
    return pixel[2] > pixel[0] + 100


def is_orange(pixel):
    return pixel[0] > 150 and 3 * pixel[1] > pixel[0] > 1.5 * pixel[1] and pixel[2] < 60


def is_magenta(pixel):
    return min(pixel[0], pixel[2]) > max(200, pixel[1] + 80)
