package org.synfp.eval;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.LongFunction;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.synfp.api.Chance;
import org.synfp.api.GreyImage;
import org.synfp.eval.metrics.SnapshotScore;

@EnabledIfSystemProperty(named = "synfp.slow", matches = "true")
class SnapshotScoresTest {
  private static final int SAMPLE_COUNT = 300;
  private static final QualityBar QUALITY_BAR =
      new QualityBar(SharedFolderTest.createScorer(image -> image.get(0, 0)), 35);
  private static final List<GreyImage> REAL =
      LongStream.range(1000, 1100).mapToObj(createRidgeSampler(1, 60)).toList();

  @TempDir Path directory;

  /**
   * Returns a sampler of noisy stripes at random angles. Odd-indexed images store {@code quality}
   * in their first pixel, and the others 0.
   */
  private static LongFunction<GreyImage> createRidgeSampler(double signalWeight, int quality) {
    return sampleIndex -> {
      Chance random = new Chance(sampleIndex);
      double angle = random.uniform(0, Math.PI);
      byte[] pixels = new byte[16 * 16];
      for (int i = 0; i < pixels.length; i++) {
        double wave = Math.cos(i % 16 * Math.cos(angle) + (i >> 4) * Math.sin(angle) + sampleIndex);
        pixels[i] =
            (byte)
                (int)
                    (128
                        + 100 * (signalWeight * wave + (1 - signalWeight) * random.uniform(-1, 1)));
      }
      pixels[0] = (byte) (sampleIndex % 2 * quality);
      return GreyImage.of(16, 16, pixels);
    };
  }

  @Test
  void selectsFullSizeSnapshotByGoodCountThenDistance() throws IOException {
    try (SnapshotScores scores = new SnapshotScores(REAL, QUALITY_BAR, SAMPLE_COUNT, directory)) {
      SnapshotScore noise = scores.add(100, true, createRidgeSampler(0, 40));
      SnapshotScore noisyRidges = scores.add(200, true, createRidgeSampler(0.6, 40));
      SnapshotScore lowResolution = scores.add(300, false, createRidgeSampler(1, 60));
      scores.add(400, true, createRidgeSampler(1, 35));

      assertThat(noisyRidges.distance())
          .isBetween(1.2 * lowResolution.distance(), noise.distance() / 1.2);
      assertThat(noisyRidges.good()).isEqualTo(SAMPLE_COUNT / 2);
      assertThat(noisyRidges.meanQuality()).isEqualTo(20);
      assertThat(scores.best()).isEqualTo(noisyRidges);
      assertThat(scores.summary()).containsPattern("200 +20 +50% .* best");
      assertThat(scores.writeReport())
          .content()
          .contains("Mean quality", "Fraction of quality above 35", "Quality of the best snapshot")
          .doesNotContain("class=\"print\"");
      assertThat(scores.writeReport(true)).content().contains("class=\"print\"", "private");
    }
    assertThat(directory.resolve("snapshots.csv"))
        .content()
        .hasLineCount(5)
        .contains("200,true,300,150,");
  }

  @Test
  void lastSnapshotIsPreferredIfItHasOneGoodSample() throws IOException {
    try (SnapshotScores scores = new SnapshotScores(REAL, QUALITY_BAR, 20, directory)) {
      SnapshotScore first = scores.add(100, true, createRidgeSampler(1, 60));
      SnapshotScore later =
          scores.add(200, true, index -> createRidgeSampler(0.8, index == 1 ? 40 : 0).apply(index));
      scores.add(300, true, createRidgeSampler(1, 35));
      assertThat(scores.best()).isEqualTo(first);

      scores.preferLastSnapshot();
      assertThat(scores.best()).isEqualTo(later);
    }
  }

  @Test
  void rescoresSnapshotOnlyIfChanged() throws IOException {
    try (SnapshotScores scores = new SnapshotScores(REAL, QUALITY_BAR, 20, directory)) {
      SnapshotScore first = scores.add(1, true, createRidgeSampler(1, 60));
      AtomicInteger generatedCount = new AtomicInteger();
      assertThat(
              scores.add(
                  1,
                  true,
                  sampleIndex -> createRidgeSampler(1, 60).apply(generatedCount.getAndIncrement())))
          .isEqualTo(first);
      assertThat(generatedCount).hasValueLessThan(20);
      assertThat(scores.add(1, true, createRidgeSampler(0.5, 10)).good()).isZero();
    }
  }
}
