package org.synfp.core.perturbation;

import com.google.auto.service.AutoService;
import org.synfp.api.Chance;
import org.synfp.api.Options;
import org.synfp.api.Perturbation;
import org.synfp.api.Pose;
import org.synfp.api.Touch;
import org.synfp.core.math.FastTrigonometry;

/**
 * Applies an exact amount of each perturbation, to find where a matcher fails. The first impression
 * is unchanged, as the reference; in later ones only the direction of a shift, cut or stretch
 * varies.
 */
@AutoService(Perturbation.class)
public final class FixedPerturbation implements Perturbation {
  private final double rotationDegrees;
  private final double shift;
  private final double cutFraction;
  private final double stretch;
  private final double pressure;
  private final double moisture;
  private final double noiseFactor;

  /** Creates a perturbation that changes nothing. */
  public FixedPerturbation() {
    this(Options.NONE);
  }

  private FixedPerturbation(Options options) {
    rotationDegrees = options.number("rotation", 0, -180, 180);
    shift = options.number("shift", 0, 0, 500);
    cutFraction = options.number("cut", 0, 0, 0.99);
    stretch = options.number("stretch", 0, 0, ElasticDistortion.MAX_DRAG_PIXELS);
    pressure = options.number("pressure", 1, 0.1, 2);
    moisture = options.number("moisture", 0, -1, 1);
    noiseFactor = options.number("noise", 1, 0, 50);
  }

  @Override
  public String name() {
    return "fixed";
  }

  @Override
  public String description() {
    return "Exact amounts of each perturbation, after the first impression";
  }

  @Override
  public Perturbation with(Options options) {
    options.allowOnly(this, "rotation", "shift", "cut", "stretch", "pressure", "moisture", "noise");
    return new FixedPerturbation(options);
  }

  @Override
  public Touch apply(Touch touch, Chance random) {
    if (touch.impression() == 1) {
      return touch;
    }
    double direction = random.uniform(0, FastTrigonometry.TWO_PI);
    Touch moved =
        touch
            .move(
                new Pose(
                    Math.toRadians(rotationDegrees),
                    shift * FastTrigonometry.cos(direction),
                    shift * FastTrigonometry.sin(direction)))
            .press((x, y) -> pressure)
            .moisten((x, y) -> moisture)
            .amplifyNoise(noiseFactor);
    return SideCrop.apply(ElasticDistortion.apply(moved, stretch, random), cutFraction, random);
  }
}
