package org.synfp.core.reconstruction;

import java.util.LinkedHashMap;
import java.util.Map;
import org.synfp.api.Point;
import org.synfp.core.math.FloatGrid;
import org.synfp.core.reconstruction.KrigingInterpolator.CovarianceKernel;
import org.synfp.core.reconstruction.KrigingInterpolator.Site;

/**
 * Local kriging: each square tile has a {@link KrigingInterpolator} of the observations in and near
 * it, and adjacent tiles are blended. At a given density of observations, the running time is
 * therefore linear in the area, whereas that of one dense system is cubic.
 */
final class TiledKrigingInterpolator {
  /** The side of a tile in pixels; one tile contains most minutiae of a plain print. */
  private static final int TILE_SIZE = 384;

  /** The distance in pixels beyond a tile within which it receives observations. */
  private static final int OBSERVATION_MARGIN = 80;

  /** The distance in pixels on each side of a tile's edge over which its weight falls to 0. */
  private static final int BLEND_MARGIN = 40;

  /** A tile's position, in tiles from the central one. */
  private record TileIndex(int column, int row) {}

  private final Point centre;
  private final CovarianceKernel[] kernels;

  /** In insertion order, so that sums over the tiles are reproducible. */
  private final Map<TileIndex, KrigingInterpolator> tiles = new LinkedHashMap<>();

  /** Creates an interpolator that has one tile centred on {@code centre}. */
  TiledKrigingInterpolator(Point centre, CovarianceKernel... kernels) {
    this.centre = centre;
    this.kernels = kernels;
  }

  /** Returns the posterior mean at {@code site}, given its tile's observations so far. */
  double predictValue(Site site) {
    TileIndex index = findTile(site.x(), site.y());
    return tiles.containsKey(index) ? tiles.get(index).predictValue(site) : 0;
  }

  /** Adds an observation whose noise has the standard deviation {@code noiseSigma}. */
  void addObservation(Site site, double value, double noiseSigma) {
    TileIndex first = findTile(site.x() - OBSERVATION_MARGIN, site.y() - OBSERVATION_MARGIN);
    TileIndex last = findTile(site.x() + OBSERVATION_MARGIN, site.y() + OBSERVATION_MARGIN);
    for (int row = first.row; row <= last.row; row++) {
      for (int column = first.column; column <= last.column; column++) {
        tiles
            .computeIfAbsent(new TileIndex(column, row), index -> new KrigingInterpolator(kernels))
            .addObservation(site, value, noiseSigma);
      }
    }
  }

  /** Returns the sum of the squared standardised residuals in all tiles. */
  double computeChiSquare() {
    return tiles.values().stream()
        .mapToDouble(KrigingInterpolator::computeChiSquare)
        .reduce(0, Double::sum);
  }

  /**
   * Returns the posterior mean at nodes {@code step} pixels apart, of which the first is at {@code
   * origin}, projected onto each node's direction.
   */
  FloatGrid interpolateField(FloatGrid directionX, FloatGrid directionY, Point origin, int step) {
    FloatGrid field = new FloatGrid(directionX.width, directionX.height);
    tiles.forEach(
        (index, tile) -> {
          NodeRange columns =
              NodeRange.of(centre.x() + index.column * TILE_SIZE - origin.x(), step, field.width);
          NodeRange rows =
              NodeRange.of(centre.y() + index.row * TILE_SIZE - origin.y(), step, field.height);
          KrigingInterpolator.VectorSamples samples =
              tile.interpolateVectors(
                  FloatGrid.of(
                      columns.count, rows.count, (x, y) -> origin.x() + (columns.first + x) * step),
                  FloatGrid.of(
                      columns.count, rows.count, (x, y) -> origin.y() + (rows.first + y) * step));
          for (int y = rows.first, i = 0; y < rows.first + rows.count; y++) {
            for (int x = columns.first; x < columns.first + columns.count; x++, i++) {
              int node = y * field.width + x;
              field.values[node] +=
                  (float) (columns.computeWeight(x) * rows.computeWeight(y))
                      * (samples.x().values[i] * directionX.values[node]
                          + samples.y().values[i] * directionY.values[node]);
            }
          }
        });
    return field;
  }

  private TileIndex findTile(double x, double y) {
    return new TileIndex(
        (int) Math.round((x - centre.x()) / TILE_SIZE),
        (int) Math.round((y - centre.y()) / TILE_SIZE));
  }

  /** The columns or rows of a grid at which a tile has a positive weight. */
  private record NodeRange(double tileCentre, int step, int first, int count) {
    private static final double RADIUS = TILE_SIZE / 2.0 + BLEND_MARGIN;

    static NodeRange of(double tileCentre, int step, int nodeCount) {
      int first = Math.max(0, (int) Math.ceil((tileCentre - RADIUS) / step));
      int end = Math.min(nodeCount, (int) Math.ceil((tileCentre + RADIUS) / step));
      return new NodeRange(tileCentre, step, first, Math.max(0, end - first));
    }

    /** The weights of adjacent tiles sum to 1. */
    double computeWeight(int node) {
      return FloatGrid.smoothstep(
          (RADIUS - Math.abs(node * step - tileCentre)) / (2 * BLEND_MARGIN));
    }
  }
}
