package org.synfp.core.capture.latent;

/** The grades of a latent. The API documents them as {@code Mark.Grade}. */
public enum LatentGrade {
  GOOD,
  BAD,
  UGLY;

  /** Returns the grade of a latent with {@code minutiaCount} visible minutiae. */
  public static LatentGrade of(int minutiaCount) {
    return minutiaCount >= 20 ? GOOD : minutiaCount >= 15 ? BAD : UGLY;
  }
}
