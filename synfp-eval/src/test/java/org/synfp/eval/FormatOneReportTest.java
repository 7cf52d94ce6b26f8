package org.synfp.eval;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/**
 * Opens a report that release 0.1.0 wrote for the dataset next to it. Never regenerate these
 * fixtures.
 */
class FormatOneReportTest {
  private static final Path FIXTURE_DIRECTORY = Path.of("src/test/resources/format-1");

  @Test
  void reportOpensAsBaselineOfSamePrints() throws IOException {
    Report report =
        Evaluation.of("sourceafis")
            .withBaseline(FIXTURE_DIRECTORY.resolve("report"))
            .run(Prints.open(FIXTURE_DIRECTORY.resolve("prints")));

    assertThat(report.baseline()).isPresent();
    assertThat(report.summary()).contains("Not shown to be better or worse than the baseline");
  }
}
