package org.synfp.core.analysis;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.synfp.api.GreyImage;
import org.synfp.api.Point;
import org.synfp.core.math.FloatGrid;

/**
 * Locates periodic ridges in an image at 500 ppi. Unlike a foreground mask, it excludes the text
 * and lines of a latent's background, whose power is spread over many frequencies.
 */
public final class RidgeCoverage {
  private static final int WINDOW_STRIDE = WindowSpectrum.SIZE / 2;
  private static final double MIN_PURITY = 0.4;

  /** The radius of a point's neighbourhood in pixels. */
  private static final double RADIUS = 56;

  private static final double MIN_COVERED_FRACTION = 0.3;

  /** The centres of the windows that show ridges. */
  private final List<Point> centres;

  /** Measures the spectrum of each window of {@code image}. */
  public RidgeCoverage(GreyImage image) {
    FloatGrid grey = FloatGrid.of(image);
    centres =
        WindowSpectrum.findPeaks(grey, WINDOW_STRIDE).entrySet().stream()
            .filter(window -> window.getValue().purity() >= MIN_PURITY)
            .map(Map.Entry::getKey)
            .toList();
  }

  /** Returns whether ridges cover enough of the neighbourhood of {@code point} to be a print. */
  public boolean isInPrint(Point point) {
    return countNeighbours(point) * WINDOW_STRIDE * WINDOW_STRIDE
        >= MIN_COVERED_FRACTION * Math.PI * RADIUS * RADIUS;
  }

  /** Returns the point with the most ridges around it, if that is in a print. */
  public Optional<Point> findDensestPoint() {
    return centres.stream()
        .max(Comparator.comparingLong(this::countNeighbours))
        .filter(this::isInPrint);
  }

  private long countNeighbours(Point point) {
    return centres.stream().filter(centre -> centre.distance(point) <= RADIUS).count();
  }
}
