package org.synfp.core.capture;

import java.util.List;
import org.synfp.api.Chance;
import org.synfp.api.Perturbation;
import org.synfp.api.Touch;
import org.synfp.core.contact.FingerTouch;

/** The configured perturbations of a capture profile. */
public record PerturbationChain(List<Perturbation> perturbations) {
  /** Applies the perturbations to {@code initialTouch}, in order. */
  public FingerTouch applyTo(FingerTouch initialTouch, Chance random) {
    FingerTouch touch = initialTouch;
    for (int i = 0; i < perturbations.size(); i++) {
      Touch result = perturbations.get(i).apply(touch, random.derive(i));
      if (!(result instanceof FingerTouch fingerTouch)) {
        throw new IllegalStateException(
            "perturbation '"
                + perturbations.get(i).name()
                + "' must return its input touch, or a touch derived from it");
      }
      touch = fingerTouch;
    }
    return touch;
  }
}
