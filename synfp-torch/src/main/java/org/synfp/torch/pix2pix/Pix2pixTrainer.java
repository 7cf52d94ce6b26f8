package org.synfp.torch.pix2pix;

import com.google.common.collect.ImmutableMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.bytedeco.pytorch.Tensor;
import org.synfp.api.Chance;
import org.synfp.core.neural.ModelArchive;
import org.synfp.core.neural.TensorData;
import org.synfp.torch.nn.ParameterStore;
import org.synfp.torch.nn.RandomTensorSource;
import org.synfp.torch.nn.TorchRuntime;
import org.synfp.torch.pix2pix.BatchLoader.ImageBatch;
import org.synfp.torch.training.CheckpointFile;
import org.synfp.torch.training.ResumableTrainer;
import org.synfp.torch.training.StepResult;
import org.synfp.torch.training.TrainableNetwork;

/** Runs the training steps of a {@link Pix2pixNetwork}. */
final class Pix2pixTrainer implements ResumableTrainer, AutoCloseable {
  static final String CHECKPOINT_KIND = "pix2pix-training";

  private static final double ADAM_BETA1 = 0.5;
  private static final double INITIAL_WEIGHT_SIGMA = 0.02;
  private static final double BYTES_PER_WEIGHT = 60;
  private static final double BYTES_PER_CHANNEL_PIXEL = 26;

  private final Architecture architecture;
  private final BatchLoader batchLoader;
  private final long totalStepCount;
  private final double initialLearningRate;
  private final TorchRuntime runtime;
  private final TrainableNetwork generator;
  private final Pix2pixNetwork network;
  private final Pix2pixLoss loss;
  private final Chance random;

  Pix2pixTrainer(
      Architecture architecture,
      BatchLoader batchLoader,
      int epochCount,
      double initialLearningRate,
      Chance random,
      TorchRuntime runtime) {
    this.architecture = architecture;
    this.batchLoader = batchLoader;
    this.totalStepCount = epochCount * batchLoader.getStepsPerEpoch();
    this.initialLearningRate = initialLearningRate;
    this.runtime = runtime;
    this.random = random;
    network = architecture.createNetwork();
    generator = createNetwork("generator", network.getParameterShapes(), random, runtime);
    loss =
        architecture.variant() == Pix2pixVariant.PAPER
            ? new AdversarialLoss(architecture, random, runtime)
            : new RidgeLoss(architecture.shrink(), runtime);
  }

  static TrainableNetwork createNetwork(
      String name, Map<String, long[]> shapes, Chance random, TorchRuntime runtime) {
    return new TrainableNetwork(
        name,
        initializeWeights(shapes, random),
        ADAM_BETA1,
        TrainableNetwork.DEFAULT_BETA2,
        runtime);
  }

  /**
   * Initialises weights as the authors do: kernels with mean 0, normalisation scales with mean 1,
   * and zero biases.
   */
  static Map<String, TensorData> initializeWeights(Map<String, long[]> shapes, Chance random) {
    Map<String, TensorData> values = new LinkedHashMap<>();
    shapes.forEach(
        (name, shape) -> {
          boolean isWeight = name.endsWith(".weight");
          double mean = (isWeight && shape.length == 1) || name.endsWith("_var") ? 1 : 0;
          values.put(
              name,
              TensorData.of(
                  shape, () -> isWeight ? random.normal(mean, INITIAL_WEIGHT_SIGMA) : mean));
        });
    return values;
  }

  /** Estimates the memory of one training step on the CPU, from measured constants. */
  static double estimateMemoryBytes(Architecture architecture, int batchSize) {
    long weightCount =
        architecture.createNetwork().getParameterShapes().values().stream()
            .mapToLong(TensorData::countElements)
            .sum();
    double imageSize = (double) architecture.size() / architecture.shrink();
    return BYTES_PER_WEIGHT * weightCount
        + BYTES_PER_CHANNEL_PIXEL * batchSize * architecture.width() * imageSize * imageSize;
  }

  /**
   * Returns the factor on the initial learning rate after {@code completedFraction} of all steps.
   */
  static double computeLearningRateFactor(double completedFraction) {
    return Math.min(1, 2 * (1 - completedFraction));
  }

  @Override
  public long getCompletedCount() {
    return generator.getUpdateCount();
  }

  @Override
  public long getTotalCount() {
    return totalStepCount;
  }

  @Override
  public StepResult runStep() {
    ImageBatch batch = batchLoader.loadBatch(getCompletedCount());
    double learningRate =
        initialLearningRate
            * computeLearningRateFactor((double) getCompletedCount() / totalStepCount);
    Tensor input =
        UNetInferenceEngine.toBatchTensor(batch.maps(), architecture, runtime::moveToDevice);
    Tensor real =
        UNetInferenceEngine.toBatchTensor(batch.prints(), architecture, runtime::moveToDevice);
    RandomTensorSource stepRandom =
        new RandomTensorSource(random.derive(getCompletedCount()), runtime);
    List<Tensor> noise = network.sampleNoise(input, ForwardMode.TRAINING, stepRandom);
    Tensor generated = network.forward(generator.getWeights(), input, noise, ForwardMode.TRAINING);
    Pix2pixLoss.StepLoss stepLoss = loss.runStep(input, generated, real, learningRate);
    generator.minimizeLoss(stepLoss.total(), learningRate);
    return new StepResult("epoch " + batch.epoch(), stepLoss.terms());
  }

  Map<String, TensorData> exportGeneratorWeights() {
    return generator.getWeights().copyToHeap();
  }

  @Override
  public Map<String, ParameterStore> getParameterStores() {
    return ImmutableMap.<String, ParameterStore>builder()
        .put("generator.", generator.getWeights())
        .put("adam.generator.", generator.getMoments())
        .putAll(loss.getParameterStores())
        .buildOrThrow();
  }

  @Override
  public Map<String, Object> exportMetadata() {
    return Map.of("step", getCompletedCount());
  }

  @Override
  public void restoreMetadata(ModelArchive checkpoint) {
    long stepCount = CheckpointFile.readCount(checkpoint, "step");
    generator.setUpdateCount(stepCount);
    loss.setStepCount(stepCount);
  }

  @Override
  public void close() {
    generator.close();
    loss.close();
  }
}
