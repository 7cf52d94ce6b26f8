package org.synfp.eval;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.synfp.api.GreyImage;
import org.synfp.core.Impression;
import org.synfp.core.Population;
import org.synfp.core.Recipe;
import org.synfp.core.support.HorizontalFlip;
import org.synfp.encoding.support.Json;
import org.synfp.eval.AnonymityFilter.Finding;
import org.synfp.eval.AnonymityFilter.Outcome;
import org.synfp.eval.Audit.Entry;
import org.synfp.eval.Audit.Status;
import org.synfp.eval.Audit.Verdict;
import org.synfp.eval.Resemblance.Measure;
import org.synfp.eval.quality.Nfiq2Estimate;

/** Tests the operations that run {@code keypoints} in addition to SourceAFIS. */
@EnabledIfSystemProperty(named = "synfp.slow", matches = "true")
class DefaultMatchersTest {
  private static final Evaluation EVALUATION = Evaluation.ofDefaultMatchers();
  private static final Recipe RECIPE =
      Recipe.preset("easy")
          .withGenerator("gabor")
          .withSize(256, 288)
          .withSubjects(2)
          .withFingers(1)
          .withImpressions(2);
  private static final List<GreyImage> IMAGES =
      Population.of(RECIPE).impressions().map(Impression::image).toList();
  private static final Prints REAL = Prints.of(Map.of("original", IMAGES.get(0)));
  private static final GreyImage UNRELATED = IMAGES.get(2);
  private static final GreyImage PARTIAL_COPY =
      HorizontalFlip.of(copyRegion(IMAGES.get(0), UNRELATED));

  @TempDir Path directory;

  @Test
  void auditLinksACopiedRegionThatSourceAfisMisses() throws IOException {
    Audit audit =
        EVALUATION.audit(Prints.of(Map.of("copy", PARTIAL_COPY, "unrelated", UNRELATED)), REAL);
    assertThat(audit.byMatcher().keySet()).containsExactly("sourceafis", "keypoints");
    assertThat(audit.byMatcher().get("sourceafis").verdict()).isEqualTo(Verdict.PASSED);
    assertThat(audit.verdict()).isNotEqualTo(Verdict.PASSED);
    assertThat(audit.entries(Status.ANONYMOUS))
        .extracting(Entry::name)
        .containsExactly("unrelated");

    audit.write(directory);
    assertThat(directory.resolve("audit.csv"))
        .content()
        .containsPattern("copy,linkable,1,[\\d.]+,original,1,,keypoints");
    Json json = Json.read(directory.resolve("report.json"));
    assertThat(json.get("linkable").asLong(0, 9)).isOne();
    assertThat(json.get("verdict").asText()).isNotEqualTo("passed");
    assertThat(json.get("byMatcher").asList())
        .extracting(part -> part.get("linkable").asLong(0, 9))
        .containsExactly(0L, 1L);
  }

  @Test
  void filterRejectsACopiedRegion() throws IOException {
    try (AnonymityFilter filter =
        EVALUATION.filter(REAL, List.of(), new QualityBar(new Nfiq2Estimate(), 0))) {
      assertThat(filter.evaluateImages(List.of(PARTIAL_COPY, UNRELATED)))
          .extracting(Finding::outcome)
          .containsExactly(Outcome.LINKABLE, Outcome.PASSED);
    }
  }

  @Test
  void namedMatcherRunsAlone() throws IOException {
    Audit audit = Evaluation.of("sourceafis").audit(Prints.of(Map.of("copy", PARTIAL_COPY)), REAL);
    assertThat(audit.byMatcher()).containsOnlyKeys("sourceafis");
  }

  @Test
  void compareReportsTheScoresOfBothMatchers() throws IOException {
    Prints prints =
        Prints.of(Map.of("1_1", IMAGES.get(0), "1_2", IMAGES.get(1), "2_1", IMAGES.get(2)));
    Resemblance resemblance = EVALUATION.compare(prints, prints);
    assertThat(resemblance.distances())
        .containsKeys(
            Measure.GENUINE,
            Measure.IMPOSTOR,
            Measure.KEYPOINTS_GENUINE,
            Measure.KEYPOINTS_IMPOSTOR);
    assertThat(
            resemblance
                .realRates("keypoints")
                .orElseThrow()
                .atThreshold()
                .orElseThrow()
                .threshold())
        .isEqualTo(8);
    assertThat(resemblance.realRates().orElseThrow().atThreshold().orElseThrow().threshold())
        .isEqualTo(40);
    assertThat(resemblance.summary())
        .contains("keypoints-genuine", "Error rates of sourceafis", "Error rates of keypoints");
  }

  @Test
  void keypointsLinksNoUnrelatedPrints() throws IOException {
    Recipe recipe = Recipe.preset("optical").withSubjects(30).withImpressions(2);
    Audit audit =
        Evaluation.of("keypoints").audit(Prints.of(recipe.withSeed(2)), Prints.of(recipe));
    assertThat(audit.verdict()).isEqualTo(Verdict.PASSED);
    assertThat(audit.matesLinked().value()).isGreaterThan(0.5);
  }

  /** Returns {@code target} with 80x80 pixels of {@code source}. */
  private static GreyImage copyRegion(GreyImage source, GreyImage target) {
    byte[] pixels = target.pixels();
    for (int y = 40; y < 120; y++) {
      for (int x = 88; x < 168; x++) {
        pixels[y * target.width() + x] = (byte) source.get(x, y);
      }
    }
    return GreyImage.of(target.width(), target.height(), pixels);
  }
}
