"""An example matcher for `--matcher command`; docs/matchers.md specifies the protocol.

It only compares grey-level histograms. Replace the bodies of enrol_image and compare_templates
with calls to your SDK.
"""

import base64
import collections
import json
import sys

BIN_COUNT = 8


def enrol_image(width: int, height: int, ppi: int, pixels: bytes) -> bytes:
    """Returns the template of an 8-bit greyscale image."""
    bin_counts = collections.Counter(grey * BIN_COUNT // 256 for grey in pixels)
    histogram = [bin_counts[index] / (width * height) for index in range(BIN_COUNT)]
    return json.dumps(histogram).encode()


def compare_templates(probe: bytes, candidate: bytes) -> float:
    """Returns a distance: lower scores are more similar."""
    return float(sum(abs(a - b) for a, b in zip(json.loads(probe), json.loads(candidate))))


def handle_request(request: str, *arguments: str) -> str:
    if request == "hello":
        return "images lower"
    if request == "enrol":
        width, height, ppi = map(int, arguments[:3])
        template = enrol_image(width, height, ppi, base64.b64decode(arguments[3]))
        return base64.b64encode(template).decode()
    probe, candidate = map(base64.b64decode, arguments)
    return str(compare_templates(probe, candidate))


for line in sys.stdin:
    try:
        print("ok", handle_request(*line.split()), flush=True)
    except Exception as error:
        print("error", repr(error), flush=True)
