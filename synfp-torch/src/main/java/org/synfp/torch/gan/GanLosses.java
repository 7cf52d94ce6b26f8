package org.synfp.torch.gan;

import org.bytedeco.pytorch.NoGradGuard;
import org.bytedeco.pytorch.Tensor;
import org.bytedeco.pytorch.global.torch.ScalarType;
import org.synfp.torch.gan.layer.GradientPenalties;
import org.synfp.torch.nn.ParameterStore;
import org.synfp.torch.nn.RandomTensorSource;
import org.synfp.torch.nn.TensorOps;
import org.synfp.torch.nn.TorchRuntime;

/** The losses and penalties of the three kinds of GAN. */
final class GanLosses {
  /**
   * StyleGAN2 applies its two penalties lazily: once per interval of steps, multiplied by the
   * interval.
   */
  static final int R1_INTERVAL = 16;

  static final int PATH_PENALTY_INTERVAL = 8;

  private static final double PATH_PENALTY_WEIGHT = 2;
  private static final double PATH_LENGTH_DECAY = 0.01;
  private static final double DRIFT_WEIGHT = 0.001;

  private final GanKind kind;
  private final boolean usesAugmentation;
  private final double penaltyWeight;
  private final GeneratorNetwork generator;
  private final GanDiscriminator discriminator;
  private final ParameterStore generatorWeights;
  private final ParameterStore discriminatorWeights;
  private final TorchRuntime runtime;
  private double meanPathLength;

  GanLosses(
      TrainingSchedule schedule,
      ParameterStore generatorWeights,
      ParameterStore discriminatorWeights,
      TorchRuntime runtime) {
    kind = schedule.shape().kind();
    usesAugmentation = schedule.shape().generatesLayout();
    penaltyWeight = schedule.penaltyWeight();
    generator = schedule.shape().createGenerator();
    discriminator = new GanDiscriminator(schedule.shape());
    this.generatorWeights = generatorWeights;
    this.discriminatorWeights = discriminatorWeights;
    this.runtime = runtime;
  }

  private Tensor computeLogits(Tensor images, GrowthStage stage) {
    return discriminator.computeLogits(discriminatorWeights, images, stage).to(ScalarType.Float);
  }

  /** A gradient penalty, and the forward pass that it differentiates, are computed in float32. */
  Tensor computeDiscriminatorLoss(
      Tensor realImages, RandomTensorSource randomSource, GrowthStage stage) {
    Tensor real = augmentImages(realImages.detach(), randomSource);
    Tensor fake = generateWithoutGradients((int) real.size(0), randomSource, stage);
    Tensor fakeLogits = computeLogits(fake, stage);
    Tensor realLogits =
        kind == GanKind.STYLEGAN
            ? runtime.runInFloat32(() -> computeLogits(real.requires_grad_(true), stage))
            : computeLogits(real, stage);
    if (kind == GanKind.PROGRESSIVE) {
      Tensor penalty =
          runtime.runInFloat32(
              () ->
                  GradientPenalties.computeWganPenalty(
                      images -> computeLogits(images, stage), real, fake, randomSource));
      Tensor drift = TensorOps.multiply(realLogits.square(), DRIFT_WEIGHT);
      return fakeLogits
          .sub(realLogits)
          .add(drift)
          .mean()
          .add(TensorOps.multiply(penalty, penaltyWeight));
    }
    Tensor logisticLoss =
        TensorOps.computeCrossEntropy(realLogits, true)
            .add(TensorOps.computeCrossEntropy(fakeLogits, false));
    return kind == GanKind.STYLEGAN
        ? logisticLoss.add(
            TensorOps.multiply(
                runtime.runInFloat32(() -> GradientPenalties.computeR1Penalty(realLogits, real)),
                penaltyWeight))
        : logisticLoss;
  }

  @SuppressWarnings("try")
  private Tensor generateWithoutGradients(
      int batchSize, RandomTensorSource randomSource, GrowthStage stage) {
    try (NoGradGuard guard = new NoGradGuard()) {
      return TensorOps.runInScope(() -> generateFakeImages(batchSize, randomSource, stage));
    }
  }

  Tensor computeGeneratorLoss(int batchSize, RandomTensorSource randomSource, GrowthStage stage) {
    Tensor logits = computeLogits(generateFakeImages(batchSize, randomSource, stage), stage);
    return kind == GanKind.PROGRESSIVE
        ? logits.mean().neg()
        : TensorOps.computeCrossEntropy(logits, true);
  }

  Tensor computeLazyR1Penalty(
      Tensor realImages, RandomTensorSource randomSource, GrowthStage stage) {
    Tensor real = augmentImages(realImages.detach(), randomSource);
    Tensor logits = computeLogits(real.requires_grad_(true), stage);
    return TensorOps.multiply(
        GradientPenalties.computeR1Penalty(logits, real), R1_INTERVAL * penaltyWeight);
  }

  /**
   * Returns the path length penalty: the squared deviation of each image's path length from the
   * running mean.
   */
  Tensor computeLazyPathPenalty(int batchSize, RandomTensorSource randomSource, GrowthStage stage) {
    Tensor styles =
        generator.sampleLatentCodes(generatorWeights, randomSource, batchSize, stage, true);
    Tensor images = generator.synthesizeImages(generatorWeights, styles, randomSource, stage);
    Tensor lengths = GradientPenalties.computePathLengths(images, styles, randomSource);
    meanPathLength += PATH_LENGTH_DECAY * (TensorOps.toScalar(lengths.mean()) - meanPathLength);
    return TensorOps.multiply(
        TensorOps.addScalar(lengths, -meanPathLength).square().mean(),
        PATH_PENALTY_INTERVAL * PATH_PENALTY_WEIGHT);
  }

  private Tensor augmentImages(Tensor images, RandomTensorSource randomSource) {
    return usesAugmentation
        ? DifferentiableAugmentation.augmentImages(images, randomSource.getRandom())
        : images;
  }

  private Tensor generateFakeImages(
      int batchSize, RandomTensorSource randomSource, GrowthStage stage) {
    return augmentImages(
        generator.generateImages(generatorWeights, randomSource, batchSize, stage, true),
        randomSource);
  }

  double getMeanPathLength() {
    return meanPathLength;
  }

  void setMeanPathLength(double length) {
    meanPathLength = length;
  }
}
