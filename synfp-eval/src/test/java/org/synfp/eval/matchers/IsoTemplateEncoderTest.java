package org.synfp.eval.matchers;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.synfp.api.Minutia;
import org.synfp.api.Template;
import org.synfp.encoding.Templates;

class IsoTemplateEncoderTest {
  private static final Template TRUTH = MatcherFixtures.PROBE.truth().template();

  private final SourceAfisMatcher matcher = new SourceAfisMatcher();

  @Test
  void keepsThe255MinutiaeOfHighestQuality() {
    Random random = new Random(1);
    List<Minutia> minutiae = new ArrayList<>();
    for (int i = 0; i < 400; i++) {
      minutiae.add(
          Minutia.of(
                  random.nextInt(900),
                  520 + random.nextInt(380),
                  random.nextDouble(7),
                  Minutia.Type.ENDING)
              .withQuality(20));
    }
    List<Minutia> bestMinutiae = TRUTH.minutiae().stream().map(m -> m.withQuality(100)).toList();
    minutiae.addAll(bestMinutiae);
    Template bestTemplate = Template.of(TRUTH.width(), TRUTH.height(), bestMinutiae);
    Template template = Template.of(900, 900, minutiae);

    assertThat(Templates.fromIso(IsoTemplateEncoder.encode(template)).minutiae())
        .hasSize(255)
        .endsWith(Templates.fromIso(Templates.iso(bestTemplate)).minutiae().toArray(Minutia[]::new))
        .extracting(Minutia::quality)
        .containsOnly(20, 100);
    assertMatchesMate(template);
  }

  @ParameterizedTest
  @CsvSource({"250, 400, 0", "200, 400, 0", "500, 70000, 20000", "500, 400, -300", "500, 1, 0"})
  void sourceAfisEnrolsTemplatesBeyondTheLimitsOfIso(int ppi, int width, int offsetX) {
    List<Minutia> minutiae =
        Templates.resample(TRUTH, ppi).minutiae().stream()
            .map(m -> Minutia.of(m.x() + offsetX, m.y(), m.direction(), m.type()))
            .toList();
    assertMatchesMate(Template.of(width, TRUTH.height(), ppi, minutiae));
  }

  private void assertMatchesMate(Template template) {
    assertThat(
            matcher.compare(
                matcher.enrol(template), matcher.enrol(MatcherFixtures.MATE.truth().template())))
        .isGreaterThan(100);
  }
}
