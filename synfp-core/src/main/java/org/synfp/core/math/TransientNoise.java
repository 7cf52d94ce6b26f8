package org.synfp.core.math;

import org.synfp.api.Chance;
import org.synfp.api.ScalarField;

/**
 * The texture noise of one impression: a shared tile, whose sign a second tile inverts in random
 * patches, so that no translation makes two samples correlate.
 */
public record TransientNoise(NoiseTile.Reader values, NoiseTile.Reader signs) {
  /** The factor on {@code signs}, before they are clamped to [-1, 1]. */
  public static final float SIGN_GAIN = 2.5f;

  /** Restores the standard deviation of 1 after the multiplication by the clamped signs. */
  public static final float AMPLITUDE = 1.12f;

  /** The sizes are coprime, so the product does not repeat. */
  private static final NoiseTile VALUE_TILE = new NoiseTile(229, 1.7);

  private static final NoiseTile SIGN_TILE = new NoiseTile(181, 4);

  /** Samples the offsets in the two tiles. */
  public static TransientNoise sampleOffsets(Chance random) {
    return new TransientNoise(VALUE_TILE.new Reader(random), SIGN_TILE.new Reader(random));
  }

  /** Returns the first {@code height} rows, each {@code width} values long. */
  public ScalarField toField(int width, int height) {
    float[] signRow = new float[width];
    return new LazyScalarField(
        width,
        height,
        (y, output) -> {
          values.readRow(y, output);
          synchronized (signRow) {
            signs.readRow(y, signRow);
            for (int x = 0; x < width; x++) {
              output[x] *= FloatGrid.clampToSignedUnit(SIGN_GAIN * signRow[x]) * AMPLITUDE;
            }
          }
        });
  }
}
