package org.synfp.core;

import static com.google.common.base.Preconditions.checkArgument;
import static com.google.common.base.Preconditions.checkState;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.synfp.api.Chance;
import org.synfp.api.Options;

/** The changes of a {@link Recipe} that involve more than one of its profiles. */
final class ProfileLists {
  private static final String LATENT = "latent";

  private ProfileLists() {}

  /** Returns the number of impressions of each single finger. */
  static int countImpressions(List<CaptureProfile> profiles) {
    return hasWeights(profiles) ? profiles.get(0).impressions() : sumImpressions(profiles, false);
  }

  /** Returns the number of slaps of each position. */
  static int countSlapImpressions(List<CaptureProfile> profiles) {
    return sumImpressions(profiles, true);
  }

  /** Slaps and single fingers are numbered separately, so only profiles of one kind count. */
  static int countImpressionsBefore(List<CaptureProfile> profiles, CaptureProfile profile) {
    return hasWeights(profiles)
        ? 0
        : sumImpressions(profiles.subList(0, profiles.indexOf(profile)), profile.isSlap());
  }

  /** Returns the profile of a finger's impression {@code number}; beyond the count, the last. */
  static CaptureProfile findProfile(List<CaptureProfile> profiles, int number) {
    checkState(
        !hasWeights(profiles),
        "the profiles have weights, so they differ between fingers; use profileOf(subject,"
            + " position, number)");
    return findProfileOfKind(profiles, false, number)
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "the recipe has only slap profiles, so its fingers have no impressions; use"
                        + " the segments of Subject.slaps()"));
  }

  static boolean hasWeights(List<CaptureProfile> profiles) {
    return profiles.get(0).weight().isPresent();
  }

  /**
   * Samples the profile of one impression by weight. Stored datasets are read with this function,
   * so its results must be the same in every release.
   */
  static CaptureProfile sampleProfile(
      List<CaptureProfile> profiles, long seed, int subject, FingerPosition position, int number) {
    Chance random =
        new Chance(seed).derive("weights").derive(subject).derive(position.code()).derive(number);
    long totalWeight = profiles.stream().mapToLong(profile -> profile.weight().orElseThrow()).sum();
    long remainingWeight = Long.remainderUnsigned(random.bits(), totalWeight);
    int index = -1;
    while (remainingWeight >= 0) {
      remainingWeight -= profiles.get(++index).weight().orElseThrow();
    }
    return profiles.get(index);
  }

  /** Returns the profile of slap {@code number}; beyond the count, the last. */
  static CaptureProfile findSlapProfile(List<CaptureProfile> profiles, int number) {
    return findProfileOfKind(profiles, true, number)
        .orElseThrow(() -> new IllegalArgumentException("the recipe has no slap profile"));
  }

  /** Returns the slaps that show any of {@code fingers}, or none without a slap profile. */
  static List<SlapPosition> listSlapPositions(
      List<CaptureProfile> profiles, List<FingerPosition> fingers) {
    return countSlapImpressions(profiles) == 0
        ? List.of()
        : fingers.stream().map(SlapPosition::of).distinct().sorted().toList();
  }

  private static int sumImpressions(List<CaptureProfile> profiles, boolean isSlap) {
    int count = 0;
    for (CaptureProfile profile : profiles) {
      count += profile.isSlap() == isSlap ? profile.impressions() : 0;
    }
    return count;
  }

  private static Optional<CaptureProfile> findProfileOfKind(
      List<CaptureProfile> profiles, boolean isSlap, int number) {
    Optional<CaptureProfile> result = Optional.empty();
    int endNumber = 0;
    for (CaptureProfile profile : profiles) {
      if (profile.isSlap() == isSlap && (result.isEmpty() || number > endNumber)) {
        result = Optional.of(profile);
        endNumber += profile.impressions();
      }
    }
    return result;
  }

  /** Returns a validated copy, in which weighted profiles have the first's impression count. */
  static List<CaptureProfile> normalize(List<CaptureProfile> profiles) {
    validate(profiles);
    return hasWeights(profiles)
        ? withImpressions(profiles, countImpressions(profiles))
        : List.copyOf(profiles);
  }

  private static void validate(List<CaptureProfile> profiles) {
    checkArgument(!profiles.isEmpty(), "profiles must contain at least one profile");
    Set<String> names = new HashSet<>();
    for (CaptureProfile profile : profiles) {
      checkArgument(
          names.add(profile.name()),
          "two profiles are named '%s'; each needs its own name",
          profile.name());
      checkArgument(
          profile.weight().isPresent() == hasWeights(profiles),
          "only one of the profiles '%s' and '%s' has a weight; all profiles need one, or none",
          profiles.get(0).name(),
          profile.name());
      checkArgument(
          profile.weight().isEmpty() || !profile.isSlap(),
          "profile '%s' makes slaps, so it cannot have a weight",
          profile.name());
    }
    Recipe.validateRange(
        "the impressions of all profiles",
        Math.max(countImpressions(profiles), countSlapImpressions(profiles)),
        1,
        Recipe.MAX_IMPRESSIONS);
  }

  static List<CaptureProfile> withImpressions(List<CaptureProfile> profiles, int count) {
    Recipe.validateRange("impressions", count, 1, Recipe.MAX_IMPRESSIONS);
    return isReferenceAndMarks(profiles)
        ? List.of(profiles.get(0), profiles.get(1).withImpressions(count - 1))
        : profiles.stream().map(profile -> profile.withImpressions(count)).toList();
  }

  static List<CaptureProfile> withLatents(List<CaptureProfile> profiles, Options options) {
    if (profiles.stream().anyMatch(profile -> profile.latents().isPresent())) {
      return profiles.stream()
          .map(profile -> profile.latents().isPresent() ? profile.withLatents(options) : profile)
          .toList();
    }
    if (profiles.size() == 1 && !profiles.get(0).isSlap() && !hasWeights(profiles)) {
      CaptureProfile plain = profiles.get(0);
      CaptureProfile marks = plain.withName(LATENT).withLatents(options);
      return List.of(plain.withImpressions(1), marks.withImpressions(plain.impressions() - 1));
    }
    List<CaptureProfile> extended = new ArrayList<>(profiles);
    CaptureProfile marks = CaptureProfile.preset(LATENT).withLatents(options);
    extended.add(hasWeights(profiles) ? marks.withWeight(1) : marks);
    return extended;
  }

  static List<CaptureProfile> withoutLatents(List<CaptureProfile> profiles) {
    List<CaptureProfile> plain =
        profiles.stream().filter(profile -> profile.latents().isEmpty()).toList();
    if (plain.isEmpty() || isReferenceAndMarks(profiles)) {
      CaptureProfile reference = plain.isEmpty() ? CaptureProfile.preset("ink") : plain.get(0);
      return List.of(reference.withImpressions(countImpressions(profiles)));
    }
    return plain;
  }

  private static boolean isReferenceAndMarks(List<CaptureProfile> profiles) {
    return profiles.size() == 2
        && !hasWeights(profiles)
        && profiles.get(0).latents().isEmpty()
        && !profiles.get(0).isSlap()
        && profiles.get(0).impressions() == 1
        && profiles.get(1).latents().isPresent();
  }
}
