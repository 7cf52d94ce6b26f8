package org.synfp.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.synfp.api.Options;
import org.synfp.core.CaptureProfile;
import org.synfp.core.Recipe;
import org.synfp.core.dataset.Dataset;

class PeopleOptionsTest {
  private static final String GENERATE =
      "generate @out --generator gabor --size 32x32 --subjects 1 --fingers 1 --impressions 1 ";

  @TempDir Path directory;

  @Test
  void optionsSetRecipe() throws IOException {
    String options =
        "--people age=5-9:1,80:2 --people twins=0.1 --duplicates 0.2 --elapsed-years 0,2.5";

    assertThat(CommandResult.of(directory, GENERATE + options).status()).isZero();

    Recipe recipe = Dataset.open(directory.resolve("out")).recipe();
    assertThat(recipe.people()).contains(Options.NONE.with("age", "5-9:1,80:2").with("twins", 0.1));
    assertThat(recipe.duplicates()).isEqualTo(0.2);
    assertThat(recipe.profiles())
        .extracting(CaptureProfile::name, CaptureProfile::elapsedYears)
        .containsExactly(tuple("optical", 0.0), tuple("optical-2.5y", 2.5));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "--people age=3-20 | from 5 to 90",
        "--duplicates 10 | from 0 to 0.5",
        "--elapsed-years 0,100 | from 0 to 80",
        "--elapsed-years 5,5 | repeats a value"
      })
  void invalidOptionGivesOneLineWithCause(String option, String expectedText) {
    CommandResult result = CommandResult.of(directory, GENERATE + option);

    assertThat(result.status()).isNotZero();
    assertThat(result.err()).hasLineCount(1).contains(expectedText);
    assertThat(directory.resolve("out")).doesNotExist();
  }
}
