"""An example matcher of vectors for `--matcher command`; docs/matchers.md specifies the protocol.

Its vectors are only grey-level histograms. Replace the body of embed_images with a call to your
network. synfp computes the cosine similarities.
"""

import base64
import collections
import struct
import sys
from typing import NamedTuple

VECTOR_LENGTH = 16


class Image(NamedTuple):
    width: int
    height: int
    ppi: int
    pixels: bytes


def embed_images(images: list[Image]) -> list[list[float]]:
    """Returns one vector for each 8-bit greyscale image. The images may differ in size."""
    vectors = []
    for image in images:
        bin_counts = collections.Counter(grey * VECTOR_LENGTH // 256 for grey in image.pixels)
        vectors.append([bin_counts[index] ** 0.5 for index in range(VECTOR_LENGTH)])
    return vectors


def parse_image(width: str, height: str, ppi: str, pixels: str) -> Image:
    return Image(int(width), int(height), int(ppi), base64.b64decode(pixels))


def encode_vector(vector: list[float]) -> str:
    """Returns Base64 of little-endian 32-bit floats: in NumPy, of array.astype("<f4").tobytes()."""
    return base64.b64encode(struct.pack(f"<{len(vector)}f", *vector)).decode()


def handle_request(request: str, *arguments: str) -> str:
    if request == "hello":
        return f"images vectors {VECTOR_LENGTH}"
    images = [parse_image(*arguments[start : start + 4]) for start in range(0, len(arguments), 4)]
    return " ".join(map(encode_vector, embed_images(images)))


for line in sys.stdin:
    try:
        print("ok", handle_request(*line.split()), flush=True)
    except Exception as error:
        print("error", repr(error), flush=True)
