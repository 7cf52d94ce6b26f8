package org.synfp.core.perturbation;

import com.google.auto.service.AutoService;
import org.synfp.api.Chance;
import org.synfp.api.Options;
import org.synfp.api.Perturbation;
import org.synfp.api.Point;
import org.synfp.api.Pose;
import org.synfp.api.Touch;
import org.synfp.core.math.FastTrigonometry;

/**
 * Places the finger on a sensor that is smaller than the pad, as on a phone. The finger covers the
 * whole sensor, whose position is uniformly distributed over the pad. It replaces the pose and the
 * outline of earlier perturbations, and keeps their other effects.
 */
@AutoService(Perturbation.class)
public final class SmallAreaPerturbation implements Perturbation {
  /** The plug-in's name. */
  public static final String NAME = "small-area";

  /** The distance in pixels from the sensor's corners to the outline of the contact area. */
  private static final double OUTLINE_MARGIN = 60;

  private final double sensorSide;
  private final double maxRotationDegrees;

  /** Creates the perturbation for a sensor of 96 by 96 pixels, with any rotation. */
  public SmallAreaPerturbation() {
    this(Options.NONE);
  }

  private SmallAreaPerturbation(Options options) {
    sensorSide = options.number("side", 96, 32, 200);
    maxRotationDegrees = options.number("rotation", 180, 0, 180);
  }

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public String description() {
    return "Covers a small sensor with a random part of the pad, at any rotation";
  }

  @Override
  public Perturbation with(Options options) {
    options.allowOnly(this, "side", "rotation");
    return new SmallAreaPerturbation(options);
  }

  @Override
  public Touch apply(Touch touch, Chance random) {
    Point centre = sampleSensorCentre(touch.padRadii(), random);
    double angle = Math.toRadians(random.uniform(-maxRotationDegrees, maxRotationDegrees));
    double cos = FastTrigonometry.cos(angle);
    double sin = FastTrigonometry.sin(angle);
    double contactRadius = sensorSide / Math.sqrt(2) + OUTLINE_MARGIN;
    Pose previous = touch.pose();
    return touch
        .move(
            new Pose(
                angle - previous.rotation(),
                -cos * centre.x() - sin * centre.y() - previous.shiftX(),
                sin * centre.x() - cos * centre.y() - previous.shiftY()))
        .outline((x, y) -> contactRadius - centre.distance(new Point(x, y)));
  }

  /** Samples the ellipse of the positions at which the sensor's inscribed circle is on the pad. */
  private Point sampleSensorCentre(Point padRadii, Chance random) {
    double radius = Math.sqrt(random.uniform());
    double direction = random.uniform(0, FastTrigonometry.TWO_PI);
    return new Point(
        radius * FastTrigonometry.cos(direction) * Math.max(0, padRadii.x() - sensorSide / 2),
        radius * FastTrigonometry.sin(direction) * Math.max(0, padRadii.y() - sensorSide / 2));
  }
}
