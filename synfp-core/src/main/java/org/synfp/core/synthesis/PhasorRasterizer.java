package org.synfp.core.synthesis;

import static org.synfp.core.synthesis.MasterPrint.STEP;

import java.util.Arrays;
import org.synfp.core.math.FastTrigonometry;
import org.synfp.core.math.FloatGrid;
import org.synfp.core.math.VectorOps;

/**
 * Rasterises the ridges of a lattice as the bilinearly weighted sum of each node's local plane
 * wave. It computes the same pixel of all cells at a time, in loops that the JIT vectorises.
 */
final class PhasorRasterizer {
  /** A complex number for each node. */
  @SuppressWarnings("ArrayRecordComponent") // Private working arrays, never compared.
  private record Phasors(float[] re, float[] im) {
    /**
     * Writes the real part of the product to {@code output}; a {@code sign} of -1 conjugates {@code
     * other}.
     */
    float[] multiplyRealPart(Phasors other, float sign, float[] output) {
      for (int i = 0; i < output.length; i++) {
        output[i] = re[i] * other.re[i] - sign * im[i] * other.im[i];
      }
      return output;
    }

    Phasors multiply(Phasors other, float sign) {
      float[] productIm = new float[re.length];
      for (int i = 0; i < productIm.length; i++) {
        productIm[i] = im[i] * other.re[i] + sign * re[i] * other.im[i];
      }
      return new Phasors(multiplyRealPart(other, sign, new float[re.length]), productIm);
    }
  }

  private final int columnCount;
  private final Phasors nodePhasors;

  /** The phase rotation of each node's wave, indexed by the offset in pixels. */
  private final Phasors[] rotationsX;

  private final Phasors[] rotationsY;
  private final float[] term;
  private final float[] sum;

  PhasorRasterizer(GaborPhasorLattice lattice, FloatGrid waveX, FloatGrid waveY) {
    columnCount = lattice.columnCount;
    term = new float[columnCount * lattice.rowCount];
    sum = new float[term.length];
    nodePhasors = new Phasors(new float[term.length], new float[term.length]);
    lattice.copyTo(nodePhasors.re, nodePhasors.im);
    rotationsX = computeRotations(waveX.values);
    rotationsY = computeRotations(waveY.values);
  }

  RidgeHeightMap rasterize(int width, int height) {
    RidgeHeightMap heightMap = new RidgeHeightMap(width, height);
    for (int dy = 0; dy < STEP; dy++) {
      Phasors fromAbove = nodePhasors.multiply(rotationsY[dy], 1);
      Phasors fromBelow = dy == 0 ? fromAbove : nodePhasors.multiply(rotationsY[STEP - dy], -1);
      for (int dx = 0; dx < STEP; dx++) {
        Arrays.fill(sum, 0);
        addCornerWave(fromAbove, 0, dx, dy);
        addCornerWave(fromAbove, 1, dx - STEP, dy);
        addCornerWave(fromBelow, columnCount, dx, dy - STEP);
        addCornerWave(fromBelow, columnCount + 1, dx - STEP, dy - STEP);
        heightMap.setStrided(dx, dy, sum, columnCount);
      }
    }
    return heightMap;
  }

  /** Adds to each cell the wave of the corner node at index offset {@code cornerOffset}. */
  private void addCornerWave(Phasors waves, int cornerOffset, int dx, int dy) {
    float bilinearWeight = (float) (STEP - Math.abs(dx)) * (STEP - Math.abs(dy)) / (STEP * STEP);
    if (bilinearWeight > 0) {
      waves.multiplyRealPart(rotationsX[Math.abs(dx)], dx < 0 ? -1 : 1, term);
      VectorOps.add(sum, bilinearWeight, VectorOps.shift(term, cornerOffset, term));
    }
  }

  private static Phasors[] computeRotations(float[] radiansPerNode) {
    int nodeCount = radiansPerNode.length;
    Phasors pixelRotation = new Phasors(new float[nodeCount], new float[nodeCount]);
    for (int i = 0; i < nodeCount; i++) {
      pixelRotation.re[i] = (float) FastTrigonometry.cos(radiansPerNode[i] / STEP);
      pixelRotation.im[i] = (float) FastTrigonometry.sin(radiansPerNode[i] / STEP);
    }
    Phasors[] rotations = new Phasors[STEP];
    rotations[0] = pixelRotation.multiply(pixelRotation, -1);
    rotations[1] = pixelRotation;
    for (int pixelOffset = 2; pixelOffset < STEP; pixelOffset++) {
      rotations[pixelOffset] = rotations[pixelOffset - 1].multiply(pixelRotation, 1);
    }
    return rotations;
  }
}
