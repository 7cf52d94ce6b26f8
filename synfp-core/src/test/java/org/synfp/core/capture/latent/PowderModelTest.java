package org.synfp.core.capture.latent;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.synfp.api.Chance;
import org.synfp.api.Point;
import org.synfp.core.math.ImageFrame;
import org.synfp.core.math.Quantiles;

class PowderModelTest {
  private static final int SIZE = 100;

  @Test
  void faintResidueHoldsFewerGrainsThatAreStillOpaque() {
    float[] faint = computeCoverage(0.15f);
    float[] ample = computeCoverage(1);
    assertThat(computeQuantile(faint, 0.5)).isLessThan(0.15);
    assertThat(computeQuantile(faint, 0.99)).isGreaterThan(0.5);
    assertThat(computeQuantile(ample, 0.5)).isGreaterThan(0.6);
  }

  private static float[] computeCoverage(float residueAmount) {
    float[] residue = new float[SIZE * SIZE];
    Arrays.fill(residue, residueAmount);
    NoiseFieldFactory noiseFactory =
        new NoiseFieldFactory(ImageFrame.ofStandardSize(SIZE, SIZE, 500));
    return new PowderModel(noiseFactory, new Chance(1))
        .computeCoverage(residue, new Point(0, 0), 0);
  }

  private static double computeQuantile(float[] values, double probability) {
    return Quantiles.computeQuantile(
        IntStream.range(0, values.length).mapToDouble(i -> values[i]), probability);
  }
}
