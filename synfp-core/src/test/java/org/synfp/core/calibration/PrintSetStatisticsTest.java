package org.synfp.core.calibration;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.util.Collections;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.synfp.api.Extractor;
import org.synfp.api.GreyImage;
import org.synfp.api.Matcher;
import org.synfp.api.Template;
import org.synfp.core.Impression;
import org.synfp.core.Population;
import org.synfp.core.Recipe;

class PrintSetStatisticsTest {
  private static final List<GreyImage> MATES =
      Population.of(
              Recipe.preset("easy")
                  .withGenerator("gabor")
                  .withSize(128, 128)
                  .withSubjects(1)
                  .withFingers(1)
                  .withImpressions(2))
          .impressions()
          .map(Impression::image)
          .toList();

  private final Queue<RecordingMatcher> matchers = new ConcurrentLinkedQueue<>();

  /** Records the threads that call it, and gives every pair a score of 7. */
  private final class RecordingMatcher implements Matcher.OfImages<GreyImage> {
    final Set<Thread> threads = ConcurrentHashMap.newKeySet();
    int closeCount;

    RecordingMatcher() {
      matchers.add(this);
      threads.add(Thread.currentThread());
    }

    @Override
    public String name() {
      return "recording";
    }

    @Override
    public GreyImage enrol(GreyImage image) {
      threads.add(Thread.currentThread());
      return image;
    }

    @Override
    public double compare(GreyImage probe, GreyImage candidate) {
      threads.add(Thread.currentThread());
      return 7;
    }

    @Override
    public void close() {
      threads.add(Thread.currentThread());
      closeCount++;
    }
  }

  private static final class EmptyExtractor implements Extractor {
    @Override
    public String name() {
      return "empty";
    }

    @Override
    public Template extract(GreyImage image) {
      return Template.of(image.width(), image.height(), List.of());
    }
  }

  @Test
  void suppliedMatchersAreConfinedToOneThreadAndClosed() {
    PrintSetStatistics statistics =
        measureFingers(MatcherProvider.ofSupplier(RecordingMatcher::new), Function.identity());

    assertThat(statistics.getDistribution(CalibrationStatistic.GENUINE).mean()).isEqualTo(7);
    assertThat(matchers)
        .hasSize(3)
        .allMatch(matcher -> matcher.threads.size() == 1 && matcher.closeCount == 1);
  }

  @Test
  void suppliedMatchersAreClosedAfterFailure() {
    assertThatIllegalStateException()
        .isThrownBy(
            () ->
                measureFingers(
                    MatcherProvider.ofSupplier(RecordingMatcher::new),
                    images -> {
                      throw new IllegalStateException("unreadable");
                    }))
        .withMessage("unreadable");
    assertThat(matchers).isNotEmpty().allMatch(matcher -> matcher.closeCount == 1);
  }

  @Test
  void textureMatcherHasItsOwnStatistic() {
    MatcherProvider provider = MatcherProvider.ofSupplier(RecordingMatcher::new);
    PrintSetStatistics statistics =
        measureFingers(
            CalibrationMatchers.of(provider).withTextureMatcher(provider), Function.identity());

    assertThat(statistics.getDistribution(CalibrationStatistic.TEXTURE_GENUINE).mean())
        .isEqualTo(7);
    assertThat(matchers).hasSize(6).allMatch(matcher -> matcher.closeCount == 1);
  }

  @Test
  void sharedMatcherIsNotClosed() {
    RecordingMatcher matcher = new RecordingMatcher();
    PrintSetStatistics statistics =
        measureFingers(MatcherProvider.ofShared(matcher), Function.identity());

    assertThat(statistics.getDistribution(CalibrationStatistic.GENUINE).mean()).isEqualTo(7);
    assertThat(matcher.closeCount).isZero();
  }

  private static PrintSetStatistics measureFingers(
      MatcherProvider provider, Function<List<GreyImage>, List<GreyImage>> imageLoader) {
    return measureFingers(CalibrationMatchers.of(provider), imageLoader);
  }

  private static PrintSetStatistics measureFingers(
      CalibrationMatchers providers, Function<List<GreyImage>, List<GreyImage>> imageLoader) {
    return PrintSetStatistics.of(
        Collections.nCopies(10, MATES), imageLoader, providers, new EmptyExtractor(), 3);
  }
}
