package org.synfp.core.synthesis;

import java.util.List;
import org.synfp.api.Point;
import org.synfp.core.math.FloatGrid;

/** Fades out the {@link FineRelief} of a master print around given points. */
public final class ReliefAttenuation {
  /** The distance in pixels within which no relief or pore remains. */
  private static final double INNER_RADIUS = 7;

  /** The distance in pixels beyond which the relief is unchanged. */
  private static final double OUTER_RADIUS = 14;

  private ReliefAttenuation() {}

  /**
   * Returns a copy of {@code master}, which must have no defects, that is smooth at {@code
   * centres}.
   */
  public static MasterPrint smoothAround(MasterPrint master, List<Point> centres) {
    SkinSurface clean = master.cleanRidges().getSurface();
    RidgeHeightMap heights = master.surface().copyHeights();
    RidgeHeightMap texture = master.surface().copyChannel(1);
    boolean[] isSmooth = new boolean[clean.width * clean.height];
    for (Point centre : centres) {
      heights.transformRegion(
          centre,
          OUTER_RADIUS,
          OUTER_RADIUS,
          (x, y, height) -> {
            int index = y * clean.width + x;
            double share = computeReliefShare(x - centre.x(), y - centre.y());
            double cleanHeight = clean.getHeightLevel(index) / RidgeHeightMap.QUANTIZATION_SCALE;
            isSmooth[index] |= share == 0;
            return cleanHeight + share * (height - cleanHeight);
          });
      texture.transformRegion(
          centre,
          OUTER_RADIUS,
          OUTER_RADIUS,
          (x, y, score) -> score * computeReliefShare(x - centre.x(), y - centre.y()));
    }
    return new MasterPrint(
        master.padRadii(),
        master.centre(),
        master.sideMargin(),
        master.jointOffset(),
        new SkinSurface(heights, texture),
        master.cleanRidges(),
        master.orientations(),
        master.minutiaeById(),
        master.cores(),
        master.deltas(),
        master.pores().stream()
            .filter(
                pore ->
                    !isSmooth[((int) pore.centre().y()) * clean.width + (int) pore.centre().x()])
            .toList());
  }

  private static double computeReliefShare(double dx, double dy) {
    return FloatGrid.smoothstep(
        (Math.sqrt(dx * dx + dy * dy) - INNER_RADIUS) / (OUTER_RADIUS - INNER_RADIUS));
  }
}
