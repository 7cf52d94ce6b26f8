package org.synfp.eval;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Maps;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.synfp.api.GreyImage;
import org.synfp.api.Options;
import org.synfp.core.Recipe;
import org.synfp.core.dataset.Dataset;
import org.synfp.core.dataset.Entry;
import org.synfp.encoding.Images;
import org.synfp.encoding.support.EnumLabels;
import org.synfp.eval.engine.PairGenerator;
import org.synfp.eval.metrics.IdentificationMetrics;

class LatentSearchTest {
  private static final Recipe LATENT_RECIPE =
      Recipe.preset("latent").withSubjects(1).withImpressions(3).withSize(320, 400);

  @TempDir Path directory;

  @Test
  void marksAreSearchedAmongReferencesAndCountedByGrade() throws IOException {
    Map<String, Long> markCountsByGrade;
    try (Stream<Entry> entries = Dataset.write(LATENT_RECIPE, directory).entries()) {
      markCountsByGrade =
          entries
              .flatMap(entry -> entry.mark().stream())
              .collect(groupingBy(mark -> EnumLabels.of(mark.grade()), counting()));
    }
    Prints prints = Prints.open(directory);
    Report report = Evaluation.of("sourceafis").withTemplates().run(prints);
    assertThat(report.protocol()).isEqualTo(Protocol.CLOSED_SET);
    assertThat(report.overall().identification().orElseThrow())
        .returns(2, IdentificationMetrics::gallery)
        .returns(4, IdentificationMetrics::matedSearches);
    assertThat(
            Maps.transformValues(
                report.byGrade(),
                metrics -> (long) metrics.identification().orElseThrow().matedSearches()))
        .isEqualTo(markCountsByGrade);

    // The reference print of the non-enrolled finger is not a latent, so it is not a probe.
    assertThat(PairGenerator.OPEN_SET.createPairs(prints.set, 0, 1).size()).isEqualTo(4);
  }

  @Test
  void markOnUserBackgroundIsNotClassifiedAsSynthetic() throws IOException {
    Images.write(GreyImage.of(64, 64, new byte[64 * 64]), directory.resolve("desk.png"));
    Prints prints =
        Prints.of(
            LATENT_RECIPE.withLatents(Options.NONE.with("backgrounds", directory.toString())));
    assertThat(prints.set.get(0).source().isSynthetic()).isTrue();
    assertThat(prints.set.get(1).source().isSynthetic()).isFalse();
  }
}
