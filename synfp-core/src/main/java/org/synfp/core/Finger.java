package org.synfp.core;

import static com.google.common.base.Preconditions.checkState;

import com.google.common.base.Suppliers;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.synfp.api.Chance;
import org.synfp.core.anatomy.RidgePattern;
import org.synfp.core.capture.Capture;
import org.synfp.core.contact.FingerTouch;
import org.synfp.core.demography.Enrolment;
import org.synfp.core.demography.FingerSkin;

/**
 * One synthetic finger. Its master print is synthesised lazily for the first impression that needs
 * it, which takes a few milliseconds, and is then cached, which takes about 0.6 MB. Retain a finger
 * while generating its impressions, and release it afterwards.
 */
public final class Finger {
  private final Population population;
  private final int subject;
  private final FingerPosition position;
  private final FingerCondition condition;
  private final PatternClass pattern;
  private final @Nullable WhorlShape whorlShape;
  private final Chance placementRandom;
  private final Supplier<FingerSkin> skin;

  Finger(Population population, Enrolment enrolment, FingerPosition position) {
    Recipe recipe = population.recipe();
    this.population = population;
    this.position = position;
    subject = enrolment.subject();
    condition = FingerCondition.sample(enrolment, position);
    pattern = PatternClassSampler.sampleClass(recipe.patterns(), position, enrolment);
    whorlShape =
        pattern == PatternClass.WHORL
            ? PatternClassSampler.sampleWhorlShape(recipe.patterns(), position, enrolment)
            : null;
    placementRandom =
        enrolment.subjectRandom().derive(position.code()).derive("finger").derive("profile");
    RidgePattern ridgePattern =
        RidgePattern.valueOf(
            whorlShape == null || whorlShape == WhorlShape.CONCENTRIC
                ? pattern.name()
                : whorlShape.name());
    skin =
        Suppliers.memoize(
            () ->
                new FingerSkin(
                    enrolment, recipe.build(), position.code(), position.digit(), ridgePattern));
  }

  /** The number of the subject to whom this finger belongs. */
  public int subject() {
    return subject;
  }

  /** The finger position. */
  public FingerPosition position() {
    return position;
  }

  /** The class of its ridge pattern. */
  public PatternClass pattern() {
    return pattern;
  }

  /** The shape of its whorl, or empty if its {@linkplain #pattern() class} is not a whorl. */
  public Optional<WhorlShape> whorlShape() {
    return Optional.ofNullable(whorlShape);
  }

  /**
   * Returns the impression with {@code number}, from 1. The number may exceed the recipe's
   * impression count; the last profile then makes it, unless the profiles have weights.
   *
   * @throws IllegalStateException unless the finger is {@linkplain Subject#condition present}
   */
  public Impression impression(int number) {
    Recipe.validateRange("impression number", number, 1, Integer.MAX_VALUE);
    checkState(
        condition == FingerCondition.PRESENT,
        "finger %s is %s, and has no impressions",
        this,
        condition.label());
    ConfiguredProfile configured =
        population.getConfiguredProfile(
            population.recipe().profileOf(subject, position, number).name());
    CaptureProfile profile = configured.profile();
    // A profile's prints do not depend on the other profiles of its recipe.
    int numberInProfile =
        number - ProfileLists.countImpressionsBefore(population.recipe().profiles(), profile);
    Capture capture =
        configured
            .method()
            .capture(
                () ->
                    createTouch(profile, numberInProfile, configured.method().usesWholeFingertip()),
                profile.getImageFrame(),
                deriveProfileRandom(profile).derive(numberInProfile));
    return new Impression(this, number, configured, capture);
  }

  /** The impressions from 1 to the recipe's impression count; none unless the finger is present. */
  public List<Impression> impressions() {
    int count = condition == FingerCondition.PRESENT ? population.recipe().impressions() : 0;
    return IntStream.rangeClosed(1, count).mapToObj(this::impression).toList();
  }

  /** Returns an upright, centred touch of the skin as it is at the time of {@code profile}. */
  FingerTouch createTouch(CaptureProfile profile, int numberInProfile, boolean isWholeFingertip) {
    return skin.get()
        .createTouch(
            isWholeFingertip,
            profile.elapsedYears(),
            numberInProfile,
            deriveProfileRandom(profile));
  }

  /** Returns the sequence of this finger's placements, which a re-enrolment does not share. */
  private Chance deriveProfileRandom(CaptureProfile profile) {
    return profile.deriveRandom(placementRandom);
  }

  @Override
  public String toString() {
    return subject + "_" + position.code();
  }
}
