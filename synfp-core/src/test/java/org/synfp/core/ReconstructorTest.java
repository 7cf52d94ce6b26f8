package org.synfp.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.synfp.api.Chance;
import org.synfp.api.Contact;
import org.synfp.api.GreyImage;
import org.synfp.api.Minutia;
import org.synfp.api.Point;
import org.synfp.api.Template;
import org.synfp.core.math.FloatGrid;

class ReconstructorTest {
  private static final Recipe RECIPE = Recipe.preset("easy").withGenerator("gabor");
  private static final Reconstructor RECONSTRUCTOR = Reconstructor.of(RECIPE);
  private static final Template LOOP_TEMPLATE =
      createGroundTruth(PatternClass.RIGHT_LOOP).template();

  private static GroundTruth createGroundTruth(PatternClass pattern) {
    Population population = Population.of(RECIPE.withPatterns(pattern));
    return population.subject(1).finger(FingerPosition.RIGHT_INDEX).impression(1).truth();
  }

  private static GroundTruth rebuildGroundTruth(Template template) {
    return RECONSTRUCTOR.rebuild(template).impression(1).truth();
  }

  private static boolean isWithinTolerance(Minutia a, Minutia b) {
    return Math.hypot(a.x() - b.x(), a.y() - b.y()) < 7
        && Math.cos(a.direction() - b.direction()) > Math.cos(Math.PI / 6);
  }

  /**
   * Returns the fraction of the minutiae of {@code source} that match a minutia of {@code target}.
   */
  private static double computeMatchedFraction(
      Template source, Template target, BiPredicate<Minutia, Minutia> matches) {
    return source.minutiae().stream()
        .mapToInt(m -> target.minutiae().stream().anyMatch(other -> matches.test(m, other)) ? 1 : 0)
        .average()
        .orElseThrow();
  }

  private static Template mapMinutiae(Template template, UnaryOperator<Minutia> mapper) {
    return Template.of(
        template.width(), template.height(), template.minutiae().stream().map(mapper).toList());
  }

  @ParameterizedTest
  @EnumSource(PatternClass.class)
  void rebuildPreservesMinutiaeAndAddsFewSpuriousOnes(PatternClass pattern) {
    Template input = createGroundTruth(pattern).template();
    Template reconstructed = rebuildGroundTruth(input).template();
    assertThat(computeMatchedFraction(input, reconstructed, ReconstructorTest::isWithinTolerance))
        .isGreaterThan(0.8);
    assertThat(computeMatchedFraction(reconstructed, input, ReconstructorTest::isWithinTolerance))
        .isGreaterThan(0.75);
    assertThat(
            computeMatchedFraction(
                input, reconstructed, (a, b) -> isWithinTolerance(a, b) && a.type() == b.type()))
        .isGreaterThan(0.7);
  }

  @Test
  void rebuildPreservesDirectionsWithinFiveDegrees() {
    assertThat(
            computeMatchedFraction(
                LOOP_TEMPLATE,
                rebuildGroundTruth(LOOP_TEMPLATE).template(),
                (a, b) ->
                    isWithinTolerance(a, b)
                        && Math.cos(a.direction() - b.direction()) > Math.cos(Math.toRadians(5))))
        .isGreaterThan(0.7);
  }

  @Test
  void skinHasReliefAndPoresExceptAtMinutiae() {
    Contact contact = RECONSTRUCTOR.rebuild(LOOP_TEMPLATE).impression(1).contact();
    FloatGrid relief = FloatGrid.of(contact.skin().relief()).map(Math::abs);

    assertThat(relief.quantile(0.9)).isGreaterThan(1);
    assertThat(contact.pores()).hasSizeGreaterThan(200);
    assertThat(LOOP_TEMPLATE.minutiae())
        .allSatisfy(
            m -> {
              assertThat(relief.sample(m.x(), m.y())).isLessThan(0.05);
              assertThat(contact.pores())
                  .noneMatch(pore -> Math.hypot(pore.x() - m.x(), pore.y() - m.y()) < 5);
            });
  }

  @Test
  void rebuildPreservesUntypedMinutiae() {
    Template untyped =
        mapMinutiae(
            LOOP_TEMPLATE, m -> Minutia.of(m.x(), m.y(), m.direction(), Minutia.Type.OTHER));
    assertThat(
            computeMatchedFraction(
                untyped,
                rebuildGroundTruth(untyped).template(),
                ReconstructorTest::isWithinTolerance))
        .isGreaterThan(0.8);
  }

  @Test
  void rebuildRecoversCoreOfTemplateRotatedBy180Degrees() {
    Point core = createGroundTruth(PatternClass.RIGHT_LOOP).cores().get(0);
    int right = LOOP_TEMPLATE.width() - 1;
    int bottom = LOOP_TEMPLATE.height() - 1;
    Template rotated =
        mapMinutiae(
            LOOP_TEMPLATE,
            m -> Minutia.of(right - m.x(), bottom - m.y(), m.direction() + Math.PI, m.type()));
    assertThat(rebuildGroundTruth(rotated).cores())
        .anyMatch(
            detected ->
                Math.hypot(right - detected.x() - core.x(), bottom - detected.y() - core.y()) < 45);
  }

  @Test
  void laterImpressionsAreMatedAndDistinct() {
    RebuiltFinger finger = RECONSTRUCTOR.rebuild(LOOP_TEMPLATE);
    Set<Integer> first = Set.copyOf(finger.impression(1).truth().minutiaIds());
    Set<Integer> second = Set.copyOf(finger.impression(2).truth().minutiaIds());
    assertThat(Sets.intersection(first, second)).hasSizeGreaterThan(first.size() / 2);
    assertThat(finger.impressions())
        .hasSize(RECIPE.impressions())
        .extracting(impression -> impression.truth().template())
        .doesNotHaveDuplicates();
  }

  @Test
  void rebuildIgnoresMinutiaOrderDuplicatesAndResolution() {
    List<Minutia> doubled =
        new ArrayList<>(
            Lists.reverse(
                mapMinutiae(
                        LOOP_TEMPLATE,
                        m -> Minutia.of(2 * m.x(), 2 * m.y(), m.direction(), m.type()))
                    .minutiae()));
    doubled.add(doubled.get(0));
    Template highResolution =
        Template.of(2 * LOOP_TEMPLATE.width(), 2 * LOOP_TEMPLATE.height(), 1000, doubled);
    Template normalized = RECONSTRUCTOR.rebuild(highResolution).template();
    assertThat(normalized.width()).isEqualTo(LOOP_TEMPLATE.width());
    assertThat(normalized.minutiae()).hasSameSizeAs(LOOP_TEMPLATE.minutiae());
    assertThat(
            computeMatchedFraction(LOOP_TEMPLATE, normalized, ReconstructorTest::isWithinTolerance))
        .isOne();

    Template reversed =
        Template.of(
            LOOP_TEMPLATE.width(), LOOP_TEMPLATE.height(), Lists.reverse(LOOP_TEMPLATE.minutiae()));
    assertThat(RECONSTRUCTOR.rebuild(reversed).impression(2).image())
        .isEqualTo(RECONSTRUCTOR.rebuild(LOOP_TEMPLATE).impression(2).image());
  }

  @Property(tries = 12, seed = "4")
  void randomTemplateProducesRidgesInItsFrame(
      @ForAll @IntRange(min = 16, max = 260) int width,
      @ForAll @IntRange(min = 16, max = 260) int height,
      @ForAll @IntRange(max = 60) int minutiaCount) {
    GreyImage image =
        RECONSTRUCTOR
            .rebuild(createRandomTemplate(width, height, minutiaCount))
            .impression(1)
            .image();
    assertThat(List.of(image.width(), image.height())).containsExactly(width, height);
    byte[] pixels = image.pixels();
    assertThat(IntStream.range(0, pixels.length).map(i -> pixels[i] & 0xff).boxed())
        .anyMatch(grey -> grey < 150)
        .anyMatch(grey -> grey > 200);
  }

  @Test
  void largeRandomTemplateHasBoundedMinutiaCount() {
    assertThat(rebuildGroundTruth(createRandomTemplate(1100, 1100, 40)).template().minutiae())
        .hasSizeBetween(30, 400);
  }

  private static Template createRandomTemplate(int width, int height, int minutiaCount) {
    Chance random = new Chance(minutiaCount);
    return Template.of(
        width,
        height,
        IntStream.range(0, minutiaCount)
            .mapToObj(
                i ->
                    Minutia.of(
                        random.integer(0, width - 1),
                        random.integer(0, height - 1),
                        random.uniform(0, 7),
                        Minutia.Type.values()[i % 3]))
            .toList());
  }

  @Test
  void rebuildRejectsTemplateThatExceedsLimits() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> RECONSTRUCTOR.rebuild(createRandomTemplate(800, 800, 501)))
        .withMessage("the template has 501 minutiae, but the maximum is 500");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> RECONSTRUCTOR.rebuild(createRandomTemplate(3201, 300, 5)))
        .withMessageContaining("3201x300");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> RECONSTRUCTOR.rebuild(Template.of(50, 50, LOOP_TEMPLATE.minutiae())))
        .withMessageContaining("outside the frame");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Reconstructor.of(Recipe.preset("latent")))
        .withMessageContaining("latent");
  }
}
