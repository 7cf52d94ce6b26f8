package org.synfp.eval.matchers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.synfp.api.GreyImage;
import org.synfp.api.Matcher;
import org.synfp.api.Options;
import org.synfp.api.Template;
import org.synfp.encoding.Templates;

@DisabledOnOs(OS.WINDOWS)
class CommandMatcherTest {
  /**
   * Responds to hello with its first argument, and treats a candidate's text as its score or as an
   * instruction to fail.
   */
  private static final String PROGRAM =
      """
      echo "$$ $TMPDIR $2" >> "$(dirname "$0")/starts"
      echo 'SDK 1.0, licensed to nobody'
      while read -r request a b c d; do
        case $request:$b in
          hello:*) echo "ok $1" ;;
          enrol:*) echo print > "$TMPDIR/left"; echo "ok $a,$b,$c,$d" ;;
          *:crash) echo 'out of licences' >&2; exit 3 ;;
          *:hang) sleep 60 ;;
          *:refuse) echo 'error too smudged' ;;
          *) printf 'ok %s\\r\\n' "$b" ;;
        esac
      done
      """;

  @TempDir Path directory;

  @Test
  void imagesAreSentAsRawPixels() throws IOException {
    try (Matcher<String> matcher =
        startMatcher("'images lower'", Options.NONE.with("threshold", 0.3))) {
      GreyImage image = GreyImage.of(3, 1, new byte[] {0, 1, (byte) 255});
      assertThat(((Matcher.OfImages<String>) matcher).enrol(image)).isEqualTo("3,1,500,AAH/");
      assertThat(matcher.compare("a", "1.5e-1")).isEqualTo(0.15);
      assertThat(matcher.compare("a", "nan")).isNaN();
      assertThat(matcher.higherIsBetter()).isFalse();
      assertThat(matcher.threshold()).hasValue(0.3);
      assertThat(((Matcher.OfImages<String>) matcher).usesNativeResolution()).isFalse();
    }
  }

  @Test
  void greetingRequestsNativeResolution() throws IOException {
    try (Matcher<String> matcher = startMatcher("'images higher native'", Options.NONE)) {
      Matcher.OfImages<String> imageMatcher = (Matcher.OfImages<String>) matcher;
      assertThat(imageMatcher.usesNativeResolution()).isTrue();
      assertThat(imageMatcher.enrol(GreyImage.of(1, 1, 1000, new byte[1])))
          .isEqualTo("1,1,1000,AA==");
    }
  }

  @Test
  void minutiaeAreSentAsIsoRecord() throws IOException {
    Template truth = MatcherFixtures.PROBE.truth().template();
    try (Matcher<String> matcher = startMatcher("'minutiae higher'", Options.NONE)) {
      assertThat(((Matcher.OfMinutiae<String>) matcher).enrol(truth))
          .isEqualTo(Base64.getEncoder().encodeToString(Templates.iso(truth)) + ",,,");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "crash, exited with 3: out of licences, 2",
    "hang, did not respond within 1.0 s, 2",
    "refuse, too smudged, 1",
    "'1,5', is not a numeric score, 1"
  })
  void failureAffectsOnlyOneComparison(
      String instruction, String expectedMessage, int expectedStartCount) throws IOException {
    try (Matcher<String> matcher =
        startMatcher("'images higher'", Options.NONE.with("timeout", 1))) {
      assertThatThrownBy(() -> matcher.compare("a", instruction))
          .hasMessageContaining(expectedMessage);
      assertThat(matcher.compare("a", "7")).isEqualTo(7);
    }
    assertThat(Files.readAllLines(directory.resolve("starts"))).hasSize(expectedStartCount);
  }

  @Test
  void programRunsWithoutShellAndIsCleanedUpOnClose() throws IOException {
    try (Matcher<String> matcher = startMatcher("images' higher' $HOME;*", Options.NONE)) {
      ((Matcher.OfImages<String>) matcher).enrol(GreyImage.of(1, 1, new byte[1]));
    }
    String[] startFields = Files.readString(directory.resolve("starts")).strip().split(" ");
    assertThat(ProcessHandle.of(Long.parseLong(startFields[0]))).isEmpty();
    assertThat(Path.of(startFields[1])).doesNotExist();
    assertThat(startFields[2]).isEqualTo("$HOME;*");
  }

  @Test
  void withRejectsMissingProgramOrInvalidGreeting() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> startMatcher("pictures", Options.NONE))
        .withMessageContaining("answered 'hello 1' with 'pictures'");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> new CommandMatcher().with(Options.NONE.with("command", "no-such-sdk -v")))
        .withMessageContaining("'no-such-sdk' is not on PATH");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> new CommandMatcher().with(Options.NONE))
        .withMessageContaining("command=PROGRAM");
  }

  private Matcher<String> startMatcher(String arguments, Options options) throws IOException {
    String command = "\"" + MatcherFixtures.writeScript(directory, PROGRAM) + "\" " + arguments;
    return new CommandMatcher().with(options.with("command", command));
  }
}
