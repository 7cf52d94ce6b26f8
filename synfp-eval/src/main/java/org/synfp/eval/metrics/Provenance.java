package org.synfp.eval.metrics;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The preset, generator and model of one capture profile of generated prints, and the limits that
 * these put on results.
 *
 * @param profile the name of the capture profile; empty for rebuilt prints
 * @param preset the preset with the profile's perturbations, followed by {@code (modified)} if the
 *     recipe's build differs; {@code custom} if there is none
 * @param generator the generator's name
 * @param model the model's file name, {@code bundled} or {@code bundled:PRESET}; {@code none} if
 *     the generator has no model
 * @param modelChecksum the model's SHA-256, or empty
 * @param hasGroundTruth whether the minutiae in the images are known
 * @param fittedWithoutMates whether the model was fitted without mates; null if the dataset does
 *     not record it and its model is unavailable
 */
public record Provenance(
    String profile,
    String preset,
    String generator,
    String model,
    String modelChecksum,
    boolean hasGroundTruth,
    @Nullable Boolean fittedWithoutMates)
    implements Serializable {

  /** Returns the limitations of results on these prints, one sentence each. */
  public List<String> limitations() {
    List<String> limitations = new ArrayList<>();
    if (fittedWithoutMates == null) {
      limitations.add(
          "Error rates may be UNCALIBRATED: the model is unavailable, and may have been fitted"
              + " without mates.");
    } else if (fittedWithoutMates) {
      limitations.add(
          "Error rates are UNCALIBRATED: the model was fitted without mates, so they do not"
              + " predict the sensor's.");
    }
    if (!hasGroundTruth) {
      limitations.add("No ground truth: the images may differ from the requested minutiae.");
    }
    return List.copyOf(limitations);
  }
}
