package org.synfp.core.perturbation;

import com.google.auto.service.AutoService;
import org.synfp.api.Chance;
import org.synfp.api.Options;
import org.synfp.api.Perturbation;
import org.synfp.api.Pose;
import org.synfp.api.Touch;

/** The mated impressions of Makrushin et al. (2023), section 3.2: rigid motion and a side cut. */
@AutoService(Perturbation.class)
public final class PaperPerturbation implements Perturbation {
  private final int maxRotationDegrees;
  private final int maxShiftPixels;
  private final double maxCutFraction;

  /** Creates the perturbation with the paper's ranges. */
  public PaperPerturbation() {
    this(Options.NONE);
  }

  private PaperPerturbation(Options options) {
    maxRotationDegrees = (int) options.number("rotation", 20, 0, 180);
    maxShiftPixels = (int) options.number("shift", 20, 0, 500);
    maxCutFraction = options.number("cut", 0.15, 0, 0.9);
  }

  @Override
  public String name() {
    return "paper";
  }

  @Override
  public String description() {
    return "Rigid rotation, shift and a side cut, after the first impression";
  }

  @Override
  public Perturbation with(Options options) {
    options.allowOnly(this, "rotation", "shift", "cut");
    return new PaperPerturbation(options);
  }

  @Override
  public Touch apply(Touch touch, Chance random) {
    if (touch.impression() == 1) {
      return touch;
    }
    Pose pose =
        new Pose(
            Math.toRadians(random.integer(-maxRotationDegrees, maxRotationDegrees)),
            random.integer(-maxShiftPixels, maxShiftPixels),
            random.integer(-maxShiftPixels, maxShiftPixels));
    return SideCrop.apply(touch.move(pose), random.uniform(0, maxCutFraction), random);
  }
}
