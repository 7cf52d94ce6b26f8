package org.synfp.torch.learned;

import static org.synfp.torch.nn.TensorOps.multiply;

import com.google.common.collect.ImmutableMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.bytedeco.pytorch.Tensor;
import org.synfp.api.Chance;
import org.synfp.core.appearance.SensorResponse;
import org.synfp.core.neural.ModelArchive;
import org.synfp.core.neural.NetworkPlanes;
import org.synfp.core.neural.TensorData;
import org.synfp.core.neural.TextureNetwork;
import org.synfp.torch.learned.RandomCropSampler.Patch;
import org.synfp.torch.nn.ParameterStore;
import org.synfp.torch.nn.TensorOps;
import org.synfp.torch.nn.TorchNetworkOperations;
import org.synfp.torch.nn.TorchRuntime;
import org.synfp.torch.training.CheckpointFile;
import org.synfp.torch.training.ResumableTrainer;
import org.synfp.torch.training.StepResult;
import org.synfp.torch.training.TrainableNetwork;

/** Trains a {@link TextureNetwork} to minimise the {@link TextureLoss}. */
final class TextureTrainer implements ResumableTrainer, AutoCloseable {
  static final String CHECKPOINT_KIND = "learned-training";

  private static final int BATCH_SIZE = 8;
  private static final double LEARNING_RATE = 4e-3;
  private static final double DETAIL_WEIGHT = 0.4;
  private static final double BETA1 = 0.9;

  private final TorchRuntime runtime;
  private final TextureNetwork network;
  private final SensorResponse response;
  private final RandomCropSampler sampler;
  private final int stepCount;
  private final Chance random;
  private final TrainableNetwork generator;

  private final ParameterStore averagedWeights;

  TextureTrainer(
      TextureNetwork network,
      Map<String, TensorData> initialWeights,
      SensorResponse response,
      RandomCropSampler sampler,
      int stepCount,
      Chance random,
      TorchRuntime runtime) {
    this.network = network;
    this.response = response;
    this.sampler = sampler;
    this.stepCount = stepCount;
    this.random = random;
    this.runtime = runtime;
    generator =
        new TrainableNetwork(
            "generator", initialWeights, BETA1, TrainableNetwork.DEFAULT_BETA2, runtime);
    averagedWeights = ParameterStore.forTraining(initialWeights, runtime);
  }

  @Override
  public long getCompletedCount() {
    return generator.getUpdateCount();
  }

  @Override
  public long getTotalCount() {
    return stepCount;
  }

  /** The loss compares small differences of moments, which bfloat16 cannot resolve. */
  @Override
  public StepResult runStep() {
    return runtime.runInFloat32(this::updateWeights);
  }

  private StepResult updateWeights() {
    Chance stepRandom = random.derive("steps").derive(getCompletedCount());
    List<Patch> patches =
        Stream.generate(() -> sampler.samplePatch(stepRandom)).limit(BATCH_SIZE).toList();
    Tensor conditions =
        stackBatch(patches, patch -> TensorData.ofChannels(patch.input().conditions()));
    NetworkPlanes<Tensor> planes =
        NetworkPlanes.of(
            IntStream.range(0, NetworkPlanes.COUNT)
                .mapToObj(
                    k ->
                        stackBatch(
                            patches,
                            patch -> TensorData.ofRows(patch.input().planes().toList().get(k))))
                .toList());
    Tensor ink =
        network.renderInk(
            new TorchNetworkOperations(generator.getWeights()),
            conditions.narrow(1, 0, TextureNetwork.INPUT_CHANNEL_COUNT),
            planes);
    Tensor background = stackBatch(patches, Patch::background);
    Tensor rendered = background.sub(ink.mul(TensorOps.addScalar(background, 1).relu()));
    Tensor fake =
        TensorOps.clamp(
            rendered, response.normalizeGrey(response.minGrey()), response.normalizeGrey(255));
    Tensor real = stackBatch(patches, Patch::target);

    Tensor toneLoss = TextureLoss.computeToneLoss(fake, real);
    Tensor detailLoss =
        new TextureLoss(stackBatch(patches, Patch::ridges), stackBatch(patches, Patch::coverage))
            .computeDetailLoss(fake, real);

    long stepNumber = getCompletedCount() + 1;
    double learningRate =
        LEARNING_RATE
            * Math.min(
                Math.min(1, stepNumber / 50.0), 0.05 + 1.6 * (stepCount - stepNumber) / stepCount);
    generator.minimizeLoss(toneLoss.add(multiply(detailLoss, DETAIL_WEIGHT)), learningRate);
    generator.updateMovingAverage(averagedWeights, Math.min(1, 30.0 / stepNumber));
    return new StepResult(
        "",
        ImmutableMap.of(
            "tone", TensorOps.toScalar(toneLoss), "detail", TensorOps.toScalar(detailLoss)));
  }

  private Tensor stackBatch(List<Patch> patches, Function<Patch, TensorData> selector) {
    return runtime.moveToDevice(TensorOps.toBatch(patches.stream().map(selector).toList()));
  }

  /** Returns the moving average of the generator's weights. */
  Map<String, TensorData> getAveragedWeights() {
    return averagedWeights.copyToHeap();
  }

  @Override
  public Map<String, ParameterStore> getParameterStores() {
    return Map.of(
        "weights.",
        generator.getWeights(),
        "adam.",
        generator.getMoments(),
        "average.",
        averagedWeights);
  }

  @Override
  public Map<String, Object> exportMetadata() {
    return Map.of("step", getCompletedCount());
  }

  @Override
  public void restoreMetadata(ModelArchive checkpoint) {
    generator.setUpdateCount(CheckpointFile.readCount(checkpoint, "step"));
  }

  @Override
  public void close() {
    generator.close();
    averagedWeights.close();
  }
}
