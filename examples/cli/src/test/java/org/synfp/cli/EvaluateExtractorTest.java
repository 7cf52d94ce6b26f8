package org.synfp.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EvaluateExtractorTest {
  @TempDir Path directory;

  @Test
  @EnabledIfSystemProperty(named = "synfp.slow", matches = "true")
  void templatesAndPluginAreScored() {
    CommandResult.of(directory, "generate @out --subjects 1 --fingers 1 --impressions 1");

    assertThat(CommandResult.of(directory, "evaluate @out --minutiae @out --max-angle 5").out())
        .contains("within 12 pixels and 5 degrees")
        .containsPattern("Recall +100%");
    assertThat(
            CommandResult.of(
                    directory, "evaluate @out --score-extractor sourceafis --report @report")
                .status())
        .isZero();
    assertThat(directory.resolve("report/extraction.csv")).content().contains("1_2_1,optical,");
  }

  @ParameterizedTest
  @CsvSource({
    "--minutiae @mine --score-extractor nbis, --score-extractor cannot be used with --minutiae",
    "--score-extractor nbis --xyt m1, --xyt cannot be used with --score-extractor",
    "--max-distance 8, --max-distance requires --score-extractor or --minutiae"
  })
  void ignoredOptionIsRejected(String options, String expectedMessage) {
    CommandResult result = CommandResult.of(directory, "evaluate @out " + options);

    assertThat(result.status()).isEqualTo(2);
    assertThat(result.err()).contains(expectedMessage);
  }
}
