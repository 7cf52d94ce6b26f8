package org.synfp.cli.training;

import static java.util.Objects.requireNonNullElse;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.synfp.cli.support.PairingOptions;
import org.synfp.cli.support.ReaderOptions;
import org.synfp.cli.support.ScorerOptions;
import org.synfp.encoding.PrintReader;
import org.synfp.encoding.support.EnumLabels;
import org.synfp.eval.QualityBar;
import org.synfp.eval.SnapshotScores;
import org.synfp.torch.gan.GanKind;
import org.synfp.torch.gan.GanShape;
import org.synfp.torch.gan.GanTraining;
import org.synfp.torch.gan.Patches;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that {@code train gan} and {@code anonymize} share. */
@SuppressWarnings("NullAway.Init")
public // picocli sets the fields.
final class GanOptions {
  private static final String DEFAULT_VALUE_SUFFIX = " (default: ${DEFAULT-VALUE}).";
  private static final int CPU_SAMPLE_COUNT = 200;

  /** The values of {@code --preset}. */
  private enum Preset {
    PAPER,
    CPU
  }

  @Option(
      names = "--preset",
      paramLabel = "NAME",
      description =
          "paper (default), for a GPU; or cpu: small pretrained networks that train in minutes.")
  String presetName = "paper";

  @Option(
      names = "--from-scratch",
      description =
          "Start the cpu preset from random weights. Any other network size requires this.")
  boolean fromScratch;

  @Option(
      names = "--gan",
      paramLabel = "NAME",
      description = "progressive, stylegan or stylegan2 (paper: stylegan; cpu: progressive).")
  @Nullable String ganName;

  @Option(
      names = "--patch-size",
      paramLabel = "N",
      description =
          "Patch side length, a power of two from 16 to 1024. To contain 10 minutiae, it must span "
              + "about half an inch (paper: 512; cpu: 256, or from 128 with --from-scratch).")
  @Nullable Integer patchSize;

  @Option(
      names = "--patch-ppi",
      paramLabel = "N",
      description =
          "The resolution of patches and samples, 200 to 2000 (paper: 1000; cpu: only 500).")
  @Nullable Integer patchPpi;

  @Option(
      names = "--width",
      paramLabel = "N",
      description = "Maximum number of channels (paper: 512; cpu: 32).")
  @Nullable Integer maxChannelCount;

  @Option(
      names = "--outer",
      paramLabel = "N",
      description = "Channels at full resolution (paper: 32, or 64 for stylegan2; cpu: 16).")
  @Nullable Integer outerChannelCount;

  @Option(
      names = "--images",
      paramLabel = "N",
      description =
          "Total real images to train on (paper: 12000000 for progressive, 7500000 for stylegan, "
              + "4452000 for stylegan2; cpu: 32000).")
  @Nullable Long imageCount;

  @Option(
      names = "--phase",
      paramLabel = "N",
      description =
          "Images per stabilisation or fade-in phase (paper: 600000; cpu: 2000; or fewer so that"
              + " the full resolution is reached). A pretrained network does not grow.")
  @Nullable Long imagesPerPhase;

  @Option(
      names = "--batch",
      paramLabel = "N",
      description = "Batch size (paper: decreases as the resolution increases; cpu: 16).")
  @Nullable Integer batchSize;

  @Option(
      names = "--rate",
      paramLabel = "R",
      description = "Adam's learning rate for --gan (paper: as published for the GAN; cpu: 0.006).")
  @Nullable Double learningRate;

  @Option(
      names = "--penalty",
      paramLabel = "W",
      description =
          "The weight of the gradient penalty for --gan (paper: 10; cpu: 0.1, or 10 for"
              + " progressive).")
  @Nullable Double penaltyWeight;

  @Option(
      names = "--snapshot-every",
      paramLabel = "N",
      description = "Images between snapshots (paper: a twentieth of --images; cpu: a tenth).")
  @Nullable Long snapshotInterval;

  @Option(
      names = "--samples",
      paramLabel = "N",
      description = "Number of samples used to score each snapshot (paper: 1000; cpu: 200).")
  @Nullable Integer sampleCount;

  @Mixin ScorerOptions scorerOptions;

  @Option(
      names = "--quality",
      paramLabel = "SCORE",
      description = "The quality score that an accepted sample must exceed" + DEFAULT_VALUE_SUFFIX)
  double qualityThreshold = QualityBar.PAPER_HEIGHT;

  @Option(
      names = "--include-real-images",
      description = "Show unaudited samples, which can be copies of real prints, with the plots.")
  boolean includeRealImages;

  @Option(names = "--estimate-only", description = "Print the estimated training time and exit.")
  boolean estimateOnly;

  @Mixin TrainingOptions trainingOptions;

  @Mixin ReaderOptions readerOptions;

  @Mixin PairingOptions pairingOptions;

  PrintReader createReader() {
    return pairingOptions.configureReader(readerOptions.getReader());
  }

  private boolean isCpuPreset() {
    return EnumLabels.parseLabel("preset", Preset.class, presetName) == Preset.CPU;
  }

  Patches createPatches() {
    Patches defaults = isCpuPreset() ? Patches.CPU : Patches.PAPER;
    return new Patches(
        requireNonNullElse(patchSize, defaults.size()),
        requireNonNullElse(patchPpi, defaults.ppi()));
  }

  GanShape createShape() {
    GanKind defaultKind = isCpuPreset() ? GanKind.PROGRESSIVE : GanKind.STYLEGAN;
    GanKind kind = ganName == null ? defaultKind : GanKind.named(ganName);
    Patches patches = createPatches();
    GanShape defaults =
        isCpuPreset()
            ? GanShape.cpu(kind)
            : GanShape.of(
                kind, patches.size(), requireNonNullElse(maxChannelCount, GanShape.PAPER_WIDTH));
    int width = requireNonNullElse(maxChannelCount, defaults.width());
    GanShape shape =
        new GanShape(
            kind,
            patches.size(),
            width,
            requireNonNullElse(outerChannelCount, Math.min(width, defaults.outer())),
            defaults.output());
    shape.validatePpi(patches.ppi());
    return shape;
  }

  int getSampleCount() {
    return requireNonNullElse(
        sampleCount, isCpuPreset() ? CPU_SAMPLE_COUNT : SnapshotScores.PAPER_SAMPLES);
  }

  GanTraining createTraining() {
    GanTraining training = new GanTraining(createShape());
    if (fromScratch) {
      training.fromScratch();
    }
    Optional.ofNullable(penaltyWeight).ifPresent(training::penalty);
    Optional.ofNullable(imageCount).ifPresent(training::images);
    Optional.ofNullable(imagesPerPhase).ifPresent(training::phase);
    Optional.ofNullable(batchSize).ifPresent(training::batch);
    Optional.ofNullable(learningRate).ifPresent(training::rate);
    Optional.ofNullable(snapshotInterval).ifPresent(training::snapshotEvery);
    return training;
  }

  QualityBar createQualityThreshold() {
    return new QualityBar(scorerOptions.createScorer(), qualityThreshold);
  }
}
