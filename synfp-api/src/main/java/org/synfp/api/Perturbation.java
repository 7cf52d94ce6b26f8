package org.synfp.api;

/**
 * Modifies how a finger is presented to the sensor. A recipe applies its perturbations in order,
 * and the ground truth is transformed accordingly. Implementations are thread-safe.
 */
public interface Perturbation extends Plugin {
  /** Returns the modified touch. The result depends only on the two arguments. */
  Touch apply(Touch touch, Chance chance);

  /**
   * Returns this perturbation configured with {@code options}.
   *
   * @throws IllegalArgumentException if an option is unknown or invalid
   */
  default Perturbation with(Options options) {
    options.allowOnly(this);
    return this;
  }
}
