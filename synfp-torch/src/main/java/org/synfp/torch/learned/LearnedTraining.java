package org.synfp.torch.learned;

import static com.google.common.base.Preconditions.checkArgument;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.synfp.api.Chance;
import org.synfp.api.GreyImage;
import org.synfp.core.appearance.AppearanceModel;
import org.synfp.core.appearance.TextureModel;
import org.synfp.core.calibration.AppearanceModelFitter;
import org.synfp.core.calibration.SensorTrainingSet;
import org.synfp.core.neural.TensorData;
import org.synfp.core.neural.TextureNetwork;
import org.synfp.core.support.ImageChecksum;
import org.synfp.torch.AbstractTraining;
import org.synfp.torch.nn.TorchRuntime;
import org.synfp.torch.training.TrainingLoop;

/**
 * Learns the appearance of a sensor from its prints. They need no labels, minutiae or mates.
 *
 * <pre>{@code
 * new LearnedTraining().steps(1000).train(prints, Path.of("sensor.safetensors"));
 * }</pre>
 *
 * <p>The same prints and settings give the same model on one CPU type. Not thread-safe.
 */
public final class LearnedTraining extends AbstractTraining<LearnedTraining> {
  /** The default number of training steps. */
  public static final int DEFAULT_STEP_COUNT = 2000;

  /**
   * The minimum number of prints; with fewer, the model's statistics would describe individual
   * fingers.
   */
  public static final int MIN_PRINT_COUNT = AppearanceModelFitter.MIN_PRINT_COUNT;

  /** The number of steps between checkpoints, which are only a few kilobytes. */
  private static final int CHECKPOINT_INTERVAL = 20;

  private int stepCount = DEFAULT_STEP_COUNT;
  private @Nullable TextureModel initialModel;

  /** Creates a trainer with the default settings. */
  public LearnedTraining() {}

  /** Sets the number of steps, each on eight patches. */
  public LearnedTraining steps(int count) {
    checkArgument(count >= 1, "steps must be at least 1, not %s", count);
    stepCount = count;
    return this;
  }

  /**
   * Initialises the network from {@code model} instead of randomly, which needs fewer steps. A
   * model of release 0.1.0 has another network, and is not used.
   */
  public LearnedTraining from(LearnedModel model) {
    initialModel = model.getTextureModel();
    return this;
  }

  @Override
  protected LearnedTraining self() {
    return this;
  }

  /**
   * Trains a model in memory. Images with too small a ridge area are skipped.
   *
   * @param prints images from one sensor, at about 500 ppi
   * @throws IllegalArgumentException if too few prints show ridges, or the device is unavailable
   * @throws java.util.concurrent.CancellationException if the thread is interrupted
   */
  public LearnedModel train(List<GreyImage> prints) {
    TorchRuntime runtime = TorchRuntime.forDevice(device());
    return trainNetwork(measurePrints(prints), runtime, TrainingLoop::runTraining);
  }

  /**
   * As {@link #train(List)}, and writes the model to {@code modelFile}. Until then, the owner-only
   * directory {@code modelFile.work} holds a checkpoint, from which the same call resumes.
   *
   * @throws IOException if that directory holds other files, or a training with other prints or
   *     settings
   */
  public LearnedModel train(List<GreyImage> prints, Path modelFile) throws IOException {
    TorchRuntime runtime = TorchRuntime.forDevice(device());
    try (var directory =
        new CheckpointDirectory(modelFile, createSettings("train learned", prints))) {
      return directory.saveModel(trainResumably(measurePrints(prints), runtime, directory));
    }
  }

  private SensorTrainingSet measurePrints(List<GreyImage> prints) {
    return SensorTrainingSet.measureImages(
        prints, MIN_PRINT_COUNT, getWorkerThreadCount(), progress());
  }

  /** Returns the values that a checkpoint of {@code task} depends on. */
  Map<String, Object> createSettings(String task, List<GreyImage> prints) {
    ImageChecksum checksum = new ImageChecksum();
    prints.forEach(checksum::add);
    return Map.of(
        "command", task,
        "prints", checksum,
        "steps", stepCount,
        "seed", seed(),
        "starting model", initialModel == null ? "none" : initialModel.getChecksum());
  }

  LearnedModel trainResumably(
      SensorTrainingSet prints, TorchRuntime runtime, CheckpointDirectory directory)
      throws IOException {
    return trainNetwork(
        prints,
        runtime,
        (loop, trainer) ->
            loop.runResumableTraining(
                trainer,
                directory.getTrainingCheckpoint(),
                CHECKPOINT_INTERVAL,
                completedCount -> {}));
  }

  /** Runs a trainer to completion. */
  interface LoopRunner<E extends Exception> {
    void runLoop(TrainingLoop loop, TextureTrainer trainer) throws E;
  }

  <E extends Exception> LearnedModel trainNetwork(
      SensorTrainingSet prints, TorchRuntime runtime, LoopRunner<E> runner) throws E {
    AppearanceModel appearance = AppearanceModelFitter.fitModel(prints);
    Chance random = new Chance(seed());
    RandomCropSampler sampler =
        new RandomCropSampler(prints.examples(), appearance, random.derive("relief"));
    TextureNetwork network = TextureNetwork.DEFAULT;
    Map<String, TensorData> weights = network.initializeWeights(random);
    if (initialModel != null
        && initialModel.getNetwork() instanceof TextureNetwork initialNetwork) {
      network = initialNetwork;
      weights = initialModel.getWeights();
    }
    try (TextureTrainer trainer =
        new TextureTrainer(
            network, weights, appearance.response(), sampler, stepCount, random, runtime)) {
      runner.runLoop(new TrainingLoop(runtime, threads(), progress()), trainer);
      return new LearnedModel(TextureModel.of(network, trainer.getAveragedWeights(), appearance));
    }
  }
}
