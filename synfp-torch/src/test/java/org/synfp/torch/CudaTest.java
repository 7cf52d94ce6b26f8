package org.synfp.torch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.common.collect.Iterables;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.synfp.api.GreyImage;
import org.synfp.api.Matcher;
import org.synfp.core.Impression;
import org.synfp.core.Population;
import org.synfp.core.Recipe;
import org.synfp.core.Recipe.Step;
import org.synfp.torch.gan.GanKind;
import org.synfp.torch.gan.GanSampler;
import org.synfp.torch.gan.GanShape;
import org.synfp.torch.gan.GanTraining;
import org.synfp.torch.learned.LearnedTraining;
import org.synfp.torch.nn.TorchRuntime;
import org.synfp.torch.pix2pix.Architecture;
import org.synfp.torch.pix2pix.Norm;
import org.synfp.torch.pix2pix.Pix2pixTraining;
import org.synfp.torch.pix2pix.TrainingPair;

/**
 * Compares generation and training on a GPU with the CPU. It is skipped if there is no GPU, unless
 * the system property {@code synfp.device} names the device to test.
 */
class CudaTest {
  private static final Path MODEL_DIRECTORY = Path.of("src/test/resources/org/synfp/torch/pix2pix");

  private static final Device DEVICE = new Device(System.getProperty("synfp.device", "auto"));

  @TempDir Path directory;

  @BeforeEach
  void assumeGpuIsAvailable() {
    assumeTrue(TorchRuntime.forDevice(DEVICE).isCuda() || !DEVICE.equals(Device.AUTO));
  }

  static Stream<Recipe> provideRecipes() {
    Step pix2pix = Step.of("pix2pix").with("encoder", "directed-line");
    return Stream.of(
        Recipe.preset("optical").withGenerator("learned"),
        Recipe.preset("hard").withGenerator("learned").withSize(301, 422),
        Recipe.preset("capacitive"),
        Recipe.preset("optical").withPpi(508),
        Recipe.preset("rolled"),
        Recipe.preset("paper")
            .withGenerator(pix2pix.with("model", MODEL_DIRECTORY + "/batch_net_G.pth")),
        Recipe.preset("paper")
            .withGenerator(pix2pix.with("model", MODEL_DIRECTORY + "/instance_net_G.pth")));
  }

  private static Stream<Impression> generateImpressions(Recipe recipe, String device) {
    Recipe smallRecipe = recipe.withSubjects(8).withFingers(1).withImpressions(3);
    return Population.of(smallRecipe.withGenerator(recipe.generator().with("device", device)))
        .impressions();
  }

  @ParameterizedTest
  @MethodSource("provideRecipes")
  void gpuImagesMatchCpuImagesWithinRoundingError(Recipe recipe) {
    List<GreyImage> expected = generateImpressions(recipe, "cpu").map(Impression::image).toList();
    List<GreyImage> actual =
        generateImpressions(recipe, DEVICE.name()).map(Impression::image).toList();
    for (int i = 0; i < expected.size(); i++) {
      assertImagesAgree(actual.get(i), expected.get(i));
    }
  }

  private static void assertImagesAgree(GreyImage actual, GreyImage expected) {
    byte[] a = expected.pixels();
    byte[] b = actual.pixels();
    IntSummaryStatistics differences =
        IntStream.range(0, a.length)
            .map(k -> Math.abs((a[k] & 0xff) - (b[k] & 0xff)))
            .summaryStatistics();
    assertThat(differences.getAverage()).isLessThan(0.3);
    assertThat(differences.getMax()).isLessThanOrEqualTo(3);
  }

  @ParameterizedTest
  @MethodSource("provideRecipes")
  void imageIsIndependentOfBatchComposition(Recipe recipe) {
    List<Impression> impressions = generateImpressions(recipe, DEVICE.name()).toList();
    List<GreyImage> expected = impressions.stream().map(Impression::image).toList();
    assertThat(impressions.parallelStream().map(Impression::image))
        .containsExactlyElementsOf(expected);
    assertThat(Impression.renderAll(impressions))
        .map(Impression::image)
        .containsExactlyElementsOf(expected);
  }

  /** Returns the losses of each step that {@code training} reports. */
  private static List<double[]> recordLosses(AbstractTraining<?> training, Device device) {
    List<double[]> losses = new ArrayList<>();
    training
        .device(device)
        .progress(
            (stage, completedCount, totalCount, detail) -> {
              if (stage.equals("training")) {
                losses.add(
                    Pattern.compile("-?[0-9]+\\.[0-9]+")
                        .matcher(detail)
                        .results()
                        .mapToDouble(match -> Double.parseDouble(match.group()))
                        .toArray());
              }
            });
    return losses;
  }

  /** Rounding errors grow with each update, so only the first step's losses are compared. */
  private static void assertLossesAgree(
      List<double[]> actual, List<double[]> expected, double relativeTolerance) {
    assertThat(actual).hasSameSizeAs(expected).hasSizeGreaterThan(1);
    assertThat(actual.get(0)).isNotEmpty().hasSameSizeAs(expected.get(0));
    for (int i = 0; i < expected.get(0).length; i++) {
      double loss = expected.get(0)[i];
      assertThat(actual.get(0)[i])
          .isCloseTo(loss, within(relativeTolerance * Math.max(1, Math.abs(loss))));
    }
  }

  /** Trains on {@code device}, and returns the losses of each step. */
  private interface TrainingRun {
    List<double[]> recordLosses(Device device, Path output) throws IOException;
  }

  private void assertTrainingAgreesWithCpu(TrainingRun run) throws IOException {
    assertLossesAgree(
        run.recordLosses(DEVICE, directory.resolve("gpu")),
        run.recordLosses(Device.CPU, directory.resolve("cpu")),
        0.1);
  }

  private static List<Impression> generateTrainingPrints(int size) {
    Recipe recipe = Recipe.preset("easy").withSubjects(8).withFingers(1).withImpressions(1);
    return Population.of(recipe.withSize(size, size)).impressions().toList();
  }

  private List<double[]> trainLearned(Device device) {
    LearnedTraining training = new LearnedTraining().steps(5);
    List<double[]> losses = recordLosses(training, device);
    training.train(generateTrainingPrints(192).stream().map(Impression::image).toList());
    return losses;
  }

  @Test
  void learnedTrainingAgreesWithCpu() {
    assertLossesAgree(trainLearned(DEVICE), trainLearned(Device.CPU), 0.01);
  }

  /** The run includes growth with a fade-in, and StyleGAN2's two lazy penalties. */
  private List<double[]> trainGan(GanKind kind, Device device, Path output) throws IOException {
    GanTraining training = new GanTraining(new GanShape(kind, 16, 8, 4)).batch(4).phase(8);
    List<double[]> losses = recordLosses(training, device);
    List<GreyImage> patches = generateTrainingPrints(64).stream().map(CudaTest::cropPatch).toList();
    Path snapshot = Iterables.getLast(training.images(48).train(patches, output)).file();
    try (GanSampler sampler = GanSampler.load(snapshot, device);
        GanSampler cpuSampler = GanSampler.load(snapshot, Device.CPU)) {
      assertImagesAgree(sampler.sample(1), cpuSampler.sample(1));
    }
    return losses;
  }

  private static GreyImage cropPatch(Impression impression) {
    GreyImage image = impression.image();
    byte[] pixels = new byte[16 * 16];
    for (int i = 0; i < pixels.length; i++) {
      pixels[i] = (byte) image.get(24 + i % 16, 24 + i / 16);
    }
    return GreyImage.of(16, 16, pixels);
  }

  @ParameterizedTest
  @EnumSource
  void ganTrainingAgreesWithCpu(GanKind kind) throws IOException {
    assertTrainingAgreesWithCpu((device, output) -> trainGan(kind, device, output));
  }

  private List<double[]> trainLayoutGan(GanKind kind, Device device, Path output)
      throws IOException {
    GanTraining training = new GanTraining(GanShape.cpu(kind)).batch(4).images(12);
    List<double[]> losses = recordLosses(training, device);
    List<GreyImage> patches = generateTrainingPrints(256).stream().map(Impression::image).toList();
    Path snapshot = Iterables.getLast(training.train(patches, output)).file();
    try (GanSampler sampler = GanSampler.load(snapshot, device)) {
      assertThat(sampler.sample(1)).hasToString("GreyImage(256x256, 500 ppi)");
    }
    return losses;
  }

  @ParameterizedTest
  @EnumSource
  void layoutGanTrainingAgreesWithCpu(GanKind kind) throws IOException {
    assertTrainingAgreesWithCpu((device, output) -> trainLayoutGan(kind, device, output));
  }

  private List<double[]> trainPix2pix(Norm norm, Device device, Path output) throws IOException {
    Pix2pixTraining training =
        new Pix2pixTraining().architecture(new Architecture(4, 4, norm, 256, 1)).batch(2).epochs(1);
    List<double[]> losses = recordLosses(training, device);
    List<TrainingPair> pairs =
        generateTrainingPrints(256).stream()
            .map(print -> new TrainingPair(print.name(), print.image(), print.truth().template()))
            .toList();
    training.threshold(1).train(pairs, new ConstantMatcher(), output);
    return losses;
  }

  @ParameterizedTest
  @EnumSource
  void pix2pixTrainingAgreesWithCpu(Norm norm) throws IOException {
    assertTrainingAgreesWithCpu((device, output) -> trainPix2pix(norm, device, output));
  }

  /** A stub for the validation of snapshots, whose result these tests do not read. */
  private static final class ConstantMatcher implements Matcher.OfImages<GreyImage> {
    @Override
    public String name() {
      return "constant";
    }

    @Override
    public GreyImage enrol(GreyImage image) {
      return image;
    }

    @Override
    public double compare(GreyImage probe, GreyImage candidate) {
      return 0;
    }
  }
}
