"""A small U-Net that estimates the ridges of a 500 ppi fingerprint."""

import torch
from torch import Tensor, nn
from torch.nn import functional

CHANNEL_COUNTS = (16, 32, 48, 64)
# The height and width of an input must be multiples of the stride of the coarsest level.
STRIDE = 2 ** len(CHANNEL_COUNTS)


def create_convolution(input_count: int, output_count: int, stride: int = 1) -> nn.Sequential:
    return nn.Sequential(
        nn.Conv2d(input_count, output_count, 3, stride, padding=1, bias=False),
        nn.BatchNorm2d(output_count),
        nn.ReLU(inplace=True),
    )


def compute_local_mean(images: Tensor) -> Tensor:
    """Returns the mean over windows of 24x24 pixels, interpolated from every eighth pixel."""
    cells = functional.avg_pool2d(images, 8)
    means = functional.avg_pool2d(cells, 3, 1, padding=1, count_include_pad=False)
    return functional.interpolate(means, scale_factor=8, mode="bilinear")


class Enhancer(nn.Module):
    """Maps grey levels from 0 to 1, of shape (batch, 1, height, width), to logits of a ridge."""

    def __init__(self) -> None:
        super().__init__()
        self.encoders = nn.ModuleList(
            nn.Sequential(
                create_convolution(input_count, count, stride=1 if index == 0 else 2),
                create_convolution(count, count),
            )
            for index, (input_count, count) in enumerate(zip((8, *CHANNEL_COUNTS), CHANNEL_COUNTS))
        )
        self.projections = nn.ModuleList(
            nn.Conv2d(coarse_count, count, 1)
            for count, coarse_count in zip(CHANNEL_COUNTS, CHANNEL_COUNTS[1:])
        )
        self.decoders = nn.ModuleList(
            nn.Sequential(create_convolution(count, count), create_convolution(count, count))
            for count in CHANNEL_COUNTS[:-1]
        )
        self.head = nn.Conv2d(CHANNEL_COUNTS[0], 4, 3, padding=1)

    def forward(self, images: Tensor) -> Tensor:
        detail = images - compute_local_mean(images)
        normalized = detail * torch.rsqrt(compute_local_mean(detail**2) + 0.02**2)
        # Each 2x2 block of pixels becomes four channels, so no layer runs at full resolution.
        features = functional.pixel_unshuffle(torch.cat([4 * images - 2, normalized], dim=1), 2)
        features = features.contiguous(memory_format=torch.channels_last)
        skip_features = []
        for encoder in self.encoders:
            features = encoder(features)
            skip_features.append(features)
        for level in reversed(range(len(self.decoders))):
            upsampled = functional.interpolate(self.projections[level](features), scale_factor=2)
            features = self.decoders[level](upsampled + skip_features[level])
        return functional.pixel_shuffle(self.head(features), 2)
