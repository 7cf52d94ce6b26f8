package org.synfp.eval;

import static org.assertj.core.api.Assertions.assertThat;

import com.machinezoo.sourceafis.FingerprintTemplate;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.synfp.core.Population;
import org.synfp.core.Recipe;
import org.synfp.eval.matchers.SourceAfisMatcher;

/** At one seed, the sensor presets capture the same fingers. */
@EnabledIfSystemProperty(named = "synfp.slow", matches = "true")
class CrossSensorTest {
  private static final int FINGER_COUNT = 10;
  private static final double THRESHOLD = 40;
  private static final SourceAfisMatcher MATCHER = new SourceAfisMatcher();
  private static final List<FingerprintTemplate> REFERENCES = enrolFingers("optical");

  @ParameterizedTest
  @CsvSource({"desktop, 9", "capacitive, 6"})
  void onlyMatesMatchOpticalReferences(String preset, int minMatchCount) {
    List<FingerprintTemplate> probes = enrolFingers(preset);
    List<Double> genuineScores = new ArrayList<>();
    List<Double> impostorScores = new ArrayList<>();
    for (int probe = 0; probe < FINGER_COUNT; probe++) {
      for (int reference = 0; reference < FINGER_COUNT; reference++) {
        (probe == reference ? genuineScores : impostorScores)
            .add(MATCHER.compare(probes.get(probe), REFERENCES.get(reference)));
      }
    }

    assertThat(genuineScores)
        .filteredOn(score -> score >= THRESHOLD)
        .hasSizeGreaterThanOrEqualTo(minMatchCount);
    assertThat(impostorScores).allMatch(score -> score < THRESHOLD);
  }

  private static List<FingerprintTemplate> enrolFingers(String preset) {
    Recipe recipe =
        Recipe.preset(preset)
            .withSeed(1)
            .withSubjects(FINGER_COUNT)
            .withFingers(1)
            .withImpressions(1);
    return Population.of(recipe)
        .impressions()
        .map(impression -> MATCHER.enrol(impression.image()))
        .toList();
  }
}
