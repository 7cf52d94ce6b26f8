package org.synfp.core.appearance;

import java.util.function.UnaryOperator;
import org.synfp.core.math.FloatGrid;
import org.synfp.core.neural.TextureNetwork;

/**
 * Reduces a map of the sensor's frame to components that cannot represent ridges:
 *
 * <ul>
 *   <li>shading, interpolated between nodes that are {@value #NODE_STEP} pixels apart, separately
 *       inside and outside the {@link StraightBorders};
 *   <li>strong step edges of the map after a morphological closing and opening, which leave no
 *       local extremum narrower than {@code 2 * MORPHOLOGY_RADIUS + 1} pixels;
 *   <li>a few {@link IsolatedMarks}.
 * </ul>
 *
 * <p>Nothing depends on detecting ridges. The result is the same on every JDK and CPU.
 */
final class RidgeRemovalFilter {
  private static final int NODE_STEP = 16;
  private static final int MORPHOLOGY_RADIUS = 16;

  /** The standard deviation, in pixels, of the anti-aliasing filter before the nodes. */
  private static final double SHADING_SIGMA = 14;

  /** An edge is kept if it differs from the shading by at least this many grey levels. */
  private static final double EDGE_THRESHOLD = 12;

  /** The grey levels that correspond to one standard deviation of an appearance score. */
  private static final double LEVELS_PER_SCORE = 64;

  private RidgeRemovalFilter() {}

  /** Filters a map with one grey level for each pixel. */
  static FloatGrid filterGreyLevels(FloatGrid greyLevels) {
    FloatGrid interior = StraightBorders.findInterior(greyLevels);
    FloatGrid envelope = Morphology.closeAndOpen(greyLevels, MORPHOLOGY_RADIUS);
    FloatGrid edges = selectStrongEdges(subtract(envelope, computeShading(envelope, interior)));
    return filter(greyLevels, 1, map -> computeShading(map, interior).zip(edges, Double::sum))
        .map(grey -> FloatGrid.clamp(grey, 0, 255));
  }

  /** Filters a map with one appearance score for each cell. It keeps no edges. */
  static FloatGrid filterScores(FloatGrid scores) {
    FloatGrid levels = scores.map(score -> score * LEVELS_PER_SCORE);
    return filter(
            levels, TextureNetwork.CELL_SIZE, map -> applyLowPass(map, TextureNetwork.CELL_SIZE))
        .map(level -> level / LEVELS_PER_SCORE);
  }

  /** Rounds to integer levels, so that no attenuated ridges remain in the low-order bits. */
  private static FloatGrid filter(
      FloatGrid map, int pixelsPerSample, UnaryOperator<FloatGrid> baseline) {
    FloatGrid marks =
        IsolatedMarks.extractMarks(subtract(map, baseline.apply(map)), pixelsPerSample);
    return baseline.apply(subtract(map, marks)).zip(marks, (base, mark) -> Math.rint(base + mark));
  }

  private static FloatGrid selectStrongEdges(FloatGrid detail) {
    FloatGrid strong = detail.map(value -> Math.abs(value) >= EDGE_THRESHOLD ? 1 : 0);
    return multiply(detail, applyLowPass(Morphology.dilate(strong, 2 * MORPHOLOGY_RADIUS), 1));
  }

  private static FloatGrid computeShading(FloatGrid map, FloatGrid interior) {
    return computeMaskedShading(map, interior)
        .zip(computeMaskedShading(map, interior.map(inside -> 1 - inside)), Double::sum);
  }

  /** Normalised convolution where {@code mask} is 1; the result is 0 elsewhere. */
  private static FloatGrid computeMaskedShading(FloatGrid map, FloatGrid mask) {
    return applyLowPass(multiply(map, mask), 1)
        .zip(multiply(applyLowPass(mask, 1), mask), (sum, weight) -> weight > 0 ? sum / weight : 0);
  }

  private static FloatGrid applyLowPass(FloatGrid map, int pixelsPerSample) {
    FloatGrid cells =
        map.downsample(TextureNetwork.CELL_SIZE / pixelsPerSample)
            .blur(SHADING_SIGMA / TextureNetwork.CELL_SIZE);
    int step = NODE_STEP / pixelsPerSample;
    int cellStep = NODE_STEP / TextureNetwork.CELL_SIZE;
    FloatGrid nodes =
        FloatGrid.of(
            FloatGrid.countNodes(map.width, step),
            FloatGrid.countNodes(map.height, step),
            (x, y) -> cells.at(x * cellStep, y * cellStep));
    return FloatGrid.of(nodes.upsample(step, map.width, map.height));
  }

  private static FloatGrid subtract(FloatGrid minuend, FloatGrid subtrahend) {
    return minuend.zip(subtrahend, (first, second) -> first - second);
  }

  private static FloatGrid multiply(FloatGrid map, FloatGrid weights) {
    return map.zip(weights, (value, weight) -> value * weight);
  }
}
