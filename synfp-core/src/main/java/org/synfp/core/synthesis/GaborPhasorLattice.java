package org.synfp.core.synthesis;

import static org.synfp.core.math.VectorOps.add;
import static org.synfp.core.math.VectorOps.shift;

import java.util.Arrays;
import org.synfp.core.math.FastTrigonometry;
import org.synfp.core.math.FloatGrid;

/**
 * Represents ridges as a phasor at each node of a square lattice, and grows them with a complex
 * Gabor filter.
 *
 * <p>A Gabor filter is a window, elongated along the ridges, times a plane wave. Here the window
 * covers a node's eight neighbours, and the links to them store both factors: each link weights a
 * phasor and rotates it by the phase difference along the link. Filtering therefore needs no fine
 * sampling of the ridges, and a coarse lattice gives a wide filter. Orientations are undirected, so
 * where two nodes' wave vectors are opposed the link also conjugates the phasor.
 */
final class GaborPhasorLattice {
  /** The window's variance across the ridges, relative to its variance along them. */
  private static final float CROSS_RIDGE_VARIANCE = 0.32f;

  /** Each node owns its links to the east, south-east, south and south-west. */
  private static final int[] LINK_X = {1, 1, 0, -1};

  private static final int[] LINK_Y = {0, 1, 1, 1};

  /**
   * The weight of a node's own phasor: retains it if the neighbours cancel out, and leaves
   * unreached nodes at 0.
   */
  private static final float SELF_WEIGHT = 1e-4f;

  /**
   * Every second node of every second row, so that no two are neighbours, and all can be filtered
   * at once in loops that the JIT vectorises. Each link is a complex factor, which is 0 if it
   * leaves the lattice, and a sign, which is -1 for conjugation.
   */
  private static final class Sublattice {
    final float[] re;
    final float[] im;
    final float[][] cos;
    final float[][] sin;
    final float[][] sign;

    Sublattice(int size) {
      re = new float[size];
      im = new float[size];
      cos = new float[LINK_X.length][size];
      sin = new float[LINK_X.length][size];
      sign = new float[LINK_X.length][size];
    }
  }

  final int columnCount;
  final int rowCount;

  /**
   * The row stride of a sublattice. Unlinked padding rows above and below avoid bounds checks in
   * the filter.
   */
  private final int stride;

  private final Sublattice[] sublattices = new Sublattice[4];
  private final float[] sumRe;
  private final float[] sumIm;
  private final float[] termRe;
  private final float[] termIm;

  /**
   * Creates a lattice of zero phasors on every {@code step}-th node of the wave vectors, which are
   * in radians per node.
   */
  GaborPhasorLattice(FloatGrid waveX, FloatGrid waveY, int step) {
    columnCount = (waveX.width - 1) / step + 1;
    rowCount = (waveX.height - 1) / step + 1;
    stride = (columnCount + 1) / 2;
    int size = stride * ((rowCount + 1) / 2 + 2) + 2;
    for (int i = 0; i < sublattices.length; i++) {
      sublattices[i] = new Sublattice(size);
    }
    sumRe = new float[size];
    sumIm = new float[size];
    termRe = new float[size];
    termIm = new float[size];
    for (int y = 0; y < rowCount; y++) {
      for (int direction = 0;
          direction < LINK_X.length && y + LINK_Y[direction] < rowCount;
          direction++) {
        int firstX = Math.max(0, -LINK_X[direction]);
        initializeRowLinks(waveX, waveY, step, firstX, y, direction);
        initializeRowLinks(waveX, waveY, step, firstX + 1, y, direction);
      }
    }
  }

  /** Initialises the links of every second node from {@code firstX}, which share a sublattice. */
  private void initializeRowLinks(
      FloatGrid waveX, FloatGrid waveY, int step, int firstX, int y, int direction) {
    int dx = LINK_X[direction];
    int dy = LINK_Y[direction];
    Sublattice owner = getSublattice(firstX, y);
    float[] cosines = owner.cos[direction];
    float[] sines = owner.sin[direction];
    float[] signs = owner.sign[direction];
    int linkOffset = (dy * waveX.width + dx) * step;
    int end = (y * waveX.width + columnCount - Math.max(0, dx)) * step;
    for (int from = (y * waveX.width + firstX) * step, node = getIndex(firstX, y);
        from < end;
        from += 2 * step, node++) {
      int to = from + linkOffset;
      float sign =
          Math.copySign(
              1, waveX.values[from] * waveX.values[to] + waveY.values[from] * waveY.values[to]);
      float kx = (waveX.values[from] + sign * waveX.values[to]) / 2;
      float ky = (waveY.values[from] + sign * waveY.values[to]) / 2;
      float weight = computeLinkWeight(kx, ky, dx, dy);
      if (weight > 0) {
        double phase = (kx * dx + ky * dy) * step;
        cosines[node] = weight * (float) FastTrigonometry.cos(phase);
        sines[node] = weight * (float) FastTrigonometry.sin(phase);
        signs[node] = sign;
      }
    }
  }

  /**
   * Distributes the window's covariance over the axial links and the diagonal closest to the ridge
   * orientation.
   */
  private static float computeLinkWeight(float kx, float ky, int dx, int dy) {
    float scale = (1 - CROSS_RIDGE_VARIANCE) / (kx * kx + ky * ky);
    float diagonal = -scale * kx * ky;
    if (dx != 0 && dy != 0) {
      return diagonal * dx;
    }
    return CROSS_RIDGE_VARIANCE + scale * (dx != 0 ? ky * ky : kx * kx) - Math.abs(diagonal);
  }

  /**
   * Copies the phasors of {@code coarse}, which has twice the step; {@link #filter} fills the nodes
   * in between.
   */
  void copyFromCoarse(GaborPhasorLattice coarse) {
    for (int y = 0; y < coarse.rowCount; y++) {
      for (int x = 0; x < coarse.columnCount; x++) {
        setPhasor(2 * x, 2 * y, coarse.getReal(x, y), coarse.getImaginary(x, y));
      }
    }
  }

  /**
   * Copies every {@code step}-th phasor of {@code fine}, whose nodes are offset by {@code
   * firstColumn}, a multiple of {@code step}.
   */
  void paste(GaborPhasorLattice fine, int firstColumn, int step) {
    for (int y = 0; y < fine.rowCount; y += step) {
      // Every second node of a row is contiguous in one sublattice.
      for (int parity = 0; parity < 2; parity++) {
        int x = parity * step;
        Sublattice source = fine.getSublattice(x, y);
        Sublattice target = getSublattice((firstColumn + x) / step, y / step);
        int from = fine.getIndex(x, y);
        int to = getIndex((firstColumn + x) / step, y / step);
        for (; x < fine.columnCount; x += 2 * step, from += step, to++) {
          target.re[to] = source.re[from];
          target.im[to] = source.im[from];
        }
      }
    }
  }

  /**
   * Filters and normalises the phasors. Each pass propagates the ridges a few nodes from the
   * non-zero phasors.
   */
  void filter(int passCount) {
    for (int pass = 0; pass < passCount; pass++) {
      // Updating one sublattice at a time avoids directional bias. Nodes copied from a coarser
      // lattice come last.
      for (int i = sublattices.length - 1; i >= 0; i--) {
        filterSublattice(i % 2, i / 2);
      }
    }
  }

  private void filterSublattice(int x, int y) {
    Sublattice current = getSublattice(x, y);
    Arrays.fill(sumRe, 0);
    Arrays.fill(sumIm, 0);
    add(sumRe, SELF_WEIGHT, current.re);
    add(sumIm, SELF_WEIGHT, current.im);
    for (int direction = 0; direction < LINK_X.length; direction++) {
      Sublattice successor = getSublattice(x + LINK_X[direction], y + LINK_Y[direction]);
      int offset = getIndex(x + LINK_X[direction], y + LINK_Y[direction]) - getIndex(x, y);
      shift(successor.re, offset, termRe);
      shift(successor.im, offset, termIm);
      accumulateBackward(current.cos[direction], current.sin[direction], current.sign[direction]);

      Sublattice predecessor = getSublattice(x - LINK_X[direction], y - LINK_Y[direction]);
      propagateForward(
          predecessor.re,
          predecessor.im,
          predecessor.cos[direction],
          predecessor.sin[direction],
          predecessor.sign[direction]);
      offset = getIndex(x - LINK_X[direction], y - LINK_Y[direction]) - getIndex(x, y);
      add(sumRe, 1, shift(termRe, offset, termRe));
      add(sumIm, 1, shift(termIm, offset, termIm));
    }
    normalizeSums(current.re, current.im);
  }

  /** Propagates the terms from the end of each link to its start, and adds them to the sums. */
  private void accumulateBackward(float[] cos, float[] sin, float[] sign) {
    for (int i = 0; i < cos.length; i++) {
      sumRe[i] += termRe[i] * cos[i] + sign[i] * termIm[i] * sin[i];
    }
    for (int i = 0; i < cos.length; i++) {
      sumIm[i] += sign[i] * termIm[i] * cos[i] - termRe[i] * sin[i];
    }
  }

  /** Propagates phasors from the start of each link to its end, and stores them as the terms. */
  private void propagateForward(float[] re, float[] im, float[] cos, float[] sin, float[] sign) {
    for (int i = 0; i < cos.length; i++) {
      termRe[i] = re[i] * cos[i] - im[i] * sin[i];
    }
    for (int i = 0; i < cos.length; i++) {
      termIm[i] = sign[i] * (re[i] * sin[i] + im[i] * cos[i]);
    }
  }

  private void normalizeSums(float[] re, float[] im) {
    for (int i = 0; i < re.length; i++) {
      termRe[i] = 1 / (float) Math.sqrt(sumRe[i] * sumRe[i] + sumIm[i] * sumIm[i] + 1e-30f);
    }
    for (int i = 0; i < re.length; i++) {
      re[i] = sumRe[i] * termRe[i];
      im[i] = sumIm[i] * termRe[i];
    }
  }

  /** Whether every node has a non-zero phasor. */
  boolean isCovered() {
    for (int y = 0; y < rowCount; y++) {
      for (int x = 0; x < columnCount; x++) {
        if (getReal(x, y) == 0 && getImaginary(x, y) == 0) {
          return false;
        }
      }
    }
    return true;
  }

  /** Sets a node to the unit phasor with the given {@code phase}. */
  void setPhase(int x, int y, double phase) {
    setPhasor(x, y, FastTrigonometry.cos(phase), FastTrigonometry.sin(phase));
  }

  /** Adds to a node's phase. */
  void addPhase(int x, int y, double phase) {
    double cos = FastTrigonometry.cos(phase);
    double sin = FastTrigonometry.sin(phase);
    double re = getReal(x, y);
    double im = getImaginary(x, y);
    setPhasor(x, y, re * cos - im * sin, re * sin + im * cos);
  }

  /** Copies the phasors to {@code re} and {@code im} in row-major order. */
  void copyTo(float[] re, float[] im) {
    for (int y = 0; y < rowCount; y++) {
      for (int x = 0; x < columnCount; x++) {
        re[y * columnCount + x] = getReal(x, y);
        im[y * columnCount + x] = getImaginary(x, y);
      }
    }
  }

  float getReal(int x, int y) {
    return getSublattice(x, y).re[getIndex(x, y)];
  }

  float getImaginary(int x, int y) {
    return getSublattice(x, y).im[getIndex(x, y)];
  }

  private void setPhasor(int x, int y, double re, double im) {
    getSublattice(x, y).re[getIndex(x, y)] = (float) re;
    getSublattice(x, y).im[getIndex(x, y)] = (float) im;
  }

  private Sublattice getSublattice(int x, int y) {
    return sublattices[(x & 1) + 2 * (y & 1)];
  }

  private int getIndex(int x, int y) {
    return ((y >> 1) + 1) * stride + (x >> 1) + 1;
  }
}
