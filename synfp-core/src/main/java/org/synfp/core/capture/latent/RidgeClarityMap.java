package org.synfp.core.capture.latent;

import org.synfp.api.Contact;
import org.synfp.api.GreyImage;
import org.synfp.api.Point;
import org.synfp.core.math.FloatGrid;

/**
 * Determines where a finger's ridges are legible in an image: where, over about two ridge periods,
 * the image correlates with the true height map. This one measure covers smudges, low contrast,
 * printed text, an overlapping finger and the content of a user's photo.
 */
final class RidgeClarityMap {
  /**
   * The minimum correlation between image and height map at which an examiner can trace the ridges.
   */
  private static final double MIN_CORRELATION = 0.6;

  /**
   * A grey-level variance that is added to the image's, so that very faint ridges are not clear
   * even in a noise-free image.
   */
  private static final double VARIANCE_FLOOR = 16;

  /** The radius in pixels of the window, whose weight decreases smoothly to 0 at its edge. */
  private static final int WINDOW_RADIUS = 13;

  private final FloatGrid heightMap;
  private final GreyImage image;
  private final int ridgeSign;

  RidgeClarityMap(Contact contact, GreyImage image, boolean lightRidges) {
    this.heightMap = FloatGrid.of(contact.ridges());
    this.image = image;
    ridgeSign = lightRidges ? 1 : -1;
  }

  /** Whether ridges with {@code clarity}, from {@link #computeClarity}, can be traced. */
  static boolean isClear(double clarity) {
    return clarity >= MIN_CORRELATION * MIN_CORRELATION;
  }

  /** Returns the share of the image's local variance that the ridges explain, from 0 to 1. */
  double computeClarity(Point point) {
    int centreX = (int) Math.round(point.x());
    int centreY = (int) Math.round(point.y());
    PairedMoments moments = new PairedMoments();
    for (int y = Math.max(0, centreY - WINDOW_RADIUS);
        y < Math.min(heightMap.height, centreY + WINDOW_RADIUS);
        y++) {
      for (int x = Math.max(0, centreX - WINDOW_RADIUS);
          x < Math.min(heightMap.width, centreX + WINDOW_RADIUS);
          x++) {
        int squaredDistance = (x - centreX) * (x - centreX) + (y - centreY) * (y - centreY);
        moments.add(
            Math.max(0, WINDOW_RADIUS * WINDOW_RADIUS - squaredDistance),
            heightMap.at(x, y),
            image.get(x, y));
      }
    }
    double correlation = ridgeSign * moments.computeCorrelation();
    // The correlation is NaN where the height map is constant.
    return correlation > 0 ? Math.min(1, correlation * correlation) : 0;
  }

  private static final class PairedMoments {
    private double weightSum;
    private double heightSum;
    private double levelSum;
    private double squaredHeightSum;
    private double squaredLevelSum;
    private double productSum;

    void add(double weight, double height, double level) {
      weightSum += weight;
      heightSum += weight * height;
      levelSum += weight * level;
      squaredHeightSum += weight * height * height;
      squaredLevelSum += weight * level * level;
      productSum += weight * height * level;
    }

    double computeCorrelation() {
      return (productSum - heightSum * levelSum / weightSum)
          / Math.sqrt(
              (squaredHeightSum - heightSum * heightSum / weightSum)
                  * (squaredLevelSum
                      - levelSum * levelSum / weightSum
                      + VARIANCE_FLOOR * weightSum));
    }
  }
}
