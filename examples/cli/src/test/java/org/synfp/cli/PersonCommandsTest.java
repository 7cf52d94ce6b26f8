package org.synfp.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

@EnabledIfSystemProperty(named = "synfp.slow", matches = "true")
class PersonCommandsTest {
  private static final String RECIPE_OPTIONS = " --preset easy --subjects 6 --duplicates 0.5";

  @TempDir Path directory;

  @Test
  void deduplicatesPlantedGalleryAndScoresItsListsAgain() throws IOException {
    assertThat(run("generate @out --format iso --impressions 1" + RECIPE_OPTIONS).status())
        .isZero();

    assertThat(run("evaluate @out --report @report").out())
        .contains("protocol deduplication", "By number of fingers", "3 of 3", "too few searches");
    assertThat(directory.resolve("report/report.json")).content().contains("byGallerySize");
    assertThat(run("search @out --protocol deduplication --positions 7").out())
        .contains("Search with 1 finger", "3 of 3");
    assertThat(run("evaluate @out --protocol all-pairs").out()).contains("12 prints of 6 fingers");

    Files.copy(directory.resolve("report/candidates.csv"), directory.resolve("lists.csv"));
    for (String command :
        new String[] {"evaluate @out", "search @out", "search" + RECIPE_OPTIONS}) {
      assertThat(run(command + " --candidates @lists.csv --threshold 40 --report @report").out())
          .contains("as imported candidate lists", "3 of 3");
      assertThat(directory.resolve("report/candidates.csv"))
          .hasSameBinaryContentAs(directory.resolve("lists.csv"));
    }

    Map.of(
            "evaluate @out --candidates @lists.csv --matcher nbis", "--matcher cannot be used",
            "evaluate @out --candidates @lists.csv --protocol fvc", "with the protocol fvc",
            "evaluate @out --protocol persons --strangers 3", "--strangers cannot be used",
            "evaluate @out --protocol people", "multi-touch, persons, deduplication",
            "search @out --positions 2", "requires --protocol persons",
            "search --protocol deduplication", "plants no re-enrolments")
        .forEach(
            (commandLine, expectedCause) ->
                assertThat(run(commandLine).err()).hasLineCount(1).contains(expectedCause));
  }

  private CommandResult run(String commandLine) {
    return CommandResult.of(directory, commandLine);
  }
}
