package org.synfp.torch.pix2pix;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.stream.IntStream;
import org.bytedeco.pytorch.Tensor;
import org.bytedeco.pytorch.global.torch;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.synfp.api.Chance;
import org.synfp.api.GreyImage;
import org.synfp.api.Matcher;
import org.synfp.api.Options;
import org.synfp.core.Population;
import org.synfp.core.Recipe;
import org.synfp.encoding.Images;
import org.synfp.torch.Device;
import org.synfp.torch.nn.ParameterStore;
import org.synfp.torch.nn.TensorOps;
import org.synfp.torch.nn.TorchRuntime;

@EnabledIfSystemProperty(named = "synfp.slow", matches = "true")
class Pix2pixTrainingTest {
  private static final List<TrainingPair> PAIRS =
      Population.of(Recipe.preset("easy").withSubjects(4).withImpressions(1).withSize(384, 384))
          .impressions()
          .map(
              impression ->
                  new TrainingPair(
                      impression.name(), impression.image(), impression.truth().template()))
          .toList();

  @TempDir static Path trainedDirectory;
  private static Pix2pixTraining.Result result;

  /** Scores two images by the similarity of their mean grey levels. */
  private static final class MeanGreyMatcher implements Matcher.OfImages<Double> {
    @Override
    public String name() {
      return "greys";
    }

    @Override
    public Double enrol(GreyImage image) {
      byte[] pixels = image.pixels();
      return IntStream.range(0, pixels.length).map(i -> pixels[i] & 0xff).average().orElseThrow();
    }

    @Override
    public double compare(Double probe, Double candidate) {
      return 255 - Math.abs(probe - candidate);
    }
  }

  private static Pix2pixTraining createSmallTraining() {
    return new Pix2pixTraining()
        .architecture(new Architecture(2, 4, Norm.BATCH, 64, 1))
        .device(Device.CPU)
        .threshold(250)
        .batch(4)
        .rate(0.01)
        .epochs(4)
        .snapshotEvery(2);
  }

  @BeforeAll
  static void trainReferenceModel() throws IOException {
    result = createSmallTraining().train(PAIRS, new MeanGreyMatcher(), trainedDirectory);
  }

  @Test
  void validationErrorDecreases() {
    assertThat(result.snapshots()).extracting(EpochMetrics::epoch).containsExactly(0, 2, 4);
    assertThat(result.snapshots().get(2).error())
        .isLessThan(0.9 * result.snapshots().get(0).error());
  }

  @Test
  void bestSnapshotIsSelectedByReconstructionRate() {
    EpochMetrics earlySnapshot = new EpochMetrics(15, 9, 10, 80, 50);
    assertThat(
            TrainingDirectory.selectBestSnapshot(
                List.of(
                    new EpochMetrics(0, 10, 10, 99, 1),
                    earlySnapshot,
                    new EpochMetrics(55, 8, 10, 90, 40))))
        .isEqualTo(earlySnapshot);
    assertThat(result.model())
        .hasSameBinaryContentAs(
            trainedDirectory.resolve("epoch-00" + result.best().epoch() + ".safetensors"));
  }

  /** Depth 6 has a dropout layer, and the compact variant has noise. */
  @ParameterizedTest
  @EnumSource(Pix2pixVariant.class)
  void resumedTrainingMatchesUninterruptedTraining(
      Pix2pixVariant variant, @TempDir Path directory, @TempDir Path referenceDirectory)
      throws IOException {
    Architecture architecture = new Architecture(1, 6, Norm.BATCH, 64, 1, variant);
    Pix2pixTraining.Result expected =
        createSmallTraining()
            .architecture(architecture)
            .train(PAIRS, new MeanGreyMatcher(), referenceDirectory);
    Pix2pixTraining interruptedTraining =
        createSmallTraining()
            .architecture(architecture)
            .progress(
                (stage, done, total, message) -> {
                  if (stage.equals("training") && done == total / 2 + 3) {
                    Thread.currentThread().interrupt();
                  }
                });
    assertThatThrownBy(() -> interruptedTraining.train(PAIRS, new MeanGreyMatcher(), directory))
        .isInstanceOf(CancellationException.class);
    assertThat(Thread.interrupted()).isTrue();
    assertThat(directory.resolve("epoch-004.safetensors")).doesNotExist();

    Pix2pixTraining resumedTraining =
        createSmallTraining()
            .architecture(architecture)
            .progress((stage, done, total, message) -> assertThat(done).isGreaterThan(total / 2));
    assertThat(resumedTraining.train(PAIRS, new MeanGreyMatcher(), directory).snapshots())
        .isEqualTo(expected.snapshots());
    assertThat(directory.resolve("epoch-004.safetensors"))
        .hasSameBinaryContentAs(referenceDirectory.resolve("epoch-004.safetensors"));
  }

  @Test
  void trainRejectsDirectoryWithOtherTrainingOrFiles(@TempDir Path directory) throws IOException {
    assertThatIOException()
        .isThrownBy(
            () ->
                createSmallTraining()
                    .batch(2)
                    .train(PAIRS, new MeanGreyMatcher(), trainedDirectory))
        .withMessageContaining("batch: 4, not 2");
    assertThatIOException()
        .isThrownBy(
            () ->
                createSmallTraining()
                    .train(PAIRS.subList(1, 4), new MeanGreyMatcher(), trainedDirectory))
        .withMessageContaining("prints");
    Files.writeString(directory.resolve("thesis.txt"), "keep");
    assertThatIOException()
        .isThrownBy(() -> createSmallTraining().train(PAIRS, new MeanGreyMatcher(), directory))
        .withMessageContaining("contains other files");
    assertThat(directory.toFile().list()).containsExactly("thesis.txt");
  }

  @Test
  void sampleSheetIncludesRealPrintsOnlyWhenEnabled(@TempDir Path directory) throws IOException {
    // Two rows of the paper preset's 300x420 images; the training prints are 384x384.
    assertThat(Images.read(trainedDirectory.resolve("epoch-004.png")).height()).isEqualTo(2 * 422);
    createSmallTraining()
        .architecture(new Architecture(1, 3, Norm.INSTANCE, 128, 2))
        .epochs(1)
        .batch(27)
        .includeRealImages(true)
        .train(PAIRS, new MeanGreyMatcher(), directory);
    assertThat(Images.read(directory.resolve("epoch-001.png")).height()).isEqualTo(3 * 386);
  }

  @Test
  void trainRejectsBatchSizeThatExceedsMemory(@TempDir Path directory) {
    Pix2pixTraining oversizedTraining =
        createSmallTraining().architecture(Architecture.PAPER).batch(1_000_000);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> oversizedTraining.train(PAIRS, new MeanGreyMatcher(), directory))
        .withMessageContainingAll("batch size 1000000 requires about", "lower the batch");
    assertThat(directory).isEmptyDirectory();
  }

  @Test
  void generatorRejectsEncoderThatDiffersFromModel() {
    Options options = Options.NONE.with("model", result.model().toString());
    assertThat(new Pix2pixGenerator().with(options).modelChecksum()).isPresent();
    assertThatIllegalArgumentException()
        .isThrownBy(() -> new Pix2pixGenerator().with(options.with("encoder", "gray-square")))
        .withMessageContaining("trained with the encoder 'pointing-minutiae'");
  }

  @Test
  void learningRateIsConstantThenDecaysLinearly() {
    assertThat(List.of(0.0, 0.5, 0.75, 1.0))
        .map(Pix2pixTrainer::computeLearningRateFactor)
        .containsExactly(1.0, 1.0, 0.5, 0.0);
  }

  @Test
  void discriminatorOutputStrideIsSixteenPixels() {
    TorchRuntime runtime = TorchRuntime.forDevice(Device.CPU);
    PatchGan discriminator = new PatchGan(new Architecture(1, 9, Norm.INSTANCE, 512, 1));
    try (ParameterStore weights =
        ParameterStore.forTraining(
            Pix2pixTrainer.initializeWeights(discriminator.getParameterShapes(), new Chance(1)),
            runtime)) {
      long[] shape =
          runtime.runInference(
              () -> {
                Tensor blank = torch.zeros(1, 1, 512, 512);
                return TensorOps.toTensorData(discriminator.computeLogits(weights, blank, blank))
                    .getShape();
              });
      assertThat(shape).containsExactly(1, 1, 30, 30);
    }
  }
}
