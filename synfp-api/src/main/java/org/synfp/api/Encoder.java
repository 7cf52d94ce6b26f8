package org.synfp.api;

/**
 * Encodes a template as a minutiae map, the input of an image-to-image network. Implementations are
 * thread-safe.
 */
public interface Encoder extends Plugin {
  /** Renders a minutiae map of the size of {@code template}. */
  GreyImage encode(Template template);

  /**
   * Returns this encoder configured with {@code options}.
   *
   * @throws IllegalArgumentException if an option is unknown or invalid
   */
  default Encoder with(Options options) {
    options.allowOnly(this);
    return this;
  }
}
