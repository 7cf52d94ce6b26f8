package org.synfp.eval.matchers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.synfp.api.Extractor;
import org.synfp.api.GreyImage;
import org.synfp.api.Minutia;
import org.synfp.api.Plugins;
import org.synfp.api.Template;
import org.synfp.eval.Evaluation;
import org.synfp.eval.Prints;
import org.synfp.eval.metrics.VerificationMetrics;

class SourceAfisTest {
  private final SourceAfisMatcher matcher = new SourceAfisMatcher();

  @Test
  void separatesMatedFromNonMatedPrints() {
    MatcherFixtures.assertSeparatesMatedFromNonMated(matcher);
  }

  @Test
  void enrolRejectsPrintWithoutMinutiae() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> matcher.enrol(GreyImage.of(200, 200, new byte[40_000])))
        .withMessage("no minutiae");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> matcher.enrol(Template.of(200, 200, List.of())));
  }

  @Test
  void extractorMatchesGroundTruthInApiConvention() {
    Template extracted =
        Plugins.find(Extractor.class, "sourceafis").extract(MatcherFixtures.PROBE.image());
    List<Minutia> truth = MatcherFixtures.PROBE.truth().template().minutiae();
    long matchedCount =
        extracted.minutiae().stream()
            .filter(m -> truth.stream().anyMatch(t -> isWithinTolerance(m, t)))
            .count();
    assertThat(matchedCount).isGreaterThan(extracted.minutiae().size() / 2);
  }

  @Test
  void extractedMinutiaeHaveTheDefaultQuality() {
    assertThat(new SourceAfisExtractor().extract(MatcherFixtures.PROBE.image()).minutiae())
        .isNotEmpty()
        .allMatch(minutia -> minutia.quality() == Minutia.MAX_QUALITY);
  }

  @Test
  @EnabledIfSystemProperty(named = "synfp.slow", matches = "true")
  void reproducesKnownEerOnRealPrints() throws IOException {
    Path realPrintDirectory =
        Path.of(System.getProperty("synfp.shared", "absent"), "prints/fvc2002-db1b");
    assumeTrue(Files.exists(realPrintDirectory));
    VerificationMetrics metrics =
        Evaluation.of("sourceafis").run(Prints.open(realPrintDirectory)).overall();
    assertThat(metrics.genuinePairs()).isEqualTo(280);
    assertThat(metrics.impostorPairs()).isEqualTo(2880);
    assertThat(metrics.eer().orElseThrow().value()).isCloseTo(0.032, within(0.005));
  }

  private static boolean isWithinTolerance(Minutia a, Minutia b) {
    return Math.hypot(a.x() - b.x(), a.y() - b.y()) < 12
        && Math.cos(a.direction() - b.direction()) > 0.85;
  }
}
