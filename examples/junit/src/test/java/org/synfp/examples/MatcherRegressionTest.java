package org.synfp.examples;

import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.synfp.api.Extractor;
import org.synfp.api.GreyImage;
import org.synfp.api.Plugins;
import org.synfp.api.Template;
import org.synfp.core.Recipe;
import org.synfp.eval.Evaluation;
import org.synfp.eval.Prints;
import org.synfp.eval.Report;
import org.synfp.eval.metrics.Rate;

/**
 * A regression test to copy into a matcher's build. The prints are generated from a seed, so none
 * is checked in and every run has the same pairs. Set {@code MATCHER} to {@code
 * Evaluation.of(MyMatcher::new)}, and use several hundred fingers: this small sample detects only
 * large regressions.
 */
class MatcherRegressionTest {
  private static final Evaluation MATCHER = Evaluation.of("sourceafis");

  /** The maximum FNMR at an FMR of 1%. Lower it as the matcher improves. */
  private static final double MAX_FNMR = 0.15;

  private static final Prints PRINTS =
      Prints.of(
          Recipe.preset("easy")
              .withGenerator("gabor")
              .withSeed(7)
              .withSubjects(14)
              .withFingers(1)
              .withImpressions(2));

  @Test
  void fnmrDoesNotExceedLimit() throws IOException {
    assertFnmrWithinLimit(MATCHER);
  }

  /** Verifies that the test can fail, using an extractor that drops most minutiae. */
  @Test
  void regressedExtractorExceedsFnmrLimit() {
    assertThrows(
        AssertionError.class,
        () -> assertFnmrWithinLimit(MATCHER.withExtractor(new RegressedExtractor())));
  }

  private static void assertFnmrWithinLimit(Evaluation evaluation) throws IOException {
    Report report = evaluation.run(PRINTS);
    Rate fnmr = report.overall().fnmrAtFmr(0.01);
    assertTrue(fnmr.value() <= MAX_FNMR, () -> "FNMR rose to " + fnmr + "\n" + report.summary());
  }

  private static final class RegressedExtractor implements Extractor {
    private final Extractor delegate = Plugins.find(Extractor.class, "sourceafis");

    @Override
    public String name() {
      return "regressed";
    }

    @Override
    public Template extract(GreyImage image) {
      Template fullTemplate = delegate.extract(image);
      return Template.of(
          fullTemplate.width(),
          fullTemplate.height(),
          fullTemplate.minutiae().stream().limit(5).toList());
    }
  }
}
