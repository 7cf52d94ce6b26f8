package org.synfp.eval.statistics;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;

class FloatSorterTest {
  @Test
  void sortAgreesWithTheJdk() {
    Random random = new Random(1);
    float[] special = {0f, -0f, Float.POSITIVE_INFINITY, Float.NEGATIVE_INFINITY, Float.MIN_VALUE};
    float[] values = new float[100_000];
    for (int i = 0; i < values.length; i++) {
      // The narrow clusters fill buckets that are large enough for the counting sort.
      values[i] =
          switch (i % 4) {
            case 0 -> special[random.nextInt(special.length)];
            case 1 -> 0.5f + 0.01f * random.nextFloat();
            case 2 -> -0.5f - 0.01f * random.nextFloat();
            default -> (float) random.nextGaussian();
          };
    }
    float[] expected = values.clone();
    Arrays.sort(expected);
    FloatSorter.sort(values);
    assertThat(Arrays.mismatch(values, expected)).isEqualTo(-1);
  }
}
