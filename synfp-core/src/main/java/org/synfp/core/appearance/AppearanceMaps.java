package org.synfp.core.appearance;

import java.util.List;
import org.synfp.core.math.FloatGrid;

/**
 * The appearance maps of one region of one image.
 *
 * @param maps one cell-resolution map per {@link AppearanceChannel}, in ordinal order; trailing
 *     channels may be omitted
 */
public record AppearanceMaps(CellRegion region, List<FloatGrid> maps) {
  /** The blur sigma of appearance maps, in cells: finer variation is left to the skin's relief. */
  public static final double SMOOTHING_SIGMA = 3;

  @SuppressWarnings("EnumOrdinal")
  public FloatGrid get(AppearanceChannel channel) {
    return maps.get(channel.ordinal());
  }
}
