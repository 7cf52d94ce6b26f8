package org.synfp.torch.gan.ridge;

import java.util.Map;
import java.util.stream.IntStream;
import org.bytedeco.pytorch.Scalar;
import org.bytedeco.pytorch.Tensor;
import org.synfp.torch.gan.layer.GradientPenalties;
import org.synfp.torch.gan.layer.ParameterRegistry;
import org.synfp.torch.gan.layer.StatelessLayers;
import org.synfp.torch.gan.layer.WeightInitializer;
import org.synfp.torch.gan.ridge.RidgeTextureDiscriminator.Response;
import org.synfp.torch.nn.ParameterStore;
import org.synfp.torch.nn.RandomTensorSource;
import org.synfp.torch.nn.TensorOps;
import org.synfp.torch.nn.TorchRuntime;
import org.synfp.torch.training.TrainableNetwork;

/**
 * Trains a {@link RidgeTextureGenerator} as a conditional GAN. Each real crop is compared with a
 * rendering of its own layout, in which the ridges have an unrelated phase.
 *
 * <p>The generator matches the discriminator's mean features. It is too small to deceive the
 * discriminator, and with the usual loss it cycles through artefacts instead.
 */
public final class RidgeTextureTrainer implements AutoCloseable {
  /** The side length of a training crop in cells. */
  private static final int CROP_CELL_COUNT = 5;

  private static final String DISCRIMINATOR_PREFIX = "texture.discriminator.";
  private static final double LEARNING_RATE = 0.006;
  private static final double GENERATOR_BETA1 = 0.9;
  private static final double ADAM_BETA2 = 0.99;
  private static final int R1_INTERVAL = 8;
  private static final double R1_WEIGHT = 0.3;

  private final RidgeTextureGenerator generator = new RidgeTextureGenerator();
  private final RidgeTextureDiscriminator discriminator = new RidgeTextureDiscriminator();
  private final TrainableNetwork trainableGenerator;
  private final TrainableNetwork trainableDiscriminator;
  private final ParameterStore averageWeights;

  public RidgeTextureTrainer(WeightInitializer initializer, TorchRuntime runtime) {
    trainableGenerator =
        createNetwork(
            "texture generator",
            RidgeTextureGenerator.PREFIX,
            generator.getRegistry(),
            GENERATOR_BETA1,
            initializer,
            runtime);
    trainableDiscriminator =
        createNetwork(
            "texture discriminator",
            DISCRIMINATOR_PREFIX,
            discriminator.getRegistry(),
            0,
            initializer,
            runtime);
    averageWeights =
        ParameterStore.forTraining(trainableGenerator.getWeights().copyToHeap(), runtime);
  }

  private static TrainableNetwork createNetwork(
      String name,
      String prefix,
      ParameterRegistry registry,
      double beta1,
      WeightInitializer initializer,
      TorchRuntime runtime) {
    return new TrainableNetwork(
        name, initializer.createWeights(name, prefix, registry), beta1, ADAM_BETA2, runtime);
  }

  /**
   * Updates both networks on one random crop from each of the first half of {@code patches}.
   *
   * @param averagingWeight the weight of the updated generator in its moving average
   * @return the discriminator's loss
   */
  public double trainOnBatch(
      Tensor patches, RidgeLayout layout, RandomTensorSource randomSource, double averagingWeight) {
    Tensor paddedCells = layout.padBorder().channels();
    Tensor[] realCrops = new Tensor[(int) patches.size(0) / 2];
    Tensor[] cellCrops = new Tensor[realCrops.length];
    int maxOffset = (int) layout.channels().size(2) - CROP_CELL_COUNT;
    int cellSize = RidgeLayout.CELL_SIZE;
    for (int i = 0; i < realCrops.length; i++) {
      int x = randomSource.getRandom().integer(0, maxOffset);
      int y = randomSource.getRandom().integer(0, maxOffset);
      realCrops[i] =
          TensorOps.cropSquare(
              patches.select(0, i), cellSize * x, cellSize * y, cellSize * CROP_CELL_COUNT);
      cellCrops[i] = TensorOps.cropSquare(paddedCells.select(0, i), x, y, CROP_CELL_COUNT + 2);
    }
    double loss =
        updateNetworks(
            TensorOps.stack(realCrops), new RidgeLayout(TensorOps.stack(cellCrops)), randomSource);
    trainableGenerator.updateMovingAverage(averageWeights, averagingWeight);
    return loss;
  }

  private double updateNetworks(
      Tensor realCrops, RidgeLayout layout, RandomTensorSource randomSource) {
    boolean isPenaltyDue = trainableDiscriminator.getUpdateCount() % R1_INTERVAL == 0;
    ParameterStore weights = trainableDiscriminator.getWeights();
    Tensor condition =
        TensorOps.cropMargin(layout.interpolateAppearance().narrow(1, 0, 2), RidgeLayout.CELL_SIZE);
    Tensor fakeCrops =
        generator.renderInterior(trainableGenerator.getWeights(), layout, randomSource);
    Response fake = discriminator.classifyCrops(weights, fakeCrops, condition);
    Response real =
        discriminator.classifyCrops(weights, realCrops.requires_grad_(isPenaltyDue), condition);

    trainableGenerator.minimizeLoss(computeFeatureLoss(fake, real), LEARNING_RATE);
    Tensor loss =
        TensorOps.computeCrossEntropy(real.logits(), true)
            .add(TensorOps.computeCrossEntropy(fake.logits(), false));
    if (isPenaltyDue) {
      Tensor penalty =
          GradientPenalties.computeR1Penalty(StatelessLayers.mean(real.logits(), 2, 3), realCrops);
      loss = loss.add(penalty, new Scalar(R1_INTERVAL * R1_WEIGHT));
    }
    return trainableDiscriminator.minimizeLoss(loss, LEARNING_RATE);
  }

  /**
   * Sums, over the layers, the squared difference of each pair's mean features, relative to their
   * variance.
   */
  private static Tensor computeFeatureLoss(Response fake, Response real) {
    return IntStream.range(0, real.features().size())
        .mapToObj(
            layerIndex -> {
              Tensor expected = real.features().get(layerIndex).detach();
              Tensor difference =
                  StatelessLayers.mean(fake.features().get(layerIndex).sub(expected), 2, 3);
              return difference
                  .square()
                  .mean()
                  .div(TensorOps.addScalar(expected.var(false), StatelessLayers.EPSILON));
            })
        .reduce(Tensor::add)
        .orElseThrow();
  }

  /** Returns the weights that a snapshot stores, by prefix. */
  public Map<String, ParameterStore> getSnapshotStores() {
    return Map.of(
        RidgeTextureGenerator.PREFIX,
        averageWeights,
        DISCRIMINATOR_PREFIX,
        trainableDiscriminator.getWeights());
  }

  /** Returns the tensors that a checkpoint stores, by prefix. */
  public Map<String, ParameterStore> getParameterStores() {
    return Map.of(
        RidgeTextureGenerator.PREFIX,
        trainableGenerator.getWeights(),
        RidgeTextureGenerator.PREFIX + "adam.",
        trainableGenerator.getMoments(),
        DISCRIMINATOR_PREFIX,
        trainableDiscriminator.getWeights(),
        DISCRIMINATOR_PREFIX + "adam.",
        trainableDiscriminator.getMoments(),
        "texture.average.",
        averageWeights);
  }

  /** Restores the number of calls of {@link #trainOnBatch}. */
  public void setStepCount(long stepCount) {
    trainableGenerator.setUpdateCount(stepCount);
    trainableDiscriminator.setUpdateCount(stepCount);
  }

  @Override
  public void close() {
    trainableGenerator.close();
    trainableDiscriminator.close();
    averageWeights.close();
  }
}
