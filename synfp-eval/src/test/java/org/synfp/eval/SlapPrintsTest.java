package org.synfp.eval;

import static org.assertj.core.api.Assertions.assertThat;
import static org.synfp.core.FingerPosition.LEFT_THUMB;
import static org.synfp.core.FingerPosition.RIGHT_THUMB;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.synfp.api.GreyImage;
import org.synfp.api.Options;
import org.synfp.api.Plugins;
import org.synfp.api.QualityScorer;
import org.synfp.core.CaptureProfile;
import org.synfp.core.Population;
import org.synfp.core.Recipe;
import org.synfp.core.dataset.Dataset;
import org.synfp.encoding.Images;
import org.synfp.encoding.PrintReader;
import org.synfp.eval.metrics.ProfilePair;
import org.synfp.eval.sample.PrintHandle;
import org.synfp.eval.sample.PrintHandle.ImpressionCache;

class SlapPrintsTest {
  private static final Recipe RECIPE =
      Recipe.preset("slap")
          .withProfiles(List.of(CaptureProfile.preset("slap"), CaptureProfile.preset("optical")))
          .withGenerator("gabor")
          .withImpressions(1)
          .withSubjects(1)
          .withFingers(List.of(RIGHT_THUMB, LEFT_THUMB));

  @TempDir static Path directory;

  @BeforeAll
  static void writeDataset() throws IOException {
    Dataset.write(RECIPE, directory);
  }

  @Test
  void storedAndGeneratedSlapFingersAreEqualAndFollowProfileOrder() throws IOException {
    List<PrintHandle> generated = Prints.of(RECIPE).set.getAll();
    List<PrintHandle> stored = Prints.open(directory).set.getAll();
    assertThat(generated)
        .extracting(PrintHandle::name)
        .containsExactly("1_15_1_1", "1_15_1_6", "1_1_1", "1_6_1");
    assertThat(stored).extracting(PrintHandle::finger).containsExactly("1_1", "1_6", "1_1", "1_6");
    ImpressionCache cache = new ImpressionCache();
    for (int i = 0; i < stored.size(); i++) {
      assertThat(stored.get(i).name()).isEqualTo(generated.get(i).name());
      assertThat(stored.get(i).source().findCapture())
          .isEqualTo(generated.get(i).source().findCapture());
      assertThat(stored.get(i).loadStandardImage(cache))
          .isEqualTo(generated.get(i).loadStandardImage(cache));
    }
  }

  @Test
  void slapFingersMatchTheirPlainPrints() throws IOException {
    Report report = Evaluation.of("sourceafis").withTemplates().run(Prints.open(directory));
    assertThat(report.byProfiles().get(new ProfilePair("slap", "optical")).genuinePairs())
        .isEqualTo(2);
    assertThat(report.atThreshold(40).fnmr().count()).isZero();
  }

  @Test
  void absentFingersAreNotListed() {
    Population population =
        Population.of(
            RECIPE.withFingers(10).withSubjects(5).withPeople(Options.NONE.with("missing", 0.3)));
    long presentCount = population.fingers().count();
    assertThat(presentCount).isLessThan(50);
    assertThat(Prints.of(population).size()).isEqualTo(2 * presentCount);
  }

  @Test
  void replacedSlapIsAuditedWhole(@TempDir Path otherDirectory) throws IOException {
    Dataset.write(
        RECIPE.withProfiles(RECIPE.profiles().subList(0, 1)).withPpi(250), otherDirectory);
    assertThat(Prints.images(otherDirectory).set.getAll())
        .extracting(PrintHandle::finger)
        .containsExactly("1_1", "1_6");
    Images.write(
        GreyImage.of(80, 80, new byte[6400]), otherDirectory.resolve("images/000/1_15_1.png"));
    List<PrintHandle> prints = Prints.images(otherDirectory).set.getAll();
    assertThat(prints).hasSize(1);
    assertThat(prints.get(0).source().isSynthetic()).isFalse();
  }

  @Test
  @EnabledIfSystemProperty(named = "synfp.slow", matches = "true")
  void qualityIsScoredForEachFingerOfSlap() throws IOException {
    List<FileQualityScore> scores = new ArrayList<>();
    FileQualityScorer.scoreAll(
        PrintReader.standard().images(directory),
        Plugins.find(QualityScorer.class, "nfiq2-estimate"),
        scores::add);
    assertThat(scores)
        .allMatch(score -> score.score() > 0)
        .extracting(FileQualityScore::finger)
        .containsExactly(
            Optional.empty(), Optional.empty(), Optional.of(RIGHT_THUMB), Optional.of(LEFT_THUMB));
  }
}
