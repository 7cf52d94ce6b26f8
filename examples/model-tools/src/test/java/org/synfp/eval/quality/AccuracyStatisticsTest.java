package org.synfp.eval.quality;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.synfp.encoding.Images;

class AccuracyStatisticsTest {
  @Test
  void bundledEstimateCorrelatesWithNfiq2OnHeldOutPrints() throws IOException {
    Path dataDirectory = Path.of(System.getProperty("synfp.shared", "absent"));
    assumeTrue(Files.exists(dataDirectory.resolve("nist")));
    Nfiq2Estimate scorer = new Nfiq2Estimate();
    AccuracyStatistics agreement = new AccuracyStatistics();
    for (ScoredPrint print : ScoredPrint.readAll(dataDirectory)) {
      if (print.getSource().startsWith("sfinge")) {
        agreement.add(scorer.score(Images.read(print.file())), print.score());
      }
    }
    assertThat(agreement.computeSpearmanCorrelation()).isGreaterThanOrEqualTo(0.85);
    assertThat(agreement.computeMeanAbsoluteError()).isLessThanOrEqualTo(8);
  }

  @Test
  void spearmanCorrelationAveragesTiedRanks() {
    AccuracyStatistics agreement = new AccuracyStatistics();
    agreement.add(10, 12);
    agreement.add(20, 15);
    agreement.add(20, 90);
    // Ranks 1, 2.5, 2.5 against 1, 2, 3.
    assertThat(agreement.computeSpearmanCorrelation()).isCloseTo(Math.sqrt(3) / 2, within(1e-12));
    assertThat(agreement.computeMeanAbsoluteError()).isCloseTo(77 / 3.0, within(1e-12));
  }
}
