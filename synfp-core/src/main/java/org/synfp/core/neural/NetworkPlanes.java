package org.synfp.core.neural;

import java.util.List;

/**
 * The images that a network renders a print from. All have the same size.
 *
 * @param heights the ridges, from -1 in a valley to 1 at a ridge centre
 * @param relief the fine relief, as standard scores
 * @param pores the depth of the pores
 * @param debris noise outside the print, from which the background's haze and specks are rendered
 * @param noise white noise, from which the sensor noise is rendered
 * @param <I> a single-channel image
 */
public record NetworkPlanes<I>(I heights, I relief, I pores, I debris, I noise) {
  public static final int COUNT = 5;

  /** Returns the planes of a list in the order of {@link #toList}. */
  public static <I> NetworkPlanes<I> of(List<I> planes) {
    return new NetworkPlanes<>(
        planes.get(0), planes.get(1), planes.get(2), planes.get(3), planes.get(4));
  }

  /** Returns the planes in the order of the components. */
  public List<I> toList() {
    return List.of(heights, relief, pores, debris, noise);
  }
}
