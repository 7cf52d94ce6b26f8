package org.synfp.eval;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.synfp.eval.AnonymityFilter.Outcome.LINKABLE;
import static org.synfp.eval.AnonymityFilter.Outcome.NOT_COMPARED;
import static org.synfp.eval.AnonymityFilter.Outcome.PASSED;
import static org.synfp.eval.AnonymityFilter.Outcome.POOR;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.LongFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.synfp.api.GreyImage;
import org.synfp.api.QualityScorer;
import org.synfp.core.Impression;
import org.synfp.core.Population;
import org.synfp.core.Recipe;
import org.synfp.core.support.HorizontalFlip;
import org.synfp.encoding.Images;
import org.synfp.eval.SharedFolder.Quota;

class SharedFolderTest {
  /** The quality of a stub image is its impression number; 0 yields NaN. */
  private static final QualityBar STUB_QUALITY_BAR =
      new QualityBar(
          createScorer(image -> image.get(1, 1) == 0 ? Double.NaN : image.get(1, 1)), 35);

  /**
   * Cycles through five images: linkable, at the quality threshold, without a quality score,
   * failing in the matcher, and passing.
   */
  private static final LongFunction<GreyImage> STUB_SAMPLER =
      sampleIndex ->
          switch ((int) (sampleIndex % 5)) {
            case 0 -> createStubImage(2, 80);
            case 1 -> createStubImage(50, 35);
            case 2 -> createStubImage(50, 0);
            case 3 -> createStubImage(13, 80);
            default -> createStubImage(100 + (int) sampleIndex, 36);
          };

  @TempDir Path directory;

  static QualityScorer createScorer(ToDoubleFunction<GreyImage> scoreFunction) {
    return new QualityScorer() {
      @Override
      public String name() {
        return "dictated";
      }

      @Override
      public double score(GreyImage image) {
        return scoreFunction.applyAsDouble(image);
      }
    };
  }

  private static GreyImage createStubImage(int finger, int impression) {
    return GreyImage.of(
        2, 2, new byte[] {0, (byte) (finger >> 8), (byte) finger, (byte) impression});
  }

  /**
   * Creates a filter over {@code fingerCount} stub fingers. A horizontal flip swaps the finger and
   * impression bytes of a stub image.
   */
  private static AnonymityFilter createStubFilter(int fingerCount, GreyImage... patches)
      throws IOException {
    StubMatcher matcher =
        new StubMatcher((a, b) -> a.finger() == 13 ? Double.NaN : StubMatcher.PERFECT.score(a, b));
    return Evaluation.of(matcher)
        .withThreshold(50)
        .filter(StubMatcher.createPrints(fingerCount, 2), List.of(patches), STUB_QUALITY_BAR);
  }

  private Yield fillDirectory(
      String name, LongFunction<GreyImage> source, AnonymityFilter filter, Quota quota)
      throws IOException {
    return SharedFolder.open(directory.resolve(name), directory.resolve(name + ".work"))
        .fill(source, filter, quota, progress -> {});
  }

  private List<GreyImage> readSharedImages(String name) throws IOException {
    List<GreyImage> images = new ArrayList<>();
    try (Stream<Path> files = Files.list(directory.resolve(name))) {
      for (Path file : files.sorted().toList()) {
        images.add(Images.read(file));
      }
    }
    return images;
  }

  private static GreyImage cropCenter(GreyImage image, int size) {
    byte[] pixels = new byte[size * size];
    for (int i = 0; i < pixels.length; i++) {
      pixels[i] =
          (byte)
              image.get(
                  (image.width() - size) / 2 + i % size, (image.height() - size) / 2 + i / size);
    }
    return GreyImage.of(size, size, pixels);
  }

  @Test
  void excludesEveryCopyOfRealPrints() throws IOException {
    Recipe recipe =
        Recipe.preset("optical")
            .withGenerator("gabor")
            .withSize(288, 288)
            .withPerturbations(List.of())
            .withFingers(1)
            .withSubjects(3)
            .withImpressions(1);
    List<GreyImage> prints = Population.of(recipe).impressions().map(Impression::image).toList();
    GreyImage realPrint = prints.get(0);
    GreyImage patch = Images.resample(cropCenter(prints.get(1), 256), 250);
    GreyImage nonMated = Images.resample(prints.get(2), 1000);
    GreyImage mislabelled = GreyImage.of(288, 288, 280, realPrint.pixels());
    List<GreyImage> samples =
        List.of(
            realPrint,
            HorizontalFlip.of(realPrint),
            Images.resample(realPrint, 1000),
            cropCenter(realPrint, 240),
            patch,
            mislabelled,
            cropCenter(realPrint, 64),
            nonMated);

    Prints real = Prints.of(Map.of("a", realPrint, "b", prints.get(1)));
    try (AnonymityFilter filter =
        Evaluation.of("sourceafis")
            .filter(real, List.of(patch), new QualityBar(createScorer(image -> 50), 35))) {
      Yield result =
          fillDirectory(
              "out", sampleIndex -> samples.get((int) sampleIndex), filter, new Quota(8, 8));
      assertThat(result.counts()).isEqualTo(Map.of(LINKABLE, 6L, NOT_COMPARED, 1L, PASSED, 1L));
    }
    assertThat(readSharedImages("out")).containsExactly(nonMated);
    assertThat(Images.read(directory.resolve("out.work/linkable/0.png"))).isEqualTo(realPrint);
  }

  @Test
  void stopsAtRequestedCountOrAttemptLimit() throws IOException {
    try (AnonymityFilter filter = createStubFilter(3)) {
      assertThat(fillDirectory("a", STUB_SAMPLER, filter, new Quota(2, 100)).counts())
          .isEqualTo(Map.of(PASSED, 2L, POOR, 4L, LINKABLE, 2L, NOT_COMPARED, 2L));
      assertThat(readSharedImages("a"))
          .containsExactly(createStubImage(104, 36), createStubImage(109, 36));
      assertThat(fillDirectory("b", STUB_SAMPLER, filter, new Quota(5, 9)).summary())
          .contains("of 9 samples")
          .containsPattern("passed +1 +11.1%");
    }
  }

  @Test
  void copyOfPatchIsLinkableWithoutMatchingItsSourcePrint() throws IOException {
    try (AnonymityFilter filter = createStubFilter(3, createStubImage(104, 90))) {
      assertThat(filter.evaluateImages(List.of(STUB_SAMPLER.apply(4), STUB_SAMPLER.apply(9))))
          .extracting(AnonymityFilter.Finding::outcome)
          .containsExactly(LINKABLE, PASSED);
    }
    assertThatIllegalArgumentException()
        .isThrownBy(() -> createStubFilter(3, createStubImage(104, 0)))
        .withMessageContaining("increase the patch size");
  }

  @Test
  void resumedRunEqualsUninterruptedRun() throws IOException {
    try (AnonymityFilter filter = createStubFilter(3)) {
      Yield uninterruptedYield = fillDirectory("whole", STUB_SAMPLER, filter, new Quota(20, 200));
      fillDirectory("cut", STUB_SAMPLER, filter, new Quota(3, 200));
      LongFunction<GreyImage> failingSampler =
          sampleIndex -> {
            if (sampleIndex == 60) {
              throw new IllegalStateException("simulated failure at sample 60");
            }
            return STUB_SAMPLER.apply(sampleIndex);
          };
      assertThatIllegalStateException()
          .isThrownBy(() -> fillDirectory("cut", failingSampler, filter, new Quota(20, 200)));
      Files.delete(directory.resolve("cut/000002_1.png"));
      LongFunction<GreyImage> resumedSampler =
          sampleIndex -> {
            assertThat(sampleIndex).isGreaterThanOrEqualTo(15);
            return STUB_SAMPLER.apply(sampleIndex);
          };
      assertThat(fillDirectory("cut", resumedSampler, filter, new Quota(20, 200)))
          .isEqualTo(uninterruptedYield);
    }
    assertThat(readSharedImages("cut")).isEqualTo(readSharedImages("whole")).hasSize(20);
    assertThat(directory.resolve("cut.work/tries.csv"))
        .hasSameBinaryContentAs(directory.resolve("whole.work/tries.csv"));
  }

  @Test
  void rejectsChangedFilterAndUnverifiedFile() throws IOException {
    try (AnonymityFilter filter = createStubFilter(3);
        AnonymityFilter largerFilter = createStubFilter(4)) {
      fillDirectory("out", STUB_SAMPLER, filter, new Quota(1, 10));
      assertThatIOException()
          .isThrownBy(() -> fillDirectory("out", STUB_SAMPLER, largerFilter, new Quota(2, 10)))
          .withMessageContaining("other settings (real prints");
      Images.write(createStubImage(2, 80), directory.resolve("out/000001_1.png"));
      assertThatIOException()
          .isThrownBy(() -> fillDirectory("out", STUB_SAMPLER, filter, new Quota(2, 10)))
          .withMessageContaining("000001_1.png is not a print that passed");
    }
    assertThatIllegalArgumentException()
        .isThrownBy(() -> SharedFolder.open(directory, directory.resolve("work")));
  }
}
