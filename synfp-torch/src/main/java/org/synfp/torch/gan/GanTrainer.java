package org.synfp.torch.gan;

import static org.synfp.torch.gan.GanLosses.PATH_PENALTY_INTERVAL;
import static org.synfp.torch.gan.GanLosses.R1_INTERVAL;

import com.google.common.collect.ImmutableMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.bytedeco.javacpp.PointerScope;
import org.bytedeco.pytorch.Tensor;
import org.jspecify.annotations.Nullable;
import org.synfp.api.Chance;
import org.synfp.api.GreyImage;
import org.synfp.core.neural.ModelArchive;
import org.synfp.core.neural.TensorData;
import org.synfp.torch.gan.layer.ParameterRegistry;
import org.synfp.torch.gan.layer.WeightInitializer;
import org.synfp.torch.gan.ridge.RidgeLayout;
import org.synfp.torch.gan.ridge.RidgeTextureTrainer;
import org.synfp.torch.nn.ImageTensors;
import org.synfp.torch.nn.ParameterStore;
import org.synfp.torch.nn.RandomTensorSource;
import org.synfp.torch.nn.TorchRuntime;
import org.synfp.torch.training.CheckpointFile;
import org.synfp.torch.training.ResumableTrainer;
import org.synfp.torch.training.StepResult;
import org.synfp.torch.training.TrainableNetwork;

/**
 * Trains a generator and its discriminator, with one step implementation for all three kinds. Its
 * unit of progress is one real image that the discriminator has seen.
 */
final class GanTrainer implements ResumableTrainer, AutoCloseable {
  static final String CHECKPOINT_KIND = "gan-training";

  private static final String DISCRIMINATOR_PREFIX = "discriminator.";
  private static final double EMA_HALF_LIFE_IMAGES = 10_000;

  /**
   * Early in training, the half-life of the moving average is limited to this fraction of the
   * images seen, so that the average does not lag.
   */
  private static final double EMA_RAMP_UP = 0.05;

  private static final double ADAM_BETA2 = 0.99;

  private final TrainingSchedule schedule;
  private final GanKind kind;
  private final TorchRuntime runtime;
  private final AugmentedPatchSampler patchSampler;
  private final long totalImageCount;
  private final Chance random;
  private final GanLosses losses;
  private final TrainableNetwork trainableGenerator;
  private final TrainableNetwork trainableDiscriminator;
  private final ParameterStore averageWeights;

  /** Null unless the generator draws layouts. */
  private final @Nullable RidgeTextureTrainer textureTrainer;

  private long imagesSeen;
  private long stepCount;

  GanTrainer(
      TrainingSchedule schedule,
      long totalImageCount,
      AugmentedPatchSampler patchSampler,
      Optional<ModelArchive> pretrained,
      Chance random,
      TorchRuntime runtime) {
    this.schedule = schedule;
    this.totalImageCount = totalImageCount;
    this.patchSampler = patchSampler;
    this.random = random;
    this.runtime = runtime;
    GanShape shape = schedule.shape();
    kind = shape.kind();
    WeightInitializer initializer = new WeightInitializer(pretrained, random);
    trainableGenerator =
        createNetwork(
            "generator",
            "",
            shape.createGenerator().getRegistry(),
            initializer,
            PATH_PENALTY_INTERVAL);
    trainableDiscriminator =
        createNetwork(
            "discriminator",
            DISCRIMINATOR_PREFIX,
            new GanDiscriminator(shape).getRegistry(),
            initializer,
            R1_INTERVAL);
    losses =
        new GanLosses(
            schedule,
            trainableGenerator.getWeights(),
            trainableDiscriminator.getWeights(),
            runtime);
    textureTrainer = shape.generatesLayout() ? new RidgeTextureTrainer(initializer, runtime) : null;
    averageWeights =
        ParameterStore.forTraining(trainableGenerator.getWeights().copyToHeap(), runtime);
  }

  private TrainableNetwork createNetwork(
      String name,
      String prefix,
      ParameterRegistry registry,
      WeightInitializer initializer,
      int penaltyInterval) {
    double beta2 = Math.pow(ADAM_BETA2, computeLazyRatio(penaltyInterval));
    return new TrainableNetwork(
        name, initializer.createWeights(name, prefix, registry), 0, beta2, runtime);
  }

  /**
   * Returns the fraction of a network's updates that minimise its main loss. Adam's learning rate
   * and beta2 are adjusted by it, to compensate for the updates of the lazy penalty.
   */
  private double computeLazyRatio(int penaltyInterval) {
    return kind == GanKind.STYLEGAN2 ? penaltyInterval / (penaltyInterval + 1.0) : 1;
  }

  @Override
  public long getCompletedCount() {
    return imagesSeen;
  }

  @Override
  public long getTotalCount() {
    return totalImageCount;
  }

  @Override
  public StepResult runStep() {
    GrowthStage stage = schedule.getStage(imagesSeen);
    List<GreyImage> batch = patchSampler.sampleBatch(imagesSeen, schedule.getBatchSize(stage));
    StepResult result = trainOnBatch(batch, stage, stepCount);
    stepCount++;
    imagesSeen += batch.size();
    if (schedule.getStage(imagesSeen).resolution() != stage.resolution()) {
      trainableGenerator.resetOptimizer();
      trainableDiscriminator.resetOptimizer();
    }
    return result;
  }

  /**
   * Updates both networks on {@code batch}, with the random numbers and lazy penalties of step
   * {@code stepIndex}.
   */
  StepResult trainOnBatch(List<GreyImage> batch, GrowthStage stage, long stepIndex) {
    Chance stepRandom = random.derive("steps").derive(stepIndex);
    double halfLife = Math.min(EMA_HALF_LIFE_IMAGES, EMA_RAMP_UP * (imagesSeen + batch.size()));
    double averagingWeight = 1 - Math.pow(0.5, batch.size() / halfLife);
    ImmutableMap.Builder<String, Double> lossValues = ImmutableMap.builder();
    Tensor patches = ImageTensors.toBatch(batch, runtime::moveToDevice);
    Tensor real = patches;
    RidgeTextureTrainer texture = textureTrainer;
    if (texture != null) {
      RidgeLayout layout = runtime.runInFloat32(() -> RidgeLayout.measure(patches));
      RandomTensorSource randomSource = new RandomTensorSource(stepRandom, runtime);
      lossValues.put(
          "texture",
          runtime.runInFloat32(
              () -> texture.trainOnBatch(patches, layout, randomSource, averagingWeight)));
      real = layout.channels();
    }
    lossValues.putAll(updateNetworks(stage.downsampleToStage(real), stage, stepIndex, stepRandom));
    trainableGenerator.updateMovingAverage(averageWeights, averagingWeight);
    return new StepResult(
        schedule.shape().generatesLayout() ? "" : stage.resolution() + " pixels",
        lossValues.buildOrThrow());
  }

  /** Updates the discriminator and then the generator, and returns their losses. */
  private Map<String, Double> updateNetworks(
      Tensor real, GrowthStage stage, long stepIndex, Chance stepRandom) {
    double discriminatorRate = computeLazyRatio(R1_INTERVAL) * schedule.getLearningRate(stage);
    double generatorRate =
        computeLazyRatio(PATH_PENALTY_INTERVAL) * schedule.getLearningRate(stage);
    int batchSize = (int) real.size(0);
    boolean usesLazyPenalties = kind == GanKind.STYLEGAN2;
    double discriminatorLoss =
        updateNetwork(
            trainableDiscriminator,
            discriminatorRate,
            stepRandom,
            randomSource -> losses.computeDiscriminatorLoss(real, randomSource, stage));
    if (usesLazyPenalties && stepIndex % R1_INTERVAL == 0) {
      updateNetwork(
          trainableDiscriminator,
          discriminatorRate,
          stepRandom,
          randomSource ->
              runtime.runInFloat32(() -> losses.computeLazyR1Penalty(real, randomSource, stage)));
    }
    double generatorLoss =
        updateNetwork(
            trainableGenerator,
            generatorRate,
            stepRandom,
            randomSource -> losses.computeGeneratorLoss(batchSize, randomSource, stage));
    if (usesLazyPenalties && stepIndex % PATH_PENALTY_INTERVAL == 0) {
      updateNetwork(
          trainableGenerator,
          generatorRate,
          stepRandom,
          randomSource ->
              runtime.runInFloat32(
                  () -> losses.computeLazyPathPenalty(batchSize / 2, randomSource, stage)));
    }
    return ImmutableMap.of("generator", generatorLoss, "discriminator", discriminatorLoss);
  }

  /** Minimises one loss in a nested scope, so that only one graph is in memory at a time. */
  @SuppressWarnings("try")
  private double updateNetwork(
      TrainableNetwork network,
      double learningRate,
      Chance stepRandom,
      Function<RandomTensorSource, Tensor> lossFunction) {
    try (PointerScope scope = new PointerScope()) {
      Tensor loss = lossFunction.apply(new RandomTensorSource(stepRandom, runtime));
      return network.minimizeLoss(loss, learningRate);
    }
  }

  /**
   * Returns the tensors of a snapshot: the moving average of the generator's weights. The snapshot
   * of a layout network also contains what another training needs in order to start from it.
   */
  Map<String, TensorData> copySnapshotTensors() {
    Map<String, ParameterStore> stores = new HashMap<>(Map.of("", averageWeights));
    if (textureTrainer != null) {
      stores.put(DISCRIMINATOR_PREFIX, trainableDiscriminator.getWeights());
      stores.putAll(textureTrainer.getSnapshotStores());
    }
    return ParameterStore.copyAllToHeap(stores);
  }

  @Override
  public Map<String, ParameterStore> getParameterStores() {
    Map<String, ParameterStore> stores = new HashMap<>();
    stores.put("generator.", trainableGenerator.getWeights());
    stores.put("generator.adam.", trainableGenerator.getMoments());
    stores.put(DISCRIMINATOR_PREFIX, trainableDiscriminator.getWeights());
    stores.put(DISCRIMINATOR_PREFIX + "adam.", trainableDiscriminator.getMoments());
    stores.put("average.", averageWeights);
    if (textureTrainer != null) {
      stores.putAll(textureTrainer.getParameterStores());
    }
    return stores;
  }

  @Override
  public Map<String, Object> exportMetadata() {
    return Map.of(
        "shown", imagesSeen,
        "steps", stepCount,
        "path", losses.getMeanPathLength(),
        "generator.steps", trainableGenerator.getUpdateCount(),
        "discriminator.steps", trainableDiscriminator.getUpdateCount());
  }

  @Override
  public void restoreMetadata(ModelArchive checkpoint) {
    imagesSeen = readImagesSeen(checkpoint);
    stepCount = CheckpointFile.readCount(checkpoint, "steps");
    losses.setMeanPathLength(checkpoint.getNumber("path", 0, Double.MAX_VALUE));
    trainableGenerator.setUpdateCount(CheckpointFile.readCount(checkpoint, "generator.steps"));
    trainableDiscriminator.setUpdateCount(
        CheckpointFile.readCount(checkpoint, "discriminator.steps"));
    if (textureTrainer != null) {
      textureTrainer.setStepCount(stepCount);
    }
  }

  static long readImagesSeen(ModelArchive checkpoint) {
    return CheckpointFile.readCount(checkpoint, "shown");
  }

  @Override
  public void close() {
    trainableGenerator.close();
    trainableDiscriminator.close();
    averageWeights.close();
    if (textureTrainer != null) {
      textureTrainer.close();
    }
  }
}
