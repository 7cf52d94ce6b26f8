package org.synfp.torch.gan;

/**
 * The training hyperparameters as a function of the number of real images seen. A growing network
 * trains at each resolution for one phase, and fades in the next resolution over another.
 *
 * @param phaseLength the number of images in a phase, or 0 to start at full resolution
 * @param fixedBatchSize the batch size, or 0 for one that decreases with resolution
 * @param fixedLearningRate Adam's learning rate, or 0 for the authors' value
 * @param penaltyWeight the weight of the discriminator's gradient penalty
 */
record TrainingSchedule(
    GanShape shape,
    long phaseLength,
    int fixedBatchSize,
    double fixedLearningRate,
    double penaltyWeight) {
  private static final long PAPER_PHASE_LENGTH = 600_000;
  private static final long LAYOUT_PHASE_LENGTH = 2_000;

  static int getInitialResolution(GanShape shape) {
    return switch (shape.kind()) {
      case PROGRESSIVE -> 4;
      case STYLEGAN -> 8;
      case STYLEGAN2 -> shape.getMaxResolution();
    };
  }

  static int countDoublings(GanShape shape) {
    return GanShape.getLevel(shape.getMaxResolution())
        - GanShape.getLevel(getInitialResolution(shape));
  }

  /**
   * Returns the authors' phase length or that of a layout, or a shorter one if that is needed to
   * leave one phase at full resolution.
   */
  static long computeDefaultPhaseLength(GanShape shape, long totalImageCount) {
    int doublingCount = countDoublings(shape);
    long maxLength = shape.generatesLayout() ? LAYOUT_PHASE_LENGTH : PAPER_PHASE_LENGTH;
    return doublingCount == 0
        ? maxLength
        : Math.max(1, Math.min(maxLength, totalImageCount / (2L * doublingCount + 1)));
  }

  /**
   * Returns the number of images after which the network has completed the fade-in of its full
   * resolution.
   */
  long getGrowthImageCount() {
    return 2 * phaseLength * countDoublings(shape);
  }

  GrowthStage getStage(long imagesSeen) {
    if (imagesSeen >= getGrowthImageCount()) {
      return new GrowthStage(shape.getMaxResolution(), 1);
    }
    long phaseIndex = imagesSeen / phaseLength;
    int resolution = getInitialResolution(shape) << ((phaseIndex + 1) / 2);
    return new GrowthStage(
        resolution, phaseIndex % 2 == 0 ? 1 : (double) (imagesSeen % phaseLength) / phaseLength);
  }

  int getBatchSize(GrowthStage stage) {
    int maxBatchSize = shape.kind() == GanKind.STYLEGAN2 ? 32 : 128;
    return fixedBatchSize > 0
        ? fixedBatchSize
        : Math.max(4, Math.min(maxBatchSize, 2048 / stage.resolution()));
  }

  double getLearningRate(GrowthStage stage) {
    if (fixedLearningRate > 0) {
      return fixedLearningRate;
    }
    int resolution = stage.resolution();
    return switch (shape.kind()) {
      case PROGRESSIVE -> resolution < 1024 ? 0.001 : 0.0015;
      case STYLEGAN ->
          resolution < 128 ? 0.001 : resolution == 128 ? 0.0015 : resolution == 256 ? 0.002 : 0.003;
      case STYLEGAN2 -> 0.002;
    };
  }
}
