"""Enhances each PNG file under a directory of 500 ppi prints with dark ridges."""

import argparse
from pathlib import Path

import numpy as np
import torch
from network import STRIDE, Enhancer
from PIL import Image
from torch.nn import functional


def enhance_image(network: Enhancer, image: Image.Image) -> Image.Image:
    """Returns an image of the same size, with black ridges on white."""
    pixels = torch.from_numpy(np.array(image.convert("L")))[None, None] / 255
    padding = (0, -image.width % STRIDE, 0, -image.height % STRIDE)
    with torch.inference_mode():
        logits = network(functional.pad(pixels, padding, mode="replicate"))
    ridges = logits[0, 0, : image.height, : image.width].sigmoid()
    return Image.fromarray((255 * (1 - ridges)).round().byte().numpy())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model_file", type=Path, help="the weights that train.py wrote")
    parser.add_argument("input_directory", type=Path)
    parser.add_argument("output_directory", type=Path, help="must not exist")
    parser.add_argument("--threads", type=int, default=1, help="the number of PyTorch threads")
    arguments = parser.parse_args()
    input_files = sorted(arguments.input_directory.rglob("*.png"))
    if not input_files:
        parser.error(f"input_directory {arguments.input_directory} contains no PNG file")
    if arguments.output_directory.exists():
        parser.error(f"output_directory {arguments.output_directory} already exists")
    torch.set_num_threads(arguments.threads)
    network = Enhancer().to(memory_format=torch.channels_last).eval()
    network.load_state_dict(torch.load(arguments.model_file))
    for file in input_files:
        output_file = arguments.output_directory / file.relative_to(arguments.input_directory)
        output_file.parent.mkdir(parents=True, exist_ok=True)
        enhance_image(network, Image.open(file)).save(output_file, dpi=(500, 500))


if __name__ == "__main__":
    main()
