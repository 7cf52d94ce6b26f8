package org.synfp.core.parameter;

import org.synfp.api.Options;

/**
 * Transfers a fitted sensor to subjects other than those fitted with it.
 *
 * <p>Images cannot distinguish a small finger from a small contact area, or worn skin from
 * contaminated skin, so a fit attributes part of the sensor's effect to the {@code build}. This
 * class moves that part to the {@code physical} perturbation. Ridge period and minutia density
 * belong to the finger, and are not transferred.
 */
public final class CaptureTransfer {
  /**
   * The {@code soil} that lowers the mean SourceAFIS genuine score as much as one unit of {@code
   * wear}.
   */
  private static final double SOIL_PER_WEAR = 0.02;

  /** The {@code wear} of the subjects of the sensor presets, which a fit also starts from. */
  public static final double STANDARD_WEAR = 2;

  private CaptureTransfer() {}

  /**
   * Returns the {@code physical} options with which subjects of standard size and wear give prints
   * of the fitted size and difficulty.
   */
  public static Options computePhysicalOptions(Options fittedBuild, Options fittedPhysical) {
    double contactWidth =
        RecipeParameter.CONTACT_WIDTH.getValue(fittedPhysical)
            * RecipeParameter.WIDTH.getValue(fittedBuild);
    double contactHeight =
        RecipeParameter.CONTACT_HEIGHT.getValue(fittedPhysical)
            * RecipeParameter.HEIGHT.getValue(fittedBuild);
    double soil =
        RecipeParameter.SOIL.getValue(fittedPhysical)
            + SOIL_PER_WEAR
                * Math.max(0, RecipeParameter.WEAR.getValue(fittedBuild) - STANDARD_WEAR);
    Options options = RecipeParameter.CONTACT_WIDTH.withValue(fittedPhysical, contactWidth);
    options = RecipeParameter.CONTACT_HEIGHT.withValue(options, contactHeight);
    return RecipeParameter.SOIL.withValue(options, soil);
  }
}
