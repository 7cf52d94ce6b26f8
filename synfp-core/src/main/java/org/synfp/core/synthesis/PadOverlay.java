package org.synfp.core.synthesis;

import com.google.common.collect.ImmutableMap;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.synfp.api.Minutia;
import org.synfp.api.Point;
import org.synfp.core.anatomy.FingerOrientationField.Extent;
import org.synfp.core.synthesis.RidgeHeightMap.Region;

/**
 * Lays the master print of a pad over that of the whole fingertip, which has the same ridges there
 * and independent fine relief.
 */
record PadOverlay(Extent extent) {
  /** The distance inside the pad's rectangle from which the surface is exactly the pad's. */
  private static final double BLEND_WIDTH = 8;

  /** Nearer to the edge of its rectangle, no capture of the pad alone shows a minutia. */
  private static final double MINUTIA_INSET = 16;

  /** The ID of the first minutia around the pad: more than any pad has. */
  private static final int FIRST_PERIPHERAL_ID = 10_000;

  /** Returns the distance of a point inside the sides and the bottom of the pad's rectangle. */
  static double computeInset(Extent extent, double x, double y) {
    return Math.min(
        extent.padWidth() / 2.0 - Math.abs(x + 0.5 - extent.width() / 2.0),
        extent.padHeight() - 0.5 - y);
  }

  /** Returns the pixels of the whole fingertip that the pad replaces without a blend. */
  Region getInterior() {
    int inset = (int) BLEND_WIDTH;
    return new Region(
        extent.sideMargin() + inset,
        0,
        extent.sideMargin() + extent.padWidth() - 1 - inset,
        extent.padHeight() - 1 - inset);
  }

  /** Overwrites the pad's rectangle in {@code whole}, with a blend along its edges. */
  void pasteHeights(RidgeHeightMap pad, RidgeHeightMap whole) {
    pasteLevels(pad.levels, whole.levels, 1, 0);
  }

  /**
   * Pastes pixels of {@code channelCount} bytes, which are signed after subtracting {@code bias}.
   */
  private void pasteLevels(byte[] pad, byte[] whole, int channelCount, int bias) {
    int rowLength = channelCount * extent.padWidth();
    int edgeLength = channelCount * (int) BLEND_WIDTH;
    for (int y = 0; y < extent.padHeight(); y++) {
      int source = y * rowLength;
      int target = channelCount * (y * extent.width() + extent.sideMargin());
      int bottomInset = extent.padHeight() - 1 - y;
      int interiorLength = bottomInset < BLEND_WIDTH ? 0 : rowLength - 2 * edgeLength;
      System.arraycopy(pad, source + edgeLength, whole, target + edgeLength, interiorLength);
      for (int i = 0; i < rowLength; i += i == edgeLength - 1 ? interiorLength + 1 : 1) {
        int inset = Math.min(Math.min(i, rowLength - 1 - i) / channelCount, bottomInset);
        int inner = (byte) (pad[source + i] - bias);
        int outer = (byte) (whole[target + i] - bias);
        whole[target + i] =
            (byte) (bias + Math.round(inner + (outer - inner) * (1 - inset / BLEND_WIDTH)));
      }
    }
  }

  /** Returns the combined master print, which takes over the surface of {@code whole}. */
  MasterPrint combine(MasterPrint pad, MasterPrint whole) {
    pasteLevels(pad.surface().levels, whole.surface().levels, 2, 128);
    return new MasterPrint(
        whole.padRadii(),
        whole.centre(),
        extent.sideMargin(),
        pad.jointOffset(),
        whole.surface(),
        whole.cleanRidges(),
        whole.orientations(),
        combineMinutiae(pad, whole),
        whole.cores(),
        whole.deltas(),
        combinePores(pad, whole));
  }

  private Map<Integer, Minutia> combineMinutiae(MasterPrint pad, MasterPrint whole) {
    ImmutableMap.Builder<Integer, Minutia> minutiae = ImmutableMap.builder();
    pad.minutiaeById()
        .forEach(
            (id, minutia) -> {
              Minutia translated = MasterPrint.translate(minutia, extent.sideMargin(), 0);
              if (computeInset(extent, translated.x(), translated.y()) >= MINUTIA_INSET) {
                minutiae.put(id, translated);
              }
            });
    whole
        .minutiaeById()
        .forEach(
            (id, minutia) -> {
              if (computeInset(extent, minutia.x(), minutia.y()) < MINUTIA_INSET) {
                minutiae.put(FIRST_PERIPHERAL_ID + id, minutia);
              }
            });
    return minutiae.buildOrThrow();
  }

  private List<Pore> combinePores(MasterPrint pad, MasterPrint whole) {
    List<Pore> pores = new ArrayList<>();
    for (Pore pore : pad.pores()) {
      Point centre = new Point(pore.centre().x() + extent.sideMargin(), pore.centre().y());
      if (computeInset(extent, centre.x(), centre.y()) >= BLEND_WIDTH) {
        pores.add(new Pore(centre, pore.radius(), pore.regionScore(), pore.ownScore()));
      }
    }
    for (Pore pore : whole.pores()) {
      if (computeInset(extent, pore.centre().x(), pore.centre().y()) < BLEND_WIDTH) {
        pores.add(pore);
      }
    }
    return List.copyOf(pores);
  }
}
