package org.synfp.api;

import java.util.List;

/**
 * The detail of the skin in a {@link Contact} that is finer than its ridges. Texture matchers
 * depend on it, so a generator should render texture from it, and not from the impression's own
 * noise.
 *
 * @param relief the fine variation of the skin's height, with mean 0 and a standard deviation near
 *     1
 * @param poreDepths the depth of the sweat pores: 0 between them, and about 1 at the centre of one
 *     that is wide open
 * @param x each pixel's horizontal position on the finger, in pixels at 500 ppi. One point of the
 *     skin has the same {@code x} and {@code y} in every impression.
 * @param y each pixel's vertical position on the finger
 * @param seed the same in every impression of the finger; with {@code x} and {@code y}, it lets a
 *     generator sample permanent texture of its own
 * @param transientShare the share of the variance of {@code relief} that is not permanent, but is
 *     this impression's film of sweat and loose skin
 */
public record SkinDetail(
    ScalarField relief,
    ScalarField poreDepths,
    ScalarField x,
    ScalarField y,
    long seed,
    double transientShare) {
  /** Returns smooth skin without pores, whose coordinates are those of the frame. */
  static SkinDetail createSmooth(int width, int height) {
    float[] xs = new float[width * height];
    float[] ys = new float[xs.length];
    for (int i = 0; i < xs.length; i++) {
      xs[i] = i % width;
      ys[i] = Math.floorDiv(i, width);
    }
    ScalarField zeros = ScalarField.of(width, height, new float[xs.length]);
    return new SkinDetail(
        zeros, zeros, ScalarField.of(width, height, xs), ScalarField.of(width, height, ys), 0, 0);
  }

  List<ScalarField> listFields() {
    return List.of(relief, poreDepths, x, y);
  }
}
