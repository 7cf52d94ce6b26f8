package org.synfp.core.dataset;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.synfp.api.Options;
import org.synfp.core.Recipe;

class PeopleJsonTest {
  @Test
  void peopleAndDuplicatesRoundTrip() throws IOException {
    RecipeFile file =
        RecipeFile.parse("{\"people\": {\"age\": \"5-90\", \"twins\": 0.1}, \"duplicates\": 0.05}");

    assertThat(RecipeFile.parse(file.json()).recipe())
        .isEqualTo(
            Recipe.preset("optical")
                .withPeople(Options.NONE.with("age", "5-90").with("twins", 0.1))
                .withDuplicates(0.05));
  }

  @Test
  void emptyMixIsWrittenAndUnsetKeysAreNot() throws IOException {
    assertThat(RecipeFile.parse(RecipeFile.parse("{\"people\": {}}").json()).recipe().people())
        .contains(Options.NONE);
    assertThat(RecipeFile.parse("{\"duplicates\": 0}").json())
        .isEqualTo(RecipeFile.parse("{}").json())
        .doesNotContain("people", "duplicates");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "{\"people\": 100} | people",
        "{\"people\": {\"age\": [5, 90]}} | age",
        "{\"people\": {\"manual_work\": 0.2}} | manual-work",
        "{\"duplicates\": \"some\"} | duplicates",
        "{\"duplicates\": 5} | from 0 to 0.5"
      })
  void invalidValueGivesOneLineWithCause(String json, String expectedText) {
    assertThatIOException()
        .isThrownBy(() -> RecipeFile.parse(json))
        .withMessageContaining(expectedText)
        .withMessageNotContaining("\n");
  }
}
