package org.synfp.torch.gan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Iterables;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.synfp.api.GreyImage;
import org.synfp.torch.Device;

@EnabledIfSystemProperty(named = "synfp.slow", matches = "true")
class GanTrainingTest {
  private static final int SIZE = 16;
  private static final GreyImage TWO_TONE_IMAGE = createTwoToneImage(40);

  @TempDir Path directory;

  /** Returns an image whose upper half has {@code darkLevel} and whose lower half is light. */
  private static GreyImage createTwoToneImage(int darkLevel) {
    byte[] pixels = new byte[SIZE * SIZE];
    Arrays.fill(pixels, (byte) 220);
    Arrays.fill(pixels, 0, pixels.length / 2, (byte) darkLevel);
    return GreyImage.of(SIZE, SIZE, 250, pixels);
  }

  private static GanTraining createSmallTraining(GanKind kind) {
    return new GanTraining(new GanShape(kind, SIZE, 8, 4)).device(Device.CPU).batch(4).phase(4);
  }

  private static double computeMeanAbsoluteError(GanSnapshot snapshot) throws IOException {
    try (GanSampler sampler = GanSampler.load(snapshot.file(), Device.CPU)) {
      assertThat(sampler.sample(0))
          .isEqualTo(sampler.sample(0))
          .isNotEqualTo(sampler.sample(1))
          .hasToString("GreyImage(16x16, 250 ppi)");
      return IntStream.range(0, 4)
          .mapToObj(sampler::sample)
          .flatMapToInt(
              image ->
                  IntStream.range(0, SIZE * SIZE)
                      .map(
                          i ->
                              Math.abs(
                                  image.get(i % SIZE, i / SIZE)
                                      - TWO_TONE_IMAGE.get(i % SIZE, i / SIZE))))
          .average()
          .orElseThrow();
    }
  }

  @ParameterizedTest
  @EnumSource
  void trainingReducesErrorOnSingleImage(GanKind kind) throws IOException {
    List<GanSnapshot> snapshots =
        createSmallTraining(kind)
            .rate(0.03)
            .images(160)
            .snapshotEvery(160)
            .train(List.of(TWO_TONE_IMAGE), directory);
    assertThat(snapshots).extracting(GanSnapshot::shown).containsExactly(0L, 160L);
    assertThat(snapshots.get(0).fullSize()).isEqualTo(kind == GanKind.STYLEGAN2);
    assertThat(computeMeanAbsoluteError(snapshots.get(1)))
        .isLessThan(0.6 * computeMeanAbsoluteError(snapshots.get(0)));
  }

  @ParameterizedTest
  @EnumSource(names = {"PROGRESSIVE", "STYLEGAN2"})
  void resumedTrainingMatchesUninterruptedWeights(GanKind kind) throws IOException {
    List<GreyImage> patches = List.of(TWO_TONE_IMAGE, createTwoToneImage(0));
    GanTraining training = createSmallTraining(kind).images(36).snapshotEvery(12);
    Path uninterruptedSnapshot =
        Iterables.getLast(training.train(patches, directory.resolve("uninterrupted"))).file();

    training.progress(
        (stage, completedCount, total, note) -> {
          if (completedCount == 16) {
            Thread.currentThread().interrupt();
          }
        });
    assertThatThrownBy(() -> training.train(patches, directory.resolve("interrupted")))
        .isInstanceOf(CancellationException.class);
    assertThat(Thread.interrupted()).isTrue();
    training.progress(
        (stage, completedCount, total, note) -> assertThat(completedCount).isGreaterThan(12));
    assertThat(Iterables.getLast(training.train(patches, directory.resolve("interrupted"))).file())
        .hasSameBinaryContentAs(uninterruptedSnapshot);
    assertThat(training.estimate(directory.resolve("interrupted"))).isEqualTo(Duration.ZERO);

    assertThatIOException()
        .isThrownBy(
            () ->
                training.train(
                    List.of(TWO_TONE_IMAGE, createTwoToneImage(1)),
                    directory.resolve("interrupted")))
        .withMessageContaining("(patches: 2 with checksum");
  }

  @Test
  void growthFollowsPaperSchedule() {
    GanShape shape = GanShape.paper(GanKind.PROGRESSIVE);
    TrainingSchedule schedule =
        new TrainingSchedule(
            shape, TrainingSchedule.computeDefaultPhaseLength(shape, 12_000_000), 0, 0, 10);
    assertThat(schedule.getStage(599_999)).isEqualTo(new GrowthStage(4, 1));
    assertThat(schedule.getStage(900_000)).isEqualTo(new GrowthStage(8, 0.5));
    assertThat(schedule.getStage(1_200_000)).isEqualTo(new GrowthStage(8, 1));
    // As in the paper's Table 4 and Figure 3.
    assertThat(schedule.getStage(7_500_000).resolution()).isEqualTo(256);
    assertThat(schedule.getStage(7_840_000).resolution()).isEqualTo(512);
    assertThat(schedule.getStage(12_000_000)).isEqualTo(new GrowthStage(512, 1));
  }

  @Test
  void trainingRejectsInvalidConfiguration() {
    assertThatIllegalArgumentException()
        .isThrownBy(
            () ->
                createSmallTraining(GanKind.PROGRESSIVE)
                    .images(12)
                    .train(List.of(TWO_TONE_IMAGE), directory))
        .withMessageContaining("needs 16 images to reach its full size");
    assertThatIllegalArgumentException()
        .isThrownBy(
            () ->
                createSmallTraining(GanKind.STYLEGAN)
                    .train(List.of(GreyImage.of(8, 8, new byte[64])), directory))
        .withMessageContaining("16 pixels square");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> GanShape.of(GanKind.STYLEGAN, 100, 8))
        .withMessageContaining("power of two");
    assertThat(directory).isEmptyDirectory();
  }
}
