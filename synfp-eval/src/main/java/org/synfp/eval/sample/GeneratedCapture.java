package org.synfp.eval.sample;

import org.synfp.core.CaptureProfile;
import org.synfp.core.FingerPosition;
import org.synfp.core.Recipe;

/** The profile of a generated impression, and its number within that profile, from 1. */
public record GeneratedCapture(CaptureProfile profile, int number) {
  static GeneratedCapture of(
      Recipe recipe, int subject, FingerPosition position, int impressionNumber) {
    CaptureProfile profile = recipe.profileOf(subject, position, impressionNumber);
    return recipe.hasWeights()
        ? new GeneratedCapture(profile, impressionNumber)
        : of(recipe, profile, impressionNumber);
  }

  static GeneratedCapture ofSlap(Recipe recipe, int slapNumber) {
    return of(recipe, recipe.slapProfileOf(slapNumber), slapNumber);
  }

  /** Slaps and single fingers are numbered separately. */
  private static GeneratedCapture of(Recipe recipe, CaptureProfile profile, int impressionNumber) {
    int precedingCount =
        recipe.profiles().stream()
            .takeWhile(other -> !other.equals(profile))
            .filter(other -> other.isSlap() == profile.isSlap())
            .mapToInt(CaptureProfile::impressions)
            .sum();
    return new GeneratedCapture(profile, impressionNumber - precedingCount);
  }

  public boolean isLatent() {
    return profile.latents().isPresent();
  }

  /**
   * Whether two impressions of one finger show the same touch. The profile's name, its elapsed time
   * and the number seed it; the frame, the resolution and the generator only render it.
   */
  public boolean isSameTouchAs(GeneratedCapture other) {
    return number == other.number
        && profile.name().equals(other.profile.name())
        && profile.elapsedYears() == other.profile.elapsedYears();
  }
}
