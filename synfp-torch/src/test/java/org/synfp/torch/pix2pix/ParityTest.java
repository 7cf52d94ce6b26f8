package org.synfp.torch.pix2pix;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.bytedeco.pytorch.Tensor;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.synfp.api.Chance;
import org.synfp.api.Contact;
import org.synfp.api.Encoder;
import org.synfp.api.Generator;
import org.synfp.api.GreyImage;
import org.synfp.api.ScalarField;
import org.synfp.api.Template;
import org.synfp.core.Population;
import org.synfp.core.Recipe;
import org.synfp.core.Recipe.Step;
import org.synfp.core.neural.TensorData;
import org.synfp.torch.Device;
import org.synfp.torch.nn.ImageTensors;
import org.synfp.torch.nn.ParameterStore;
import org.synfp.torch.nn.RandomTensorSource;
import org.synfp.torch.nn.TensorOps;
import org.synfp.torch.nn.TorchRuntime;

/**
 * Compares the U-Net with Python's torch, using fixtures from {@code src/test/python/parity.py}.
 */
class ParityTest {
  private static final Path FIXTURE_DIRECTORY =
      Path.of("src/test/resources/org/synfp/torch/pix2pix");
  private static final Path PARITY_DIRECTORY =
      Path.of(System.getProperty("synfp.parity", FIXTURE_DIRECTORY.toString()));

  /** Produces the input map that the script passes to its networks. */
  private static final class TestPatternEncoder implements Encoder {
    @Override
    public String name() {
      return "marks";
    }

    @Override
    public GreyImage encode(Template template) {
      byte[] pixels = new byte[template.width() * template.height()];
      for (int i = 0; i < pixels.length; i++) {
        int x = i % template.width();
        int band = i / template.width() / 5;
        int patternValue = (x / 7 * 31 + band * (band + x / 64)) % 23;
        pixels[i] = (byte) (patternValue == 0 ? 0 : patternValue == 1 ? 255 : 128);
      }
      return GreyImage.of(template.width(), template.height(), pixels);
    }
  }

  @ParameterizedTest
  @EnumSource(Norm.class)
  void outputMatchesPyTorch(Norm norm) throws IOException {
    Pix2pixModel model = Pix2pixModel.read(PARITY_DIRECTORY.resolve(norm + "_net_G.pth"));
    assertThat(model.architecture().norm()).isEqualTo(norm);
    assertThat(model.architecture().depth()).isEqualTo(9);

    try (UNetInferenceEngine engine =
        new UNetInferenceEngine(
            model.architecture(),
            model.weights(),
            ForwardMode.EVAL,
            new TestPatternEncoder(),
            TorchRuntime.forDevice(Device.CPU))) {
      byte[] actual = engine.render(Template.of(300, 420, List.of()), new Chance(1)).pixels();
      assertMatchesFixture(actual, norm + ".grey");
    }
  }

  @ParameterizedTest
  @EnumSource(Norm.class)
  void authorsModeMatchesPyTorchInTrainingMode(Norm norm) throws IOException {
    Pix2pixModel model = Pix2pixModel.read(PARITY_DIRECTORY.resolve(norm + "_net_G.pth"));
    assertThat(model.mode()).isEqualTo(ForwardMode.AUTHORS);
    TorchRuntime runtime = TorchRuntime.forDevice(Device.CPU);
    UNet network = new UNet(model.architecture());
    GreyImage map = new TestPatternEncoder().encode(Template.of(512, 512, List.of()));
    // PyTorch's output is for the first map alone, so the second must not affect it.
    List<GreyImage> maps = List.of(map, GreyImage.of(512, 512, new byte[512 * 512]));

    try (ParameterStore weights = ParameterStore.forInference(model.weights(), runtime)) {
      GreyImage actual =
          runtime.runInference(
              () -> {
                Tensor input = ImageTensors.toBatch(maps, runtime::moveToDevice);
                List<Tensor> noise =
                    network
                        .sampleNoise(
                            input, model.mode(), new RandomTensorSource(new Chance(1), runtime))
                        .stream()
                        .map(ParityTest::createDropoutPattern)
                        .toList();
                Tensor prints = network.forward(weights, input, noise, model.mode());
                return ImageTensors.toImage(
                    ImageTensors.toBytes(
                        prints.narrow(0, 0, 1).narrow(2, 46, 420).narrow(3, 106, 300)),
                    GreyImage.STANDARD_PPI);
              });
      assertMatchesFixture(actual.pixels(), norm + "-authors.grey");
    }
  }

  private static Contact createBlankContact() {
    ScalarField zeros = ScalarField.of(64, 64, new float[64 * 64]);
    return new Contact(zeros, zeros, zeros, List.of(), 1, Template.of(64, 64, List.of()));
  }

  /** Drops every third element, as the script does. */
  private static Tensor createDropoutPattern(Tensor noise) {
    var values = IntStream.iterate(0, i -> (i + 1) % 3).iterator();
    return TensorOps.of(TensorData.of(noise.shape(), values::nextInt));
  }

  private static void assertMatchesFixture(byte[] actual, String fileName) throws IOException {
    byte[] expected = Files.readAllBytes(PARITY_DIRECTORY.resolve(fileName));
    assertThat(IntStream.range(0, expected.length).map(i -> expected[i]).distinct().count())
        .isGreaterThan(100);
    int stride = actual.length / expected.length;
    assertThat(
            IntStream.range(0, expected.length)
                .map(i -> Math.abs((actual[i * stride] & 0xff) - (expected[i] & 0xff)))
                .max()
                .orElseThrow())
        .isLessThanOrEqualTo(1);
  }

  @Test
  void dropoutDependsOnSeedOnlyInAuthorsMode() {
    Step step =
        Step.of("pix2pix")
            .with("model", FIXTURE_DIRECTORY.resolve("batch_net_G.pth").toString())
            .with("encoder", "directed-line")
            .with("device", "cpu");
    Contact contact = createBlankContact();
    Generator authors = new Pix2pixGenerator().with(step.options());
    Generator eval = new Pix2pixGenerator().with(step.with("mode", "eval").options());

    assertThat(authors.render(contact, new Chance(1)))
        .isEqualTo(authors.render(contact, new Chance(1)))
        .isNotEqualTo(authors.render(contact, new Chance(2)));
    assertThat(eval.render(contact, new Chance(1))).isEqualTo(eval.render(contact, new Chance(2)));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> new Pix2pixGenerator().with(step.with("mode", "training").options()))
        .withMessage("mode must be authors or eval, not 'training'");
  }

  @Test
  void paperArchitectureHasPublishedParameterShapes() {
    var generatorShapes = new UNet(Architecture.PAPER).getParameterShapes().values();
    assertThat(generatorShapes).hasSize(36);
    assertThat(generatorShapes.stream().mapToLong(TensorData::countElements).sum())
        .isEqualTo(66_987_393);
    assertThat(new PatchGan(Architecture.PAPER).getParameterShapes().values())
        .filteredOn(shape -> shape.length == 4)
        .extracting(shape -> shape[0])
        .containsExactly(64L, 128L, 256L, 512L, 512L, 1L);
  }

  @Test
  void paperPresetRunsOnAuthorsCheckpointOnlyWithEncoderOption() {
    Step step =
        Step.of("pix2pix").with("model", FIXTURE_DIRECTORY.resolve("batch_net_G.pth").toString());
    Recipe paperRecipe = Recipe.preset("paper");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Population.of(paperRecipe.withGenerator(step)))
        .withMessageContaining("set the option 'encoder'");
    List<GreyImage> images =
        Population.of(paperRecipe.withGenerator(step.with("encoder", "directed-line")))
            .impressions()
            .limit(2)
            .map(impression -> impression.image())
            .toList();
    assertThat(images).doesNotHaveDuplicates().allMatch(i -> i.width() == 300 && i.height() == 420);
  }

  @ParameterizedTest
  @EnumSource(Norm.class)
  void readRejectsTruncatedFileAndReportsItsName(Norm norm, @TempDir Path directory)
      throws IOException {
    byte[] completeFile = Files.readAllBytes(FIXTURE_DIRECTORY.resolve(norm + "_net_G.pth"));
    for (int length : new int[] {4, 100, 3000, completeFile.length / 2, completeFile.length - 1}) {
      Path file = Files.write(directory.resolve("cut.pth"), Arrays.copyOf(completeFile, length));
      assertThatIllegalArgumentException()
          .isThrownBy(() -> Pix2pixModel.read(file))
          .withMessageContainingAll("cut.pth", "truncated");
    }
  }

  @Test
  void readRejectsUnsupportedPickleGlobal(@TempDir Path directory) throws IOException {
    String validContent =
        Files.readString(FIXTURE_DIRECTORY.resolve("batch_net_G.pth"), ISO_8859_1);
    Path file = directory.resolve("other.pth");
    Files.writeString(
        file, validContent.replace("collections\nOrderedDict", "builtins\nprint"), ISO_8859_1);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Pix2pixModel.read(file))
        .withMessageContaining("references builtins.print");
  }
}
