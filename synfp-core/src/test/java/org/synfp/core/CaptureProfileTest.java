package org.synfp.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import com.google.common.math.PairedStatsAccumulator;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.synfp.api.Minutia;
import org.synfp.api.Options;
import org.synfp.api.Pose;
import org.synfp.core.appearance.TextureModel;
import org.synfp.core.capture.latent.DevelopmentMethod;
import org.synfp.core.capture.latent.LatentGrade;
import org.synfp.core.capture.latent.SurfaceType;

class CaptureProfileTest {
  private static final Recipe OPTICAL = Recipe.preset("optical").withSeed(5);

  private static Finger getFinger(Recipe recipe, int subject) {
    return Population.of(recipe).subject(subject).finger(FingerPosition.RIGHT_INDEX);
  }

  /** Returns the minutiae of an unperturbed impression, which depend only on the finger. */
  private static List<Minutia> getSkinMinutiae(Recipe recipe, int subject) {
    Recipe unperturbed =
        recipe
            .withoutLatents()
            .withPerturbations(List.of())
            .withSize(400, 500)
            .withGenerator("gabor");
    CaptureProfile plain = unperturbed.profiles().get(0).withCapture(Recipe.Step.of("plain"));
    return getFinger(unperturbed.withProfiles(List.of(plain)), subject)
        .impression(1)
        .truth()
        .template()
        .minutiae();
  }

  @ParameterizedTest
  @ValueSource(strings = {"desktop", "capacitive", "latent"})
  void sensorPresetsHaveSameFingers(String preset) {
    Recipe other = Recipe.preset(preset).withSeed(5);

    assertThat(other.hasSamePeopleAs(OPTICAL)).isTrue();
    assertThat(getSkinMinutiae(other, 3))
        .hasSizeGreaterThan(20)
        .isEqualTo(getSkinMinutiae(OPTICAL, 3));
  }

  @Test
  void explicitDefaultFactorKeepsPeople() {
    Recipe other = OPTICAL.withBuild(Options.NONE.with("period", "1.0"));

    assertThat(other.hasSamePeopleAs(OPTICAL)).isTrue();
    assertThat(getSkinMinutiae(other, 1)).isEqualTo(getSkinMinutiae(OPTICAL, 1));
  }

  static Stream<Recipe> otherPopulations() {
    return Stream.of(
        OPTICAL.withSeed(6),
        OPTICAL.withBuild(Options.NONE.with("wear", 1.001)),
        OPTICAL.withPatterns(getFinger(OPTICAL, 1).pattern()));
  }

  @ParameterizedTest
  @MethodSource("otherPopulations")
  void otherPopulationHasIndependentFingers(Recipe other) {
    List<Minutia> minutiae = getSkinMinutiae(OPTICAL, 1);
    List<Minutia> otherMinutiae = getSkinMinutiae(other, 1);
    long coincidentCount =
        minutiae.stream()
            .filter(
                a ->
                    otherMinutiae.stream()
                        .anyMatch(b -> Math.hypot(a.x() - b.x(), a.y() - b.y()) < 4))
            .count();

    assertThat(other.hasSamePeopleAs(OPTICAL)).isFalse();
    assertThat(coincidentCount).isLessThan(minutiae.size() / 5);
  }

  @Test
  void placementsAreIndependentBetweenProfileNames() {
    CaptureProfile profile = OPTICAL.withGenerator("gabor").profiles().get(0).withImpressions(1);
    Population population =
        Population.of(OPTICAL.withProfiles(List.of(profile, profile.withName("other"))));
    PairedStatsAccumulator rotations = new PairedStatsAccumulator();
    for (int subject = 1; subject <= 100; subject++) {
      Finger finger = population.subject(subject).finger(FingerPosition.RIGHT_INDEX);
      rotations.add(finger.impression(1).pose().rotation(), finger.impression(2).pose().rotation());
    }

    // A habit that both profiles shared would give a correlation of about 0.4.
    assertThat(rotations.pearsonsCorrelationCoefficient()).isBetween(-0.25, 0.25);
  }

  @Test
  void generatorSizeAndResolutionKeepPlacement() {
    Pose expected = getFinger(OPTICAL, 2).impression(4).pose();
    Recipe other = OPTICAL.withGenerator("gabor").withPpi(363).withImageSize(96, 96);

    assertThat(getFinger(other, 2).impression(4).pose()).isEqualTo(expected);
  }

  @Test
  void impressionsAreNumberedInTurnAndIndependentOfOtherProfiles() {
    CaptureProfile capacitive = CaptureProfile.preset("capacitive").withImpressions(2);
    Recipe recipe =
        OPTICAL.withProfiles(
            List.of(
                CaptureProfile.preset("ink"),
                capacitive,
                CaptureProfile.preset("latent").withImpressions(1)));
    Finger finger = getFinger(recipe, 1);

    assertThat(finger.impressions())
        .map(impression -> impression.profile().name())
        .containsExactly("ink", "capacitive", "capacitive", "latent");
    assertThat(finger.impressions())
        .map(impression -> impression.mark().isPresent())
        .containsExactly(false, false, false, true);
    assertThat(finger.impression(3).image())
        .isEqualTo(getFinger(Recipe.preset("capacitive").withSeed(5), 1).impression(2).image());
  }

  @Test
  void impressionCountIsTotalOnlyForReferenceAndMarks() {
    Recipe sensors =
        OPTICAL.withProfiles(
            List.of(CaptureProfile.preset("optical"), CaptureProfile.preset("desktop")));

    assertThat(sensors.withImpressions(3).profiles())
        .map(CaptureProfile::impressions)
        .containsExactly(3, 3);
    assertThat(Recipe.preset("latent").withImpressions(3).profiles())
        .map(CaptureProfile::impressions)
        .containsExactly(1, 2);
    assertThat(Recipe.preset("latent").withImpressions(1).images()).isEqualTo(200);
    assertThat(OPTICAL.withLatents(Options.NONE).withoutLatents()).isEqualTo(OPTICAL);
  }

  @Test
  void fittedModelSuppliesFrameAndKeepsPeople(@TempDir Path directory) throws IOException {
    Path file = directory.resolve("my sensor.safetensors");
    TextureModel.getBundled("desktop").save(file);
    CaptureProfile profile = CaptureProfile.named(file.toString());
    Recipe recipe = OPTICAL.withProfiles(List.of(profile));

    assertThat(profile.name()).isEqualTo("my-sensor");
    assertThat(profile.perturbations())
        .map(Recipe.Step::name)
        .containsExactly("physical", "aperture");
    assertThat(getFinger(recipe, 1).impression(1).image().width()).isEqualTo(326);
    assertThat(getSkinMinutiae(recipe, 1)).isEqualTo(getSkinMinutiae(OPTICAL, 1));
  }

  @Test
  void invalidProfilesAreRejected() {
    CaptureProfile profile = CaptureProfile.preset("optical");

    assertThatIllegalArgumentException()
        .isThrownBy(() -> OPTICAL.withProfiles(List.of(profile, profile)))
        .withMessageContaining("two profiles are named 'optical'");
    assertThatIllegalArgumentException().isThrownBy(() -> OPTICAL.withProfiles(List.of()));
    assertThatIllegalArgumentException().isThrownBy(() -> profile.withName("=1+1"));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> CaptureProfile.named("optikal"))
        .withMessageContaining("known: optical");
  }

  @Test
  void markEnumsMirrorThoseOfLatentCapture() {
    assertThat(Arrays.toString(Mark.Grade.values()))
        .isEqualTo(Arrays.toString(LatentGrade.values()));
    assertThat(Arrays.toString(Mark.Development.values()))
        .isEqualTo(Arrays.toString(DevelopmentMethod.values()));
    assertThat(Arrays.toString(Mark.Surface.values()))
        .isEqualTo(Arrays.toString(SurfaceType.values()));
  }
}
