package org.synfp.cli.training;

import static java.util.Objects.requireNonNullElse;

import org.jspecify.annotations.Nullable;
import org.synfp.torch.pix2pix.Architecture;
import org.synfp.torch.pix2pix.Norm;
import org.synfp.torch.pix2pix.Pix2pixPreset;
import picocli.CommandLine.Option;

/** The preset of {@code train pix2pix}, and the options that override its settings. */
final class Pix2pixPresetOptions {
  @Option(
      names = "--preset",
      paramLabel = "NAME",
      description = "paper (default), or cpu: the compact network of the bundled model.")
  String presetName = "paper";

  @Option(
      names = "--norm",
      paramLabel = "NAME",
      description = "instance or batch (paper: instance; cpu: batch).")
  @Nullable String normName;

  @Option(
      names = "--width",
      paramLabel = "N",
      description = "Number of channels in the U-Net's outermost level (paper: 64; cpu: 24).")
  @Nullable Integer width;

  @Option(
      names = "--depth",
      paramLabel = "N",
      description = "Number of U-Net levels (paper: 9; cpu: 5).")
  @Nullable Integer depth;

  @Option(
      names = "--side",
      paramLabel = "N",
      description =
          "Side length of the square training input. A larger print is cropped at random"
              + " (paper: 512; cpu: 320).")
  @Nullable Integer cropSize;

  @Option(
      names = "--shrink",
      paramLabel = "N",
      description =
          "Downscale factor: 2 runs at 250 ppi with a quarter of the computation"
              + " (paper: 1; cpu: 2).")
  @Nullable Integer downscaleFactor;

  @Option(
      names = "--epochs",
      paramLabel = "N",
      description =
          "Number of epochs. The learning rate is constant for the first half, then decays to 0"
              + " (paper: 120; cpu: 1).")
  @Nullable Integer epochCount;

  @Option(
      names = "--snapshot-every",
      paramLabel = "N",
      description = "Epochs between snapshots (paper: 5; cpu: 1).")
  @Nullable Integer snapshotInterval;

  @Option(names = "--batch", paramLabel = "N", description = "Batch size (paper: 64; cpu: 4).")
  @Nullable Integer batchSize;

  @Option(
      names = "--rate",
      paramLabel = "R",
      description = "Adam's learning rate (paper: 0.002; cpu: 0.0015).")
  @Nullable Double learningRate;

  Pix2pixPreset createPreset() {
    Pix2pixPreset preset = Pix2pixPreset.named(presetName);
    Architecture architecture = preset.architecture();
    return new Pix2pixPreset(
        new Architecture(
            requireNonNullElse(width, architecture.width()),
            requireNonNullElse(depth, architecture.depth()),
            normName == null ? architecture.norm() : Norm.named(normName),
            requireNonNullElse(cropSize, architecture.size()),
            requireNonNullElse(downscaleFactor, architecture.shrink()),
            architecture.variant()),
        requireNonNullElse(epochCount, preset.epochCount()),
        requireNonNullElse(snapshotInterval, preset.snapshotInterval()),
        requireNonNullElse(batchSize, preset.batchSize()),
        requireNonNullElse(learningRate, preset.learningRate()));
  }
}
