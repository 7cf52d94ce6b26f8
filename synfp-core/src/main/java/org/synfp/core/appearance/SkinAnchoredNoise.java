package org.synfp.core.appearance;

import org.synfp.api.Chance;
import org.synfp.api.SkinDetail;
import org.synfp.core.math.FloatGrid;
import org.synfp.core.math.SmoothNoise;

/**
 * Samples standard normal values and smooth fields that mostly recur in every impression of a
 * finger. Each is the sum of a permanent part, which moves with the skin, and a transient one. Not
 * thread-safe.
 */
final class SkinAnchoredNoise {
  /** The shading of aligned real mates correlates at 0.7 to 0.85. */
  private static final double MAX_PERMANENT_SHARE = 0.9;

  /** The spacing, in cells, of the nodes at which fields are evaluated. */
  private static final int STEP = 2;

  private final int columnCount;
  private final int rowCount;
  private final FloatGrid skinX;
  private final FloatGrid skinY;
  private final Chance fingerRandom;
  private final Chance impressionRandom;
  private final double permanentWeight;
  private final double transientWeight;

  private SkinAnchoredNoise(
      SkinDetail skin, CellRectangle window, double permanentShare, Chance random) {
    FloatGrid cellsX = window.sampleField(skin.x());
    columnCount = cellsX.width;
    rowCount = cellsX.height;
    skinX = selectNodes(cellsX);
    skinY = selectNodes(window.sampleField(skin.y()));
    fingerRandom = new Chance(skin.seed());
    impressionRandom = random;
    permanentWeight = Math.sqrt(permanentShare);
    transientWeight = Math.sqrt(1 - permanentShare);
  }

  /** Returns the noise of the print. */
  static SkinAnchoredNoise ofPrint(SkinDetail skin, CellRectangle window, Chance random) {
    return new SkinAnchoredNoise(
        skin, window, MAX_PERMANENT_SHARE * (1 - skin.transientShare()), random);
  }

  /** Returns the noise of the background, of which nothing is permanent. */
  static SkinAnchoredNoise ofBackground(SkinDetail skin, CellRectangle window, Chance random) {
    return new SkinAnchoredNoise(skin, window, 0, random);
  }

  double sampleValue() {
    return permanentWeight * fingerRandom.normal() + transientWeight * impressionRandom.normal();
  }

  /** Returns a value for each cell of the window, with features {@code featureSize} pixels wide. */
  FloatGrid sampleField(double featureSize) {
    SmoothNoise permanent = new SmoothNoise(featureSize, fingerRandom);
    SmoothNoise film = new SmoothNoise(featureSize, impressionRandom);
    FloatGrid nodes = new FloatGrid(skinX.width, skinX.height);
    for (int i = 0; i < nodes.values.length; i++) {
      float x = skinX.values[i];
      float y = skinY.values[i];
      nodes.values[i] =
          (float)
              (permanentWeight * permanent.applyAsDouble(x, y)
                  + transientWeight * film.applyAsDouble(x, y));
    }
    return FloatGrid.of(nodes.upsample(STEP, columnCount, rowCount));
  }

  private static FloatGrid selectNodes(FloatGrid cells) {
    return FloatGrid.of(
        FloatGrid.countNodes(cells.width, STEP),
        FloatGrid.countNodes(cells.height, STEP),
        (column, row) -> cells.at(STEP * column, STEP * row));
  }
}
