package org.synfp.core.math;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.synfp.api.Chance;

class NoiseTileTest {
  /** Larger than the tile, so that the image includes the tile boundaries. */
  private static final int IMAGE_SIZE = 400;

  private static double computeCovariance(float[][] rows, int dx, int dy) {
    double sum = 0;
    for (int y = 0; y + dy < IMAGE_SIZE; y++) {
      for (int x = 0; x + dx < IMAGE_SIZE; x++) {
        sum += rows[y][x] * rows[y + dy][x + dx];
      }
    }
    return sum / (IMAGE_SIZE - dx) / (IMAGE_SIZE - dy);
  }

  @ParameterizedTest
  @ValueSource(doubles = {0.8, 2.2})
  void noiseIsIsotropicWithUnitVariance(double blurSigma) {
    NoiseTile.Reader reader = new NoiseTile(251, blurSigma).new Reader(new Chance(1));
    float[][] rows = new float[IMAGE_SIZE][IMAGE_SIZE];
    for (int y = 0; y < IMAGE_SIZE; y++) {
      reader.readRow(y, rows[y]);
    }
    double variance = computeCovariance(rows, 0, 0);
    double expectedLagTwoCorrelation = StrictMath.exp(-1 / (blurSigma * blurSigma));
    assertThat(variance).isCloseTo(1, within(0.08));
    assertThat(computeCovariance(rows, 2, 0) / variance)
        .isCloseTo(expectedLagTwoCorrelation, within(0.03));
    assertThat(computeCovariance(rows, 0, 2) / variance)
        .isCloseTo(expectedLagTwoCorrelation, within(0.03));
  }
}
