package org.synfp.eval;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.google.common.collect.Lists;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.synfp.api.Extractor;
import org.synfp.api.GreyImage;
import org.synfp.api.Minutia;
import org.synfp.api.Plugins;
import org.synfp.api.Template;
import org.synfp.core.CaptureProfile;
import org.synfp.core.GroundTruth;
import org.synfp.core.Impression;
import org.synfp.core.Population;
import org.synfp.core.Recipe;
import org.synfp.core.dataset.Dataset;
import org.synfp.core.dataset.FileNamingScheme;
import org.synfp.core.dataset.Output;
import org.synfp.encoding.FingerRepresentation;
import org.synfp.encoding.Format;
import org.synfp.encoding.PrintReader;
import org.synfp.encoding.record.Compression;
import org.synfp.encoding.support.Json;
import org.synfp.eval.metrics.ExtractionMetrics;

class ExtractorEvaluationTest {
  private static final Recipe RECIPE =
      Recipe.preset("optical")
          .withGenerator("gabor")
          .withSubjects(1)
          .withFingers(1)
          .withImpressions(1)
          .withSize(320, 360);
  private static final Population POPULATION = Population.of(RECIPE);
  private static final Template TRUTH =
      POPULATION.impressions().findFirst().orElseThrow().truth().template();
  private static final int TRUE_COUNT = TRUTH.minutiae().size();

  @TempDir Path directory;

  @Test
  void errorsOfPairsAreAveraged() throws IOException {
    ExtractionMetrics metrics =
        scoreTransformedTruth(
                m -> Minutia.of(m.x() + 0.6, m.y() - 0.8, m.direction() - 0.1, m.type()))
            .overall();

    assertThat(metrics.f1()).isEqualTo(1);
    assertThat(metrics.correctType().value()).isEqualTo(1);
    assertThat(metrics.meanDistance()).isCloseTo(1, within(0.02));
    assertThat(metrics.meanOffsetX()).isCloseTo(0.6, within(0.02));
    assertThat(metrics.meanOffsetY()).isCloseTo(-0.8, within(0.02));
    assertThat(metrics.meanAngleDegrees()).isCloseTo(Math.toDegrees(0.1), within(0.02));
  }

  @Test
  void reportCountsMissedRepeatedAndBackgroundDetections() throws IOException {
    List<Minutia> detections = new ArrayList<>(TRUTH.minutiae().subList(2, TRUE_COUNT));
    detections.add(detections.get(TRUE_COUNT / 2));
    detections.add(Minutia.of(0, 0, 0, Minutia.Type.ENDING));
    ExtractionResult result = createEvaluation(detections).run(POPULATION);
    Path report = directory.resolve("report");
    result.write(report);

    assertThat(result.conventionWarning()).isEmpty();
    assertThat(result.byQuality().get("background").precision().trials()).isOne();
    assertThat(result.byCapture()).containsOnlyKeys("plain");
    assertThat(report.resolve("extraction.csv"))
        .content()
        .contains("1_2_1,optical," + (TRUE_COUNT - 2) + ",2,2,0,");
    Json recall = Json.read(report.resolve("report.json")).get("overall").get("recall");
    assertThat(recall.get("trials").asDouble()).isEqualTo(TRUE_COUNT);
    assertThat(report.resolve("report.html")).content().contains("By local quality");
  }

  @Test
  void toleranceDecidesPairs() throws IOException {
    ExtractorEvaluation evaluation =
        createEvaluation(
            Lists.transform(
                TRUTH.minutiae(),
                m -> Minutia.of(m.x() + 1, m.y(), m.direction() + 0.1, m.type())));

    assertThat(evaluation.withTolerance(0.9, 30).run(POPULATION).overall().f1()).isZero();
    assertThat(evaluation.withTolerance(1.1, 5).run(POPULATION).overall().f1()).isZero();
    assertThatThrownBy(() -> evaluation.withTolerance(Double.NaN, 30))
        .hasMessageContaining("maximum distance");
  }

  @Test
  void detectionOfOmittedMinutiaIsIgnored() throws IOException {
    // Each minutia that only another impression's template has is detected at its point of the
    // skin.
    List<Impression> impressions = Population.of(RECIPE.withImpressions(4)).impressions().toList();
    GroundTruth truth = impressions.get(0).truth();
    float[] skinX = truth.skinX().toArray();
    float[] skinY = truth.skinY().toArray();
    Map<Integer, Minutia> detectionsById = new HashMap<>();
    for (Impression impression : impressions) {
      GroundTruth other = impression.truth();
      for (int i = 0; i < other.minutiaIds().size(); i++) {
        Minutia minutia = other.template().minutiae().get(i);
        int id = other.minutiaIds().get(i);
        if (other.minutiaIds().equals(truth.minutiaIds())) {
          detectionsById.put(id, minutia);
        } else if (!detectionsById.containsKey(id)) {
          float x = other.skinX().toArray()[(int) minutia.y() * 320 + (int) minutia.x()];
          float y = other.skinY().toArray()[(int) minutia.y() * 320 + (int) minutia.x()];
          IntStream.range(0, skinX.length)
              .filter(index -> Math.abs(skinX[index] - x) < 1 && Math.abs(skinY[index] - y) < 1)
              .filter(index -> isInsideOutline(truth.mask(), index % 320, index / 320))
              .mapToObj(index -> Minutia.of(index % 320, index / 320, 0, minutia.type()))
              .findFirst()
              .ifPresent(detection -> detectionsById.put(id, detection));
        }
      }
    }

    ExtractionMetrics metrics =
        createEvaluation(List.copyOf(detectionsById.values())).run(POPULATION).overall();

    assertThat(metrics.ignoredCount()).isPositive().isEqualTo(detectionsById.size() - TRUE_COUNT);
  }

  @ParameterizedTest
  @CsvSource({
    "true, 1, 0, 'that the y axis is flipped:'",
    "false, 1, 180, 'that the directions are rotated by 180 degrees:'",
    "true, -1, 0, 'the y axis is flipped and the directions run clockwise:'",
    "false, 0, 0, 'that the directions are missing'"
  })
  void otherConventionIsDiagnosed(boolean flipsY, int angleSign, int degrees, String expected)
      throws IOException {
    ExtractionResult result =
        scoreTransformedTruth(
            m ->
                Minutia.of(
                    m.x(),
                    flipsY ? TRUTH.height() - m.y() : m.y(),
                    angleSign * m.direction() + Math.toRadians(degrees),
                    m.type()));

    assertThat(result.summary()).contains(expected);
    assertThat(result.overall().recall().value()).isLessThan(0.5);
  }

  @Test
  void missingTemplateCountsAsMissedUnlessAllAreMissing() throws IOException {
    ExtractorEvaluation evaluation = createEvaluation(TRUTH.minutiae());

    ExtractionResult result = evaluation.run(Population.of(RECIPE.withImpressions(2)));

    assertThat(result.failedPrints()).containsExactly("1_2_2");
    assertThat(result.overall().recall().trials()).isGreaterThan(TRUE_COUNT + 10);
    Files.writeString(directory.resolve("1_2_1.json"), "{");
    assertThatThrownBy(() -> evaluation.run(POPULATION)).hasMessageContaining("no print could");
  }

  @ParameterizedTest
  @CsvSource({"XYT, 1000, FVC", "ISO_2005, 300, SYNFP"})
  @EnabledIfSystemProperty(named = "synfp.slow", matches = "true")
  void storedTruthIsPerfectAtAnyResolution(Format format, int ppi, FileNamingScheme layout)
      throws IOException {
    Recipe recipe =
        layout == FileNamingScheme.FVC
            ? RECIPE
            : RECIPE
                .withProfiles(
                    List.of(CaptureProfile.preset("optical"), CaptureProfile.preset("slap")))
                .withImpressions(1)
                .withGenerator("gabor");
    Dataset dataset =
        Dataset.writer(Population.of(recipe.withPpi(ppi)))
            .withOutput(Output.STANDARD.withNaming(layout).withTruth(List.of(format)))
            .write(directory);

    ExtractionMetrics metrics =
        ExtractorEvaluation.ofTemplates(directory, PrintReader.standard()).run(dataset).overall();

    assertThat(metrics.f1()).isEqualTo(1);
    assertThat(metrics.meanDistance()).isLessThan(0.8);
  }

  @Test
  @EnabledIfSystemProperty(named = "synfp.slow", matches = "true")
  void sourceAfisFindsMostMinutiae() throws IOException {
    ExtractionResult result =
        ExtractorEvaluation.of(Plugins.find(Extractor.class, "sourceafis")).run(POPULATION);

    assertThat(result.overall().f1()).isBetween(0.6, 0.99);
    assertThat(result.conventionWarning()).isEmpty();
  }

  /** On the outline itself, a ridge ending cannot be told from a ridge that the outline cuts. */
  private static boolean isInsideOutline(GreyImage mask, int x, int y) {
    return IntStream.of(-6, 6)
        .allMatch(
            offset ->
                Math.min(x, y) >= 6
                    && x + 6 < mask.width()
                    && y + 6 < mask.height()
                    && mask.get(x + offset, y) != 0
                    && mask.get(x, y + offset) != 0);
  }

  private ExtractionResult scoreTransformedTruth(UnaryOperator<Minutia> transform)
      throws IOException {
    return createEvaluation(TRUTH.minutiae().stream().map(transform).toList()).run(POPULATION);
  }

  private ExtractorEvaluation createEvaluation(List<Minutia> detections) throws IOException {
    Template template = Template.of(TRUTH.width(), TRUTH.height(), detections);
    Files.write(
        directory.resolve("1_2_1.json"),
        Format.JSON.encode(List.of(FingerRepresentation.of(template)), Compression.DEFAULT));
    return ExtractorEvaluation.ofTemplates(directory, PrintReader.standard());
  }
}
