package org.synfp.core.contact;

import org.synfp.api.Chance;
import org.synfp.api.ScalarField;
import org.synfp.core.math.FloatGrid;
import org.synfp.core.math.NoiseTile;

/**
 * Contamination of the skin in one impression. A skin flake or a particle lifts a ridge off the
 * sensor, and a droplet joins two ridges; either creates a spurious minutia that the next
 * impression does not have.
 */
final class SkinContamination {
  private static final double PARTICLE_SCALE = 2.2;
  private static final NoiseTile PARTICLE_TILE = new NoiseTile(347, PARTICLE_SCALE);

  private final ScalarField amount;
  private final NoiseTile.Reader noiseReader;
  private final float[] amountRow;
  private final float[] noiseRow;

  SkinContamination(ScalarField amount, Chance random) {
    this.amount = amount;
    noiseReader = sampleParticles(random);
    amountRow = new float[amount.width()];
    noiseRow = new float[amount.width()];
  }

  static NoiseTile.Reader sampleParticles(Chance random) {
    return PARTICLE_TILE.new Reader(random);
  }

  /** Adds the contamination of row {@code y} to {@code heightRow}, a row of the height map. */
  synchronized void applyToRow(int y, float[] heightRow) {
    amount.row(y, amountRow);
    noiseReader.readRow(y, noiseRow);
    for (int x = 0; x < amountRow.length; x++) {
      // Squaring the noise leaves most of the skin clean, with a few high peaks.
      amountRow[x] *= noiseRow[x] * Math.abs(noiseRow[x]);
    }
    for (int x = 0; x < amountRow.length; x++) {
      heightRow[x] = FloatGrid.clampToSignedUnit(heightRow[x] + amountRow[x]);
    }
  }
}
