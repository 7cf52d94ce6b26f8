package org.synfp.core.appearance;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.synfp.api.Chance;
import org.synfp.api.Contact;
import org.synfp.api.Options;
import org.synfp.core.math.FastTrigonometry;
import org.synfp.core.math.FloatGrid;
import org.synfp.core.math.VectorOps;
import org.synfp.core.neural.TextureNetwork;

/** Composites the network's ink output onto the sensor background to form one image. */
public final class ImageCompositor {
  /**
   * The maximum change of a pixel per unit of noise, which gives a standard deviation of four grey
   * levels.
   */
  private static final double NOISE_AMPLITUDE = 10;

  private final SensorResponse response;
  private final Contact contact;
  private final byte[] pixels;
  private final float[] greyRow;

  /** The range of rows that have ink. */
  private int top;

  private int bottom;

  /**
   * Marks where the background can show haze and specks. Elsewhere, only skin in contact is
   * visible.
   */
  public interface BackgroundMask {
    /**
     * Sets each pixel of {@code mask} to 1 or 0, for the row {@code yOffset} pixels below the
     * frame's centre.
     */
    void fillRow(double yOffset, float[] mask);
  }

  /** Creates a compositor with no ink. */
  ImageCompositor(SensorResponse response, Contact contact) {
    this.response = response;
    this.contact = contact;
    pixels = new byte[contact.width() * contact.height()];
    greyRow = new float[contact.width()];
  }

  /** Composites {@code windowInk} onto the background within {@code window}. */
  void compositeInk(float[][] windowInk, CellRectangle window, BackgroundMask backgroundMask) {
    int stride = window.columnCount() * TextureNetwork.CELL_SIZE;
    int width = Math.min(stride, contact.width() - window.getPixelLeft());
    top = window.getPixelTop();
    bottom = Math.min(top + window.rowCount() * TextureNetwork.CELL_SIZE, contact.height());
    float[] ink = new float[greyRow.length];
    float[] mask = new float[greyRow.length];
    float[] pressure = new float[greyRow.length];
    for (int y = top; y < bottom; y++) {
      System.arraycopy(windowInk[y - top], 0, ink, window.getPixelLeft(), width);
      contact.pressure().row(y, pressure);
      backgroundMask.fillRow(y - contact.height() / 2.0, mask);
      maskInk(ink, mask, pressure);
      response.fillBackgroundRow(y, contact.height(), greyRow);
      darkenRow(ink, mask);
      writeRow(y);
    }
  }

  private static void maskInk(float[] ink, float[] mask, float[] pressure) {
    for (int x = 0; x < ink.length; x++) {
      ink[x] *=
          FloatGrid.clampToUnit(mask[x] + pressure[x] * (1 / PixelPipeline.CONTACT_THRESHOLD));
    }
  }

  /** Each clamp has its own short loop, so that the JIT vectorises it. */
  private void darkenRow(float[] ink, float[] darkening) {
    float dark = response.inkGrey();
    float floor = response.minGrey();
    for (int x = 0; x < greyRow.length; x++) {
      darkening[x] = ink[x] * relu(greyRow[x] - dark);
    }
    for (int x = 0; x < greyRow.length; x++) {
      darkening[x] -= relu(darkening[x] - relu(greyRow[x] - floor));
    }
    for (int x = 0; x < greyRow.length; x++) {
      greyRow[x] = 255 - relu(255 - greyRow[x] + darkening[x]);
    }
  }

  private static float relu(float value) {
    return 0.5f * (value + Math.abs(value));
  }

  private void writeRow(int y) {
    for (int x = 0; response.negative() && x < greyRow.length; x++) {
      greyRow[x] = 255 - greyRow[x];
    }
    VectorOps.toBytes(greyRow, pixels, y * greyRow.length);
  }

  /** Fills the rows without ink, and returns the pixels of the frame. */
  byte[] completePixels() {
    for (int y = 0; y < contact.height(); y++) {
      if (y < top || y >= bottom) {
        response.fillBackgroundRow(y, contact.height(), greyRow);
        writeRow(y);
      }
    }
    return pixels;
  }

  /** The network models the sensor's typical noise, so only the excess is added. */
  static void addExcessNoise(byte[] pixels, double noiseFactor, Chance random) {
    double amplitude = NOISE_AMPLITUDE * (noiseFactor - 1);
    for (int i = 0; amplitude > 0 && i < pixels.length; i++) {
      double noise = amplitude * (random.uniform() + random.uniform(-1, 0));
      pixels[i] = (byte) FloatGrid.clamp((pixels[i] & 0xff) + noise + 0.5, 0, 255);
    }
  }

  /** Returns the mask of the sensor of {@code model}. */
  public static BackgroundMask createBackgroundMask(TextureModel model) {
    return model.getAppearance().background().isPresent()
        ? createApertureMask(
            model.getFittedSensor().map(FittedSensor::aperture).orElse(Options.NONE))
        : (yOffset, mask) -> Arrays.fill(mask, 0);
  }

  /**
   * Returns the mask of the area inside {@code edges}, the options of the aperture perturbation.
   */
  private static BackgroundMask createApertureMask(Options edges) {
    record HalfPlane(double distance, double sin, double cos) {}
    List<HalfPlane> halfPlanes = new ArrayList<>();
    for (String degrees : edges.values().keySet()) {
      double direction = Math.toRadians(Integer.parseInt(degrees));
      double distance = edges.number(degrees, 0, 0, Short.MAX_VALUE);
      halfPlanes.add(
          new HalfPlane(
              distance, FastTrigonometry.sin(direction), FastTrigonometry.cos(direction)));
    }
    return (yOffset, mask) -> {
      Arrays.fill(mask, 1);
      for (HalfPlane halfPlane : halfPlanes) {
        double rowLimit = halfPlane.distance + yOffset * halfPlane.sin;
        for (int x = 0; x < mask.length; x++) {
          mask[x] *=
              FloatGrid.clampToUnit((float) (rowLimit - (x - mask.length / 2.0) * halfPlane.cos));
        }
      }
    };
  }
}
