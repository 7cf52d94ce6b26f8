package org.synfp.api;

/** Detects the minutiae in an image. Implementations are thread-safe. */
public interface Extractor extends Plugin {
  /** Returns the minutiae, in the pixel coordinates of {@code image}. */
  Template extract(GreyImage image);

  /**
   * Returns this extractor configured with {@code options}.
   *
   * @throws IllegalArgumentException if an option is unknown or invalid
   */
  default Extractor with(Options options) {
    options.allowOnly(this);
    return this;
  }
}
