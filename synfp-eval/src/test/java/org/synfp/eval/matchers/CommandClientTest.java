package org.synfp.eval.matchers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.synfp.api.GreyImage;
import org.synfp.api.Matcher;
import org.synfp.api.Options;
import org.synfp.eval.process.ProtocolViolationException;

@DisabledOnOs(OS.WINDOWS)
class CommandClientTest {
  /** Responds with the candidate, or an image's height; runs the two hooks around each response. */
  private static final String PROGRAM =
      """
      read -r request; echo 'ok images higher'
      while read -r request a b rest; do
        if [ "$request" = hello ]; then %s; continue; fi
        %s
        echo "ok $b"
        %s
      done
      """;

  private static final String REPEAT_GREETING = "echo 'ok images higher'";
  private static final String REJECT_HELLO = "echo 'error unknown request'";
  private static final int PAIR_COUNT = 70;

  @TempDir Path directory;

  @ParameterizedTest
  @CsvSource({
    "ok 999, 1, 0, true",
    "ok 999, 64, 0.05, true",
    "ok 999, 70, 0.05, true",
    "ok 999, 64, 0.05, false",
    "ok 999, 70, 0, false",
    "ok, 5, 0, true",
    "error log is full, 5, 0.05, true",
    "error log is full, 5, 0, false",
    "ok images higher, 5, 0, true",
    "ok images higher, 64, 0, false",
    "999, 5, 0, true"
  })
  void strayLineFailsAtMostOnePair(String line, int pair, String delay, boolean beforeResponse)
      throws IOException {
    String hook = "[ $b = %d ] && sleep %s && echo '%s' && sleep %2$s".formatted(pair, delay, line);
    try (Matcher<String> matcher =
        startMatcher(REPEAT_GREETING, beforeResponse ? hook : "", beforeResponse ? "" : hook)) {
      assertThat(countFailedPairs(matcher)).isLessThanOrEqualTo(1);
    }
  }

  @Test
  void strayLineBeforeACrashShiftsNoScore() throws IOException {
    String hook = "[ $b = 3 ] && echo 'ok 999'; [ $b = 9 ] && exit 1";
    try (Matcher<String> matcher = startMatcher(REPEAT_GREETING, hook, "")) {
      assertThat(countFailedPairs(matcher)).isEqualTo(2);
    }
  }

  @Test
  void enrolmentIsRetriedAfterAStrayLine() throws IOException {
    String hook = "[ -z \"$logged\" ] && logged=1 && echo 'ok loaded'";
    try (Matcher<String> matcher = startMatcher(REPEAT_GREETING, hook, "")) {
      assertThat(((Matcher.OfImages<String>) matcher).enrol(GreyImage.of(1, 2, new byte[2])))
          .isEqualTo("2");
      assertThat(countFailedPairs(matcher)).isZero();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"echo 'ok loaded'", "echo 'error log is full'"})
  void repeatedStrayLinesStopTheRun(String hook) throws IOException {
    try (Matcher<String> matcher = startMatcher(REPEAT_GREETING, hook, "")) {
      GreyImage image = GreyImage.of(1, 2, new byte[2]);
      assertThatThrownBy(() -> ((Matcher.OfImages<String>) matcher).enrol(image))
          .isInstanceOf(ProtocolViolationException.class);
      assertThatThrownBy(() -> countFailedPairs(matcher))
          .isInstanceOf(ProtocolViolationException.class);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {REJECT_HELLO, "exit 1", "true"})
  void programThatAcceptsOnlyOneHelloStillWorks(String onRepeatedHello) throws IOException {
    try (Matcher<String> matcher = startMatcher(onRepeatedHello, "[ $b = 9 ] && exit 1", "")) {
      assertThat(countFailedPairs(matcher)).isEqualTo(1);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"[ $b = 3 ] && sleep 0.1", "[ $b = 3 ] && exit 1"})
  void withoutBarrierAStrayLineInvalidatesTheRun(String hook) throws IOException {
    Matcher<String> matcher =
        startMatcher(REJECT_HELLO, "[ $b = 1 ] && echo 'ok 999'; " + hook, "");
    MatcherFixtures.computeScores(matcher, "probe", List.of("1", "2", "3"));
    if (hook.endsWith("exit 1")) {
      assertThatThrownBy(() -> matcher.compare("probe", "4")).hasMessageContaining("exited");
    }
    assertThatThrownBy(matcher::close)
        .isInstanceOf(ProtocolViolationException.class)
        .hasMessageContaining("protocol error");
  }

  /** Resumes after each failure, as an evaluation does, and checks every score against its pair. */
  private static int countFailedPairs(Matcher<String> matcher) {
    List<String> candidates =
        IntStream.rangeClosed(1, PAIR_COUNT).mapToObj(Integer::toString).toList();
    List<Double> scores = new ArrayList<>();
    while (scores.size() < PAIR_COUNT) {
      try {
        matcher.compareAll("probe", candidates.subList(scores.size(), PAIR_COUNT), scores::add);
      } catch (UncheckedIOException e) {
        scores.add(Double.NaN);
      }
    }
    for (int index = 0; index < PAIR_COUNT; index++) {
      assertThat(scores.get(index)).isIn(index + 1.0, Double.NaN);
    }
    return (int) scores.stream().filter(score -> score.isNaN()).count();
  }

  private Matcher<String> startMatcher(
      String onRepeatedHello, String beforeResponse, String afterResponse) throws IOException {
    Path script =
        MatcherFixtures.writeScript(
            directory, PROGRAM.formatted(onRepeatedHello, beforeResponse, afterResponse));
    return new CommandMatcher().with(Options.NONE.with("command", "'" + script + "'"));
  }
}
