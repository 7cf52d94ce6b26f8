"""Trains the enhancer on a tar stream of generated prints and their `ridges` labels.

It reads the output of `synfp stream --preset training --labels ridges` from standard input.
"""

import argparse
import itertools
import random
import sys
import tarfile
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

import numpy as np
import torch
from network import Enhancer
from PIL import Image
from torch import Tensor
from torch.nn import functional

BATCH_SIZE = 8
CROP_SIZE = 128
LEARNING_RATE = 0.006
REPORT_COUNT = 10


def read_samples(stream: BinaryIO) -> Iterator[Tensor]:
    """Yields each sample's image and ridges, as bytes of shape (2, height, width)."""
    planes = {}
    with tarfile.open(fileobj=stream, mode="r|") as archive:
        for member in archive:
            extension = member.name.partition(".")[2]
            if extension in ("png", "ridges.png") and (file := archive.extractfile(member)):
                planes[extension] = np.asarray(Image.open(file))
            if len(planes) == 2:
                yield torch.from_numpy(np.stack([planes.pop("png"), planes.pop("ridges.png")]))


def sample_crop(sample: Tensor) -> Tensor:
    """Returns a random crop, mirrored at random. Most crops without ridges are rejected."""
    while True:
        top, left = (random.randint(0, side - CROP_SIZE) for side in sample.shape[1:])
        crop = sample[:, top : top + CROP_SIZE, left : left + CROP_SIZE]
        if random.random() < 0.1 + 2 * crop[1].count_nonzero() / CROP_SIZE**2:
            return crop.flip([axis for axis in (1, 2) if random.random() < 0.5])


def train_network(samples: list[Tensor], step_count: int) -> Enhancer:
    network: Enhancer = Enhancer().to(memory_format=torch.channels_last)
    optimizer = torch.optim.AdamW(network.parameters(), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimizer, LEARNING_RATE, total_steps=step_count, pct_start=0.1, anneal_strategy="linear"
    )
    losses = []
    for step in range(1, step_count + 1):
        crops = [sample_crop(sample) for sample in random.choices(samples, k=BATCH_SIZE)]
        images, ridges = (torch.stack(crops) / 255).split(1, dim=1)
        loss = functional.binary_cross_entropy_with_logits(network(images), ridges)
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        schedule.step()
        losses.append(loss.item())
        if len(losses) * REPORT_COUNT >= step_count:
            print(f"step {step} loss {np.mean(losses):.4f}", flush=True)
            losses.clear()
    return network


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model_file", type=Path, help="the file to write the weights to")
    parser.add_argument("--samples", type=int, default=2000, help="the number of prints to read")
    parser.add_argument("--steps", type=int, default=3000, help="the number of batches")
    parser.add_argument("--threads", type=int, default=1, help="the number of PyTorch threads")
    parser.add_argument("--seed", type=int, default=1, help="seeds the weights and the crops")
    arguments = parser.parse_args()
    if arguments.model_file.is_dir() or not arguments.model_file.parent.is_dir():
        parser.error(f"model_file {arguments.model_file} must be a file in an existing directory")
    torch.set_num_threads(arguments.threads)
    torch.manual_seed(arguments.seed)
    random.seed(arguments.seed)
    samples = list(itertools.islice(read_samples(sys.stdin.buffer), arguments.samples))
    if not samples:
        parser.error("standard input has no sample with ridges; pass --labels ridges to synfp")
    if min(min(sample.shape[1:]) for sample in samples) < CROP_SIZE:
        parser.error(f"each print must be at least {CROP_SIZE} pixels wide and high")
    torch.save(train_network(samples, arguments.steps).state_dict(), arguments.model_file)


if __name__ == "__main__":
    main()
