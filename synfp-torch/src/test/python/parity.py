"""Writes ParityTest's fixtures: U-Nets with random weights, and PyTorch's output for them.

Usage: python parity.py OUTPUT_DIRECTORY [WIDTH]

The fixtures in src/test/resources have width 1. For the paper's size, give width 64 and run the
test with -Dsynfp.parity=OUTPUT_DIRECTORY.
"""

import sys
from pathlib import Path

import torch
from torch import nn

DEPTH, SIDE, WIDTH, HEIGHT = 9, 512, 300, 420


class PatternDropout(nn.Module):
    """Dropout of 0.5 with a fixed mask, which drops every third element."""

    def forward(self, x: torch.Tensor) -> torch.Tensor:
        is_kept = torch.arange(x.numel()).reshape(x.shape) % 3 != 0
        return 2 * x * is_kept if self.training else x


class Level(nn.Module):
    def __init__(self, number: int, width: int, batch_norm: bool) -> None:
        super().__init__()
        outer_channels = 1 if number == 1 else width * min(8, 2 ** (number - 2))
        inner_channels = width * min(8, 2 ** (number - 1))
        norm = nn.BatchNorm2d if batch_norm else nn.InstanceNorm2d
        is_first, is_last = number == 1, number == DEPTH
        layers = [] if is_first else [nn.LeakyReLU(0.2)]
        layers.append(nn.Conv2d(outer_channels, inner_channels, 4, 2, 1, bias=not batch_norm))
        if not is_first and not is_last:
            layers.append(norm(inner_channels))
        if not is_last:
            layers.append(Level(number + 1, width, batch_norm))
        decoder_channels = inner_channels if is_last else 2 * inner_channels
        layers.append(nn.ReLU())
        layers.append(
            nn.ConvTranspose2d(
                decoder_channels, outer_channels, 4, 2, 1, bias=is_first or not batch_norm
            )
        )
        layers.append(nn.Tanh() if is_first else norm(outer_channels))
        if number >= 5 and not is_last:
            layers.append(PatternDropout())
        self.is_first = is_first
        self.model = nn.Sequential(*layers)

    def forward(self, x: torch.Tensor) -> torch.Tensor:
        return self.model(x) if self.is_first else torch.cat([x, self.model(x)], 1)


def main(output_directory: str, width: str = "1") -> None:
    torch.manual_seed(1)
    y, x = torch.meshgrid(torch.arange(SIDE), torch.arange(SIDE), indexing="ij")
    pattern = ((x // 7) * 31 + (y // 5) * (y // 5 + x // 64)) % 23
    pixels = torch.where(pattern == 0, 0, torch.where(pattern == 1, 255, 128))
    for name in ("instance", "batch"):
        net = nn.ModuleDict({"model": Level(1, int(width), name == "batch")}).eval()
        for key, tensor in net.state_dict().items():
            if tensor.dim() == 4:
                tensor.normal_(0, 1.5 / (tensor.numel() / max(tensor.shape[:2])) ** 0.5 / 2)
            elif key.endswith(("weight", "var")):
                tensor.uniform_(0.5, 1.5)
            elif tensor.is_floating_point():
                tensor.normal_(0, 0.2)
        output_weight = net["model"].model[3].weight
        output_weight.data.normal_(0, 0.4 / int(width) ** 0.5)
        # One file in each of torch.save's two formats.
        torch.save(
            net.state_dict(),
            Path(output_directory, f"{name}_net_G.pth"),
            _use_new_zipfile_serialization=name == "instance",
        )
        for file_name, is_training in (f"{name}.grey", False), (f"{name}-authors.grey", True):
            net.train(is_training)
            with torch.no_grad():
                output = net["model"]((pixels / 127.5 - 1)[None, None])[0, 0]
            left, top = (SIDE - WIDTH) // 2, (SIDE - HEIGHT) // 2
            grey = (127.5 * (output[top : top + HEIGHT, left : left + WIDTH] + 1)).round().byte()
            # The fixtures keep every seventh pixel.
            samples = grey.flatten()[:: 7 if width == "1" else 1]
            Path(output_directory, file_name).write_bytes(bytes(samples.tolist()))


main(*sys.argv[1:])
