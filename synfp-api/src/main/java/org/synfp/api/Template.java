package org.synfp.api;

import java.util.List;

/**
 * The minutiae of one print, with the size and resolution of its frame. Immutable, and equal by
 * value.
 */
public sealed interface Template permits TemplateValue {
  /** Returns a template of a 500 ppi image. */
  static Template of(int width, int height, List<Minutia> minutiae) {
    return of(width, height, GreyImage.STANDARD_PPI, minutiae);
  }

  /**
   * Returns a template.
   *
   * @throws IllegalArgumentException if the size or resolution is not positive
   */
  static Template of(int width, int height, int ppi, List<Minutia> minutiae) {
    return new TemplateValue(width, height, ppi, minutiae);
  }

  /** The image's width in pixels. */
  int width();

  /** The image's height in pixels. */
  int height();

  /** Pixels per inch. */
  int ppi();

  /** The minutiae, in the order given; unmodifiable. */
  List<Minutia> minutiae();
}
