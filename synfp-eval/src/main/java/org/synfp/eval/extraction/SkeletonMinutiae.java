package org.synfp.eval.extraction;

import java.util.ArrayList;
import java.util.List;
import org.synfp.api.GreyImage;
import org.synfp.api.Minutia;
import org.synfp.api.Template;

/** Finds the endings and forks of a clean skeleton, by their crossing numbers. */
final class SkeletonMinutiae {
  /** The eight neighbours of a pixel, in circular order. */
  private static final int[] NEIGHBOUR_X = {1, 1, 0, -1, -1, -1, 0, 1};

  private static final int[] NEIGHBOUR_Y = {0, 1, 1, 1, 0, -1, -1, -1};

  /**
   * A line that ends within this many pixels at 500 ppi of the background is cut by the outline.
   */
  private static final int OUTLINE_MARGIN = 4;

  private SkeletonMinutiae() {}

  /** Returns the minutiae of {@code skeleton}, without directions or types. */
  static Template findMinutiae(GreyImage skeleton, GreyImage mask) {
    int margin = OUTLINE_MARGIN * mask.ppi() / GreyImage.STANDARD_PPI;
    List<Minutia> minutiae = new ArrayList<>();
    for (int y = margin; y < skeleton.height() - margin; y++) {
      for (int x = margin; x < skeleton.width() - margin; x++) {
        if (skeleton.get(x, y) != 0
            && countBranches(skeleton, x, y) != 2
            && isInside(mask, x, y, margin)) {
          minutiae.add(Minutia.of(x, y, 0, Minutia.Type.OTHER));
        }
      }
    }
    return Template.of(mask.width(), mask.height(), mask.ppi(), minutiae);
  }

  private static int countBranches(GreyImage skeleton, int x, int y) {
    int branchCount = 0;
    for (int i = 0; i < NEIGHBOUR_X.length; i++) {
      int next = (i + 1) % NEIGHBOUR_X.length;
      if (skeleton.get(x + NEIGHBOUR_X[i], y + NEIGHBOUR_Y[i]) == 0
          && skeleton.get(x + NEIGHBOUR_X[next], y + NEIGHBOUR_Y[next]) != 0) {
        branchCount++;
      }
    }
    return branchCount;
  }

  private static boolean isInside(GreyImage mask, int x, int y, int margin) {
    for (int i = 0; i < NEIGHBOUR_X.length; i++) {
      if (mask.get(x + margin * NEIGHBOUR_X[i], y + margin * NEIGHBOUR_Y[i]) == 0) {
        return false;
      }
    }
    return true;
  }
}
