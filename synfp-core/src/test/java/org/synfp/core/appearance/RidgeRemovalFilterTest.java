package org.synfp.core.appearance;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.google.common.hash.Hashing;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.synfp.api.GreyImage;
import org.synfp.core.calibration.AppearanceModelFitter;
import org.synfp.core.calibration.SensorTrainingSet;
import org.synfp.core.math.FloatGrid;
import org.synfp.core.neural.ModelArchive;
import org.synfp.core.neural.ModelFiles;
import org.synfp.core.neural.TensorData;
import org.synfp.encoding.ProgressListener;

class RidgeRemovalFilterTest {
  private static final int IMAGE_SIZE = 192;

  /** Returns concentric ridges from 0 to 1 with one minutia. */
  private static FloatGrid createRidges(int size, double period) {
    return FloatGrid.of(
        size,
        size,
        (x, y) -> {
          double radius = Math.hypot(x - size / 3.0, y - size / 2.0);
          double spiral = Math.atan2(y - size / 4.0, x - size / 1.5);
          return 0.5 + 0.5 * Math.cos(2 * Math.PI * radius / period + spiral);
        });
  }

  /** Returns the regression coefficient of {@code map} on {@code ridges}, after a high-pass. */
  private static double measureAmplitude(FloatGrid map, FloatGrid ridges) {
    FloatGrid detail = map.zip(map.blur(4), (value, mean) -> value - mean);
    FloatGrid reference = ridges.zip(ridges.blur(4), (value, mean) -> value - mean);
    return Math.abs(GridOps.sum(detail.zip(reference, (first, second) -> first * second)))
        / GridOps.sum(reference.map(value -> value * value));
  }

  /** The outermost ridge along an edge of the frame counts as a border, and may remain. */
  private static FloatGrid cropBorder(FloatGrid map) {
    return FloatGrid.of(map.width - 32, map.height - 32, (x, y) -> map.at(x + 16, y + 16));
  }

  @ParameterizedTest
  @CsvSource({"9, -2", "9, -12", "9, -170", "9, 60", "4, -40", "16, -40", "28, -40"})
  void removesRidgesAndKeepsMeanGrey(double period, double amplitude) {
    FloatGrid ridges = createRidges(IMAGE_SIZE, period);
    FloatGrid background = ridges.map(ridge -> Math.rint(180 + amplitude * ridge));
    FloatGrid filtered = RidgeRemovalFilter.filterGreyLevels(background);

    assertThat(measureAmplitude(cropBorder(filtered), cropBorder(ridges)))
        .isLessThan(0.02 * Math.abs(amplitude));
    assertThat(GridOps.sum(filtered) / GridOps.sum(background)).isCloseTo(1, within(0.01));
  }

  @Test
  void keepsShadingStraightBorderAndSpeck() {
    FloatGrid background =
        FloatGrid.of(
            IMAGE_SIZE,
            IMAGE_SIZE,
            (x, y) ->
                x < 30 - 0.1 * y ? 240 : Math.hypot(x - 120, y - 90) < 4 ? 40 : 225 - 0.1 * y);
    FloatGrid filtered = RidgeRemovalFilter.filterGreyLevels(background);

    FloatGrid errors = filtered.zip(background, (actual, expected) -> Math.abs(actual - expected));
    assertThat(errors.quantile(0.995)).isLessThan(2.5);
    assertThat(filtered.at(120, 90)).isCloseTo(40, within(8f));
  }

  @Test
  void keepsCircularAperture() {
    FloatGrid background =
        FloatGrid.of(IMAGE_SIZE, IMAGE_SIZE, (x, y) -> Math.hypot(x - 96, y - 96) < 100 ? 220 : 10);
    FloatGrid filtered = RidgeRemovalFilter.filterGreyLevels(background);

    FloatGrid errors = filtered.zip(background, (actual, expected) -> Math.abs(actual - expected));
    assertThat(errors.quantile(0.95)).isLessThan(5);
  }

  @Test
  @EnabledIfSystemProperty(named = "synfp.slow", matches = "true")
  void newModelStoresNoResiduePrint(@TempDir Path directory) throws IOException {
    FloatGrid ridges = createRidges(IMAGE_SIZE, 9);
    FloatGrid residue = ridges.map(ridge -> 235 - 8 * ridge);
    List<GreyImage> scans = IntStream.range(0, 60).mapToObj(i -> createScan(residue, i)).toList();
    SensorTrainingSet trainingSet =
        SensorTrainingSet.measureImages(scans, 8, 2, ProgressListener.NONE);
    assertThat(measureAmplitude(trainingSet.response().background(), ridges)).isGreaterThan(2);

    Path file = directory.resolve("trained.safetensors");
    TextureModel bundled = TextureModel.getBundled(TextureModel.DEFAULT_PRESET);
    TextureModel.of(
            bundled.getNetwork(), bundled.getWeights(), AppearanceModelFitter.fitModel(trainingSet))
        .save(file);

    assertThat(measureAmplitude(readMap(file, "glass.bare"), ridges)).isLessThan(0.1);
  }

  /** Returns {@code background} with stripes on its 60 right columns. */
  private static GreyImage createScan(FloatGrid background, int index) {
    byte[] pixels = new byte[IMAGE_SIZE * IMAGE_SIZE];
    for (int i = 0; i < pixels.length; i++) {
      boolean ridge = i % IMAGE_SIZE >= IMAGE_SIZE - 60 && (i / IMAGE_SIZE + index) % 9 < 4;
      pixels[i] = (byte) (ridge ? 40 : Math.round(background.values[i]));
    }
    return GreyImage.of(IMAGE_SIZE, IMAGE_SIZE, pixels);
  }

  @ParameterizedTest
  @ValueSource(strings = {"glass.bare", "print.marks.0", "surround.marks.2"})
  void loadingRemovesRidgesAndKeepsFileChecksum(String tensorName, @TempDir Path directory)
      throws IOException {
    Path file = directory.resolve("unfiltered.safetensors");
    TextureModel.loadByName("bundled:capacitive").save(file);
    ModelArchive model = ModelFiles.read(file, TextureModel.KIND);
    FloatGrid map = readMap(file, tensorName);
    FloatGrid pattern = createRidges(map.height, 5);
    FloatGrid ridges = FloatGrid.of(map.width, map.height, pattern::at);
    Map<String, TensorData> tensors = new HashMap<>(model.tensors());
    tensors.put(tensorName, GridOps.toTensorData(map.zip(ridges, (value, ridge) -> value - ridge)));
    ModelFiles.write(new ModelArchive(model.source(), model.settings(), tensors), file);
    assertThat(measureAmplitude(readMap(file, tensorName), ridges)).isGreaterThan(0.9);

    TextureModel loaded = TextureModel.load(file);
    Path savedFile = directory.resolve("filtered.safetensors");
    loaded.save(savedFile);

    assertThat(measureAmplitude(readMap(savedFile, tensorName), ridges)).isLessThan(0.03);
    assertThat(TextureModel.load(savedFile).getAppearance().computeMapChecksum())
        .isEqualTo(loaded.getAppearance().computeMapChecksum());
    assertThat(loaded.createGenerator("cpu").modelChecksum())
        .contains(Hashing.sha256().hashBytes(Files.readAllBytes(file)).toString());
  }

  @ParameterizedTest
  @ValueSource(strings = {"optical", "desktop", "capacitive"})
  void bundledModelNeedsNoFiltering(String preset, @TempDir Path directory) throws IOException {
    Path file = directory.resolve("copy.safetensors");
    TextureModel.loadByName("bundled:" + preset).save(file);

    assertThat(file)
        .hasSameBinaryContentAs(
            Path.of("src/main/resources/org/synfp/core/appearance", preset + ".safetensors"));
  }

  private static FloatGrid readMap(Path file, String tensorName) throws IOException {
    return GridOps.of(
        requireNonNull(ModelFiles.read(file, TextureModel.KIND).tensors().get(tensorName)));
  }
}
