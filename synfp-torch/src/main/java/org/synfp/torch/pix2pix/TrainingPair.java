package org.synfp.torch.pix2pix;

import static com.google.common.base.Preconditions.checkArgument;

import org.synfp.api.GreyImage;
import org.synfp.api.Template;

/**
 * A training print and its minutiae.
 *
 * @param finger an identifier shared by all prints of one finger, so that they are held out
 *     together
 * @param image the print, at 500 ppi
 * @param template its minutiae
 */
public record TrainingPair(String finger, GreyImage image, Template template) {
  /**
   * Throws {@link IllegalArgumentException} unless {@code image} is 500 ppi and has the size of
   * {@code template}.
   */
  public TrainingPair {
    checkArgument(
        image.ppi() == GreyImage.STANDARD_PPI,
        "pix2pix training requires 500 ppi, but an image of finger %s has %s ppi",
        finger,
        image.ppi());
    checkArgument(
        image.width() == template.width() && image.height() == template.height(),
        "a print of finger %s is %sx%s, but its template is %sx%s",
        finger,
        image.width(),
        image.height(),
        template.width(),
        template.height());
  }
}
