package org.synfp.torch.learned;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.synfp.api.GreyImage;
import org.synfp.core.appearance.AppearanceChannel;
import org.synfp.core.appearance.AppearanceMaps;
import org.synfp.core.appearance.GridOps;
import org.synfp.core.appearance.QuantileTransform;
import org.synfp.core.appearance.SensorResponse;
import org.synfp.core.calibration.ApertureDetector;
import org.synfp.core.calibration.AppearanceModelFitter;
import org.synfp.core.calibration.SensorTrainingSet;
import org.synfp.core.calibration.TrainingExample;
import org.synfp.core.math.FloatGrid;
import org.synfp.core.neural.TensorData;
import org.synfp.torch.Progress;

@EnabledIfSystemProperty(named = "synfp.slow", matches = "true")
class SensorTrainingSetTest {
  private static final SensorTrainingSet NOISY_SET = createTrainingSet(6, 80);

  private static SensorTrainingSet createTrainingSet(double noise, int printCount) {
    List<GreyImage> prints =
        SimulatedSensor.createFingers(noise, false).stream()
            .flatMap(List::stream)
            .limit(printCount)
            .toList();
    return SensorTrainingSet.measureImages(prints, 8, 2, Progress.NONE);
  }

  @Test
  void backgroundHasShadingAndSpeckButNoRidges() {
    SensorResponse response = NOISY_SET.response();
    assertThat(response.negative()).isFalse();
    assertThat(response.inkGrey()).isCloseTo(SimulatedSensor.RIDGE_GREY, within(8));
    FloatGrid errors =
        FloatGrid.of(
            SimulatedSensor.WIDTH,
            SimulatedSensor.HEIGHT,
            (x, y) ->
                Math.abs(response.background().at(x, y) - SimulatedSensor.getBackgroundAt(x, y)));
    assertThat(errors.quantile(1)).isLessThan(9);
  }

  @Test
  void fixedPatternIncludesSensorSmearButNotFingerScar() {
    Map<String, TensorData> tensors = new HashMap<>();
    AppearanceModelFitter.fitModel(NOISY_SET).write(new HashMap<>(), tensors);
    FloatGrid ink = GridOps.of(tensors.get("print.marks.0"));
    assertThat(ink.at(SimulatedSensor.SMEAR_X / 4, SimulatedSensor.SMEAR_Y / 4))
        .isGreaterThan(0.8f);
    assertThat(ink.at(110 / 4, 92 / 4)).isCloseTo(0, within(0.05f));
  }

  @Test
  void detectsSingleApertureEdge() {
    Map<String, String> edges =
        ApertureDetector.detectAperture(NOISY_SET).orElseThrow().options().values();
    assertThat(edges).hasSize(1);
    edges.forEach(
        (degrees, distance) -> {
          assertThat(Integer.parseInt(degrees)).isCloseTo(SimulatedSensor.EDGE_DEGREES, within(4));
          assertThat(Integer.parseInt(distance))
              .isCloseTo(SimulatedSensor.EDGE_DISTANCE, within(3));
        });
  }

  @Test
  void backgroundIsUniformWithFewImages() {
    assertThat(createTrainingSet(6, 8).response().background().values).hasSize(1);
  }

  @Test
  void quantileTransformIsStandardizedAndInvertible() {
    List<AppearanceMaps> prints =
        NOISY_SET.examples().stream().map(TrainingExample::print).toList();
    QuantileTransform quantileTransform = QuantileTransform.fit(prints);
    double meanSquare = 0;
    for (AppearanceMaps print : prints) {
      List<FloatGrid> scores = quantileTransform.toScores(print.maps());
      meanSquare +=
          print.region().computeMean(scores.get(0).map(score -> score * score)) / prints.size();
      FloatGrid roundTripErrors =
          quantileTransform
              .toMaps(scores)
              .get(0)
              .zip(print.get(AppearanceChannel.INK), (a, b) -> Math.abs(a - b));
      assertThat(print.region().computeMean(roundTripErrors)).isLessThan(0.005);
    }
    assertThat(meanSquare).isCloseTo(1, within(0.1));
  }
}
