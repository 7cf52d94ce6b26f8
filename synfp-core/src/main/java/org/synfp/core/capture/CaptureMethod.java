package org.synfp.core.capture;

import java.util.function.Supplier;
import org.synfp.api.Chance;
import org.synfp.core.contact.FingerTouch;
import org.synfp.core.math.ImageFrame;

/** One way of recording a finger, such as a plain print or a latent. Thread-safe. */
public interface CaptureMethod {
  /**
   * Returns a capture that depends only on the arguments. It computes nothing until it is queried.
   *
   * @param initialTouch supplies the finger, upright and centred
   */
  Capture capture(Supplier<FingerTouch> initialTouch, ImageFrame frame, Chance random);

  /** Whether the images show exactly the minutiae, orientation field and outline of the skin. */
  boolean preservesGroundTruth();

  /**
   * Whether the touch needs the skin from nail to nail and past the joint, and not only the pad.
   */
  default boolean usesWholeFingertip() {
    return false;
  }
}
