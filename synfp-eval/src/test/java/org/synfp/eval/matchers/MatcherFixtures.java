package org.synfp.eval.matchers;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.synfp.api.Matcher;
import org.synfp.core.Impression;
import org.synfp.core.Population;
import org.synfp.core.Recipe;

/** Generated prints and stub programs for the matcher adapters' tests. */
final class MatcherFixtures {
  private static final List<Impression> PRINTS =
      Population.of(
              Recipe.preset("easy")
                  .withGenerator("gabor")
                  .withSubjects(2)
                  .withFingers(1)
                  .withImpressions(2))
          .impressions()
          .toList();

  static final Impression PROBE = PRINTS.get(0);
  static final Impression MATE = PRINTS.get(1);
  static final Impression NON_MATE = PRINTS.get(2);

  private MatcherFixtures() {}

  static Path writeScript(Path directory, String commands) throws IOException {
    Path file = Files.createTempFile(directory, "stand in", "");
    Files.writeString(file, "#!/bin/sh\n" + commands + "\n");
    assertThat(file.toFile().setExecutable(true)).isTrue();
    return file;
  }

  static <T> List<Double> computeScores(Matcher<T> matcher, T probe, List<T> candidates) {
    List<Double> scores = new ArrayList<>();
    matcher.compareAll(probe, candidates, scores::add);
    return scores;
  }

  /**
   * Asserts that an image matches its mate and its own ground truth, which tests the angle
   * convention, and does not match a non-mated print.
   */
  static <T, M extends Matcher.OfImages<T> & Matcher.OfMinutiae<T>>
      void assertSeparatesMatedFromNonMated(M matcher) {
    List<Double> scores =
        computeScores(
            matcher,
            matcher.enrol(PROBE.image()),
            List.of(
                matcher.enrol(MATE.image()),
                matcher.enrol(PROBE.truth().template()),
                matcher.enrol(NON_MATE.image())));
    assertThat(scores.subList(0, 2)).allMatch(score -> score >= 40);
    assertThat(scores.get(2)).isLessThan(40);
  }
}
