package org.synfp.eval;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.synfp.api.GreyImage;
import org.synfp.core.Recipe;
import org.synfp.eval.metrics.IdentificationMetrics;

class ReportChartsTest {
  private static final int BIFURCATION_COLOUR = 0xff0050ff;

  @TempDir Path directory;

  @Test
  void fnmrAtFmrAcceptsAnyRateInEveryGroup() throws IOException {
    Evaluation evaluation = createEvaluation(2);
    Report report =
        evaluation.run(StubMatcher.createPrints(20, 3, f -> f <= 10 ? "arch" : "whorl"));
    assertThat(report.overall().fnmrAtFmr(0.05)).isEqualTo(report.atFmr(0.05).orElseThrow().fnmr());
    assertThat(report.byClass().get("arch").fnmrAtFmr(0.05))
        .isEqualTo(
            evaluation.run(StubMatcher.createPrints(10, 3)).atFmr(0.05).orElseThrow().fnmr());
    assertThatIllegalArgumentException()
        .isThrownBy(() -> report.overall().fnmrAtFmr(0.0005))
        .withMessageContaining("6000");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> report.overall().fnmrAtFmr(5))
        .withMessageContaining("between 0 and 1");
  }

  @Test
  void fnirAtFpirAcceptsAnyRate() throws IOException {
    IdentificationMetrics metrics =
        createEvaluation(2)
            .withProtocol(Protocol.OPEN_SET)
            .run(StubMatcher.createPrints(40, 3))
            .overall()
            .identification()
            .orElseThrow();
    assertThat(metrics.fnirAtFpir(0.5).value()).isLessThan(metrics.fnirAtFpir(0.1).value());
    assertThatIllegalArgumentException().isThrownBy(() -> metrics.fnirAtFpir(0.02));
  }

  @Test
  void detChartShowsTheBaselineCurve() throws IOException {
    Prints prints = StubMatcher.createPrints(8, 3);
    createEvaluation(1).run(prints).write(directory.resolve("old"));
    // These mates never overlap the impostors, so only the baseline has a curve.
    Evaluation.of(new StubMatcher(StubMatcher.PERFECT))
        .withBaseline(directory.resolve("old"))
        .run(prints)
        .write(directory.resolve("new"));
    assertThat(readImages("new", "DET curve")).hasSize(1);
  }

  @Test
  void curveHasOverlapOnlyIfAnImpostorReachesAMate() throws IOException {
    Prints prints = StubMatcher.createPrints(8, 3);
    assertThat(createEvaluation(1).run(prints).computeDetCurve().hasOverlap()).isTrue();
    assertThat(createEvaluation(50).run(prints).computeDetCurve().hasOverlap()).isFalse();
  }

  @Test
  void minutiaeAreDrawnOnlyOnImagesThatMayBeShown() throws IOException {
    StubMatcher constantMatcher =
        new StubMatcher((a, b) -> 1) {
          @Override
          public Id enrol(GreyImage image) {
            return new Id(0, 0);
          }
        };
    Recipe recipe =
        Recipe.preset("optical")
            .withGenerator("gabor")
            .withSize(200, 200)
            .withSubjects(2)
            .withFingers(1)
            .withImpressions(2);
    Evaluation.of(constantMatcher).run(Prints.of(recipe)).write(directory.resolve("generated"));
    assertThat(readImages("generated", "A print of this pair"))
        .hasSize(12)
        .anyMatch(ReportChartsTest::hasBifurcationMarker);

    Evaluation.of(constantMatcher)
        .run(StubMatcher.createPrints(2, 2))
        .write(directory.resolve("real"));
    assertThat(readImages("real", "A print of this pair")).isEmpty();
    assertThat(directory.resolve("real/report.html")).content().doesNotContain("Minutiae");
  }

  private static boolean hasBifurcationMarker(BufferedImage image) {
    int width = image.getWidth();
    return Arrays.stream(image.getRGB(0, 0, width, image.getHeight(), null, 0, width))
        .anyMatch(colour -> colour == BIFURCATION_COLOUR);
  }

  private static Evaluation createEvaluation(double matedMean) {
    return Evaluation.of(new StubMatcher(StubMatcher.createNoisyScores(matedMean, 1)));
  }

  private List<BufferedImage> readImages(String reportName, String altText) throws IOException {
    String html = Files.readString(directory.resolve(reportName).resolve("report.html"));
    Pattern pattern =
        Pattern.compile("alt=\"" + altText + "\" src=\"data:image/png;base64,([^\"]+)");
    List<BufferedImage> images = new ArrayList<>();
    for (MatchResult match : pattern.matcher(html).results().toList()) {
      images.add(
          ImageIO.read(new ByteArrayInputStream(Base64.getDecoder().decode(match.group(1)))));
    }
    return images;
  }
}
