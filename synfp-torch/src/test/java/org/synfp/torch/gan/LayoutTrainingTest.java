package org.synfp.torch.gan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Iterables;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.synfp.api.GreyImage;
import org.synfp.core.Population;
import org.synfp.core.Recipe;
import org.synfp.core.analysis.RidgeAnalysis;
import org.synfp.torch.Device;

@EnabledIfSystemProperty(named = "synfp.slow", matches = "true")
class LayoutTrainingTest {
  private static final int SAMPLE_COUNT = 20;
  private static final List<GreyImage> PATCHES =
      Population.of(
              Recipe.preset("optical").withGenerator("gabor").withSubjects(1).withImpressions(1))
          .impressions()
          .limit(2)
          .flatMap(impression -> Patches.CPU.cut(impression.image()).stream())
          .toList();

  @TempDir Path directory;

  private static GanTraining createTraining(GanKind kind) {
    return new GanTraining(GanShape.cpu(kind)).device(Device.CPU).batch(4).images(4);
  }

  /** Returns the number of samples of {@code snapshot} that have a core. */
  private static long countSamplesWithCore(GanSnapshot snapshot) throws IOException {
    try (GanSampler sampler = GanSampler.load(snapshot.file(), Device.CPU)) {
      assertThat(sampler.sample(0))
          .isEqualTo(sampler.sample(0))
          .hasToString("GreyImage(256x256, 500 ppi)");
      return IntStream.range(0, SAMPLE_COUNT)
          .mapToObj(seed -> RidgeAnalysis.of(sampler.sample(seed)).detectCores().size())
          .filter(coreCount -> coreCount == 1 || coreCount == 2)
          .count();
    }
  }

  @ParameterizedTest
  @EnumSource
  void pretrainedNetworkDrawsCoresAtFullSize(GanKind kind) throws IOException {
    List<GanSnapshot> snapshots = createTraining(kind).train(PATCHES, directory);

    assertThat(snapshots).hasSize(2).allMatch(GanSnapshot::fullSize);
    assertThat(countSamplesWithCore(snapshots.get(0))).isGreaterThanOrEqualTo(14);
  }

  @Test
  void trainingFromScratchGrowsAndIsNotResumedAsPretrained() throws IOException {
    List<GanSnapshot> snapshots =
        createTraining(GanKind.STYLEGAN)
            .fromScratch()
            .images(16)
            .phase(4)
            .train(PATCHES, directory);

    assertThat(snapshots)
        .extracting(GanSnapshot::fullSize)
        .containsExactly(false, false, false, false, true);
    assertThat(countSamplesWithCore(snapshots.get(0))).isLessThan(14);
    assertThatIOException()
        .isThrownBy(() -> createTraining(GanKind.STYLEGAN).train(PATCHES, directory))
        .withMessageContaining("not none (pretrained)");
  }

  @Test
  void resumedTrainingMatchesUninterruptedWeights() throws IOException {
    GanTraining training = createTraining(GanKind.STYLEGAN2).images(40).snapshotEvery(12);
    Path expected =
        Iterables.getLast(training.train(PATCHES, directory.resolve("uninterrupted"))).file();

    training.progress(
        (stage, completedCount, total, note) -> {
          if (completedCount == 16) {
            Thread.currentThread().interrupt();
          }
        });
    assertThatThrownBy(() -> training.train(PATCHES, directory.resolve("interrupted")))
        .isInstanceOf(CancellationException.class);
    assertThat(Thread.interrupted()).isTrue();
    training.progress(
        (stage, completedCount, total, note) -> assertThat(completedCount).isGreaterThan(12));

    assertThat(Iterables.getLast(training.train(PATCHES, directory.resolve("interrupted"))).file())
        .hasSameBinaryContentAs(expected);
  }

  @Test
  void rejectsShapeWithoutPretrainedWeightsAndOtherPpi() {
    GanShape wideShape = new GanShape(GanKind.STYLEGAN, 256, 64, 16, GanOutput.LAYOUT);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> new GanTraining(wideShape).train(PATCHES, directory))
        .withMessageContaining("must be trained from scratch");
    List<GreyImage> finePatches = List.of(GreyImage.of(256, 256, 1000, PATCHES.get(0).pixels()));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> createTraining(GanKind.STYLEGAN).train(finePatches, directory))
        .withMessageContaining("500 ppi, not 1000");
    assertThat(directory).isEmptyDirectory();
  }
}
