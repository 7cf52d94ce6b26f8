package org.synfp.core.synthesis;

import java.util.ArrayList;
import java.util.List;
import org.synfp.api.Chance;
import org.synfp.api.Minutia;
import org.synfp.api.Point;
import org.synfp.core.anatomy.FingerParameters;
import org.synfp.core.math.FloatGrid;
import org.synfp.core.math.SmoothNoise;

/**
 * An irregular region whose ridges are abraded. They are lower, and so print thin and faint, but
 * keep their flow and their minutiae.
 *
 * @param radii the half axes of the ellipse that contains the region
 * @param severity the largest fraction of the ridge height that is lost
 * @param irregularity the noise that shapes the outline and varies the loss within it
 */
record AreaDefect(Point centre, Point radii, double severity, SmoothNoise irregularity)
    implements SkinDefect {
  /** The mean number of defects on a finger with a wear of 1. */
  private static final double NOMINAL_DEFECT_COUNT = 0.45;

  private static final double MAX_RADIUS = 70;

  static List<AreaDefect> sample(
      FingerParameters parameters, int width, int height, Chance random) {
    List<AreaDefect> defects = new ArrayList<>();
    int defectCount = (int) (NOMINAL_DEFECT_COUNT * parameters.wear() + random.uniform());
    for (int i = 0; i < defectCount; i++) {
      double radius = random.uniform(28, MAX_RADIUS);
      AreaDefect defect =
          new AreaDefect(
              new Point(width * random.uniform(0.22, 0.78), height * random.uniform(0.2, 0.85)),
              new Point(radius * random.uniform(0.6, 1.2), radius * random.uniform(0.7, 1.5)),
              random.uniform(0.22, 0.42),
              new SmoothNoise(0.45 * radius, random));
      // Losses multiply, so overlapping regions would have no ridges.
      if (defects.stream().noneMatch(defect::overlaps)) {
        defects.add(defect);
      }
    }
    return defects;
  }

  @Override
  public void applyTo(RidgeHeightMap heightMap) {
    heightMap.transformRegion(
        centre,
        radii.x(),
        radii.y(),
        (x, y, height) -> height - computeRidgeLoss(x, y) * (height + 1));
  }

  @Override
  public boolean occludesMinutia(Minutia minutia) {
    return false;
  }

  private boolean overlaps(AreaDefect other) {
    double normalizedX = (other.centre.x() - centre.x()) / (other.radii.x() + radii.x());
    double normalizedY = (other.centre.y() - centre.y()) / (other.radii.y() + radii.y());
    // The outer part of each ellipse has little loss.
    return normalizedX * normalizedX + normalizedY * normalizedY < 0.6;
  }

  private double computeRidgeLoss(double x, double y) {
    double normalizedX = (x - centre.x()) / radii.x();
    double normalizedY = (y - centre.y()) / radii.y();
    double envelope = 1 - normalizedX * normalizedX - normalizedY * normalizedY;
    if (envelope <= 0) {
      return 0;
    }
    double loss = envelope * (1.5 + 0.7 * irregularity.applyAsDouble(x, y)) - 0.35;
    return severity * FloatGrid.clamp(loss, 0, 1);
  }
}
