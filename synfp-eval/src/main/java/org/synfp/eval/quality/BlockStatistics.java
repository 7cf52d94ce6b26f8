package org.synfp.eval.quality;

/**
 * Grey-level and gradient statistics of a 32x32 block, which is smaller at the edge of the image.
 *
 * @param area the number of pixels
 * @param mean the mean grey level
 * @param variance the variance of the grey levels
 * @param xx the sum of the squared horizontal gradients
 * @param yy the sum of the squared vertical gradients
 * @param xy the sum of the products of horizontal and vertical gradients
 */
record BlockStatistics(int area, double mean, double variance, double xx, double yy, double xy) {
  static final int SIZE = 32;

  /**
   * Measures the block whose top left corner is ({@code left}, {@code top}). Gradients are central
   * differences, and one-sided at the block's edges.
   */
  static BlockStatistics computeAtCorner(CroppedImage image, int left, int top) {
    int right = Math.min(left + SIZE, image.width) - 1;
    int bottom = Math.min(top + SIZE, image.height) - 1;
    int sum = 0;
    int sumOfSquares = 0;
    int xx = 0;
    int yy = 0;
    int xy = 0;
    for (int y = top; y <= bottom; y++) {
      int above = Math.max(y - 1, top);
      int below = Math.min(y + 1, bottom);
      int verticalScale = below - above == 2 ? 1 : 2;
      int grey = image.getGrey(left, y);
      int previousGrey = grey;
      for (int x = left; x <= right; x++) {
        int nextGrey = x < right ? image.getGrey(x + 1, y) : grey;
        // Twice the gradient, so that the sums remain integers.
        int dx = (nextGrey - previousGrey) * (x == left || x == right ? 2 : 1);
        int dy = (image.getGrey(x, below) - image.getGrey(x, above)) * verticalScale;
        sum += grey;
        sumOfSquares += grey * grey;
        xx += dx * dx;
        yy += dy * dy;
        xy += dx * dy;
        previousGrey = grey;
        grey = nextGrey;
      }
    }
    int area = (right - left + 1) * (bottom - top + 1);
    double mean = sum / (double) area;
    return new BlockStatistics(
        area, mean, sumOfSquares / (double) area - mean * mean, xx / 4.0, yy / 4.0, xy / 4.0);
  }

  /** Measures the full-size block whose centre is nearest to ({@code x}, {@code y}). */
  static BlockStatistics computeAroundCentre(CroppedImage image, int x, int y) {
    return computeAtCorner(
        image,
        Math.max(0, Math.min(x - SIZE / 2, image.width - SIZE)),
        Math.max(0, Math.min(y - SIZE / 2, image.height - SIZE)));
  }

  boolean isFullSize() {
    return area == SIZE * SIZE;
  }

  boolean isFlat() {
    return xx + yy == 0;
  }

  /** Returns the coherence of the gradient orientations, from 0 to 1. */
  double computeCoherence() {
    return isFlat() ? 0 : Math.sqrt((xx - yy) * (xx - yy) + 4 * xy * xy) / (xx + yy);
  }

  /**
   * Returns the orientation certainty level: 1 minus the ratio of the gradients' two principal
   * variances.
   */
  double computeOrientationCertainty() {
    double coherence = computeCoherence();
    return 2 * coherence / (1 + coherence);
  }

  /**
   * Returns the direction of the ridge normal, in radians, clockwise. The principal axis would use
   * {@code 2 * xy}; NFIQ 2 omits that factor, and its scores depend on the omission.
   */
  double computeNormalAngle() {
    return StrictMath.atan2(xy, xx - yy) / 2;
  }
}
