package org.synfp.core.contact;

import static org.synfp.core.contact.SampledTouchFields.STEP;

import com.google.common.base.Suppliers;
import java.util.function.DoubleBinaryOperator;
import java.util.function.Supplier;
import org.synfp.api.ScalarField;
import org.synfp.core.math.FastTrigonometry;
import org.synfp.core.math.FloatGrid;
import org.synfp.core.math.LazyScalarField;
import org.synfp.core.math.OrientationField;
import org.synfp.core.synthesis.MasterPrint;

/**
 * The dense ground truth of a {@link TouchProjection}, at 500 ppi. It is interpolated from the same
 * samples as the image, and is undefined outside the outline. Thread-safe.
 */
public final class LabelFields {
  private static final int FINE_STEP = STEP / 2;

  /**
   * The ridges in the frame, at nodes {@link #FINE_STEP} pixels apart.
   *
   * @param periods the ridge period in pixels
   */
  private record RidgeGeometry(OrientationField orientations, FloatGrid periods) {}

  private final FingerTouch touch;
  private final SampledTouchFields samples;
  private final JunctionChanges junctions;
  private final Supplier<RidgeGeometry> geometry = Suppliers.memoize(this::computeGeometry);

  /** At each node of {@link #samples}, the greatest depth among it and its eight neighbours. */
  private final FloatGrid dilatedDepth;

  LabelFields(FingerTouch touch, SampledTouchFields samples, JunctionChanges junctions) {
    this.touch = touch;
    this.samples = samples;
    this.junctions = junctions;
    dilatedDepth = dilateGrid(dilateGrid(samples.depth, 1, 0), 0, 1);
  }

  /** Returns the heights of the clean ridges, with this impression's minutia type changes. */
  public ScalarField computeRidgeHeights() {
    SkinSurfaceWarp warp = samples.createWarp(touch.master.cleanRidges().getSurface());
    return junctions.applyTo(
        new LazyScalarField(samples.width, samples.height, warp::readHeightRow));
  }

  /** Returns the horizontal skin coordinate, as {@link org.synfp.api.SkinDetail#x} defines it. */
  public ScalarField computeSkinX() {
    return samples.getSkinXField();
  }

  /** Returns the vertical skin coordinate. */
  public ScalarField computeSkinY() {
    return samples.getSkinYField();
  }

  /** Returns the ridge period in pixels at 500 ppi, multiplied by {@code scale}. */
  public ScalarField computePeriods(double scale) {
    return upsampleFineGrid(geometry.get().periods().map(period -> scale * period));
  }

  /** Returns the master print's orientation field, transformed with the skin. */
  public ScalarField computeOrientations() {
    ScalarField cosines = upsampleFineGrid(geometry.get().orientations().cos());
    ScalarField sines = upsampleFineGrid(geometry.get().orientations().sin());
    return new LazyScalarField(
        samples.width,
        samples.height,
        (y, output) -> {
          float[] sineRow = new float[samples.width];
          sines.row(y, sineRow);
          cosines.row(y, output);
          FastTrigonometry.convertToOrientations(output, sineRow);
        });
  }

  /**
   * Returns the {@linkplain LocalQuality quality}, from 0 to 1.
   *
   * @param clarity the capture method's own factor at each pixel of the frame
   */
  public ScalarField computeQualities(DoubleBinaryOperator clarity) {
    return FloatGrid.of(
            dilatedDepth.width,
            dilatedDepth.height,
            (x, y) ->
                dilatedDepth.at(x, y) > 0
                    ? samples.getConditions(x, y).computeScore(touch)
                        * clarity.applyAsDouble(x * STEP, y * STEP)
                    : 0)
        .upsample(STEP, samples.width, samples.height);
  }

  private RidgeGeometry computeGeometry() {
    FloatGrid skinPeriods = touch.master.cleanRidges().getPeriods();
    OrientationField skinOrientations = OrientationField.of(touch.master.orientations());
    FloatGrid skinXPerColumn = differentiateGrid(samples.skinX, 1, 0);
    FloatGrid skinYPerColumn = differentiateGrid(samples.skinY, 1, 0);
    FloatGrid skinXPerRow = differentiateGrid(samples.skinX, 0, 1);
    FloatGrid skinYPerRow = differentiateGrid(samples.skinY, 0, 1);
    FloatGrid periods =
        new FloatGrid(
            FloatGrid.countNodes(samples.width, FINE_STEP),
            FloatGrid.countNodes(samples.height, FINE_STEP));
    FloatGrid cosines = new FloatGrid(periods.width, periods.height);
    FloatGrid sines = new FloatGrid(periods.width, periods.height);
    for (int row = 0, i = 0; row < periods.height; row++) {
      for (int column = 0; column < periods.width; column++, i++) {
        if (dilatedDepth.at(column / 2, row / 2) <= 0) {
          continue;
        }
        double nodeX = interpolateMidpoint(samples.skinX, column, row) / MasterPrint.STEP;
        double nodeY = interpolateMidpoint(samples.skinY, column, row) / MasterPrint.STEP;
        double angle = skinOrientations.sample(nodeX, nodeY);
        double sin = FastTrigonometry.sin(angle);
        double cos = FastTrigonometry.cos(angle);
        // The gradient in the frame of the distance along the skin's ridge normal.
        double gradientX =
            sin * interpolateMidpoint(skinXPerColumn, column, row)
                + cos * interpolateMidpoint(skinYPerColumn, column, row);
        double gradientY =
            sin * interpolateMidpoint(skinXPerRow, column, row)
                + cos * interpolateMidpoint(skinYPerRow, column, row);
        double squaredNorm = Math.max(1e-6, gradientX * gradientX + gradientY * gradientY);
        cosines.values[i] = (float) ((gradientY * gradientY - gradientX * gradientX) / squaredNorm);
        sines.values[i] = (float) (2 * gradientX * gradientY / squaredNorm);
        periods.values[i] = (float) (skinPeriods.sample(nodeX, nodeY) / Math.sqrt(squaredNorm));
      }
    }
    return new RidgeGeometry(new OrientationField(cosines, sines), periods);
  }

  /** Interpolates {@code grid} at a node of the grid that has half its spacing. */
  private static float interpolateMidpoint(FloatGrid grid, int column, int row) {
    int upper = (row >> 1) * grid.width + (column >> 1);
    int lower = upper + (row & 1) * grid.width;
    int right = column & 1;
    float[] values = grid.values;
    return 0.25f * (values[upper] + values[upper + right] + values[lower] + values[lower + right]);
  }

  private ScalarField upsampleFineGrid(FloatGrid grid) {
    return grid.upsample(FINE_STEP, samples.width, samples.height);
  }

  /** Returns the derivative per pixel along the axis ({@code dx}, {@code dy}). */
  private static FloatGrid differentiateGrid(FloatGrid grid, int dx, int dy) {
    return FloatGrid.of(
        grid.width,
        grid.height,
        (x, y) -> {
          boolean isInterior = x >= dx && y >= dy && x + dx < grid.width && y + dy < grid.height;
          return (grid.at(x + dx, y + dy) - grid.at(x - dx, y - dy))
              / (isInterior ? 2 * STEP : STEP);
        });
  }

  /** Returns the maximum of each node and its neighbours on the axis ({@code dx}, {@code dy}). */
  private static FloatGrid dilateGrid(FloatGrid grid, int dx, int dy) {
    return FloatGrid.of(
        grid.width,
        grid.height,
        (x, y) ->
            Math.max(grid.at(x, y), Math.max(grid.at(x - dx, y - dy), grid.at(x + dx, y + dy))));
  }
}
