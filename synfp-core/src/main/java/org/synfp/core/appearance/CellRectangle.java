package org.synfp.core.appearance;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.synfp.api.Contact;
import org.synfp.api.ScalarField;
import org.synfp.core.math.FloatGrid;
import org.synfp.core.neural.TextureNetwork;

/** A rectangle of a frame's cells. The network runs only on the print's bounding rectangle. */
public record CellRectangle(
    int left, int top, int columnCount, int rowCount, int frameColumnCount, int frameRowCount) {
  private static final int MARGIN = 2;

  static CellRectangle ofFrame(Contact contact) {
    int columnCount = NetworkInput.toCellCount(contact.width());
    int rowCount = NetworkInput.toCellCount(contact.height());
    return new CellRectangle(0, 0, columnCount, rowCount, columnCount, rowCount);
  }

  /**
   * Returns the bounding rectangle of all cells above {@code threshold}, or empty if there are
   * none.
   */
  static Optional<CellRectangle> findBounds(FloatGrid cells, float threshold) {
    int left = cells.width;
    int top = cells.height;
    int right = -1;
    int bottom = -1;
    for (int y = 0; y < cells.height; y++) {
      for (int x = 0; x < cells.width; x++) {
        if (cells.values[y * cells.width + x] > threshold) {
          left = Math.min(left, x);
          right = Math.max(right, x);
          top = Math.min(top, y);
          bottom = y;
        }
      }
    }
    if (bottom < 0) {
      return Optional.empty();
    }
    left = Math.max(0, left - MARGIN);
    top = Math.max(0, top - MARGIN);
    right = Math.min(cells.width - 1, right + MARGIN);
    bottom = Math.min(cells.height - 1, bottom + MARGIN);
    return Optional.of(
        new CellRectangle(
            left, top, right - left + 1, bottom - top + 1, cells.width, cells.height));
  }

  /** Returns the left edge in pixels. */
  public int getPixelLeft() {
    return left * TextureNetwork.CELL_SIZE;
  }

  /** Returns the top edge in pixels. */
  public int getPixelTop() {
    return top * TextureNetwork.CELL_SIZE;
  }

  /**
   * Returns the rows of each of {@code fields} in this rectangle, with the edge repeated beyond the
   * frame. One row of all fields is read at a time, so that they can share work.
   */
  List<float[][]> readRows(List<ScalarField> fields) {
    int height = rowCount * TextureNetwork.CELL_SIZE;
    int right = getPixelLeft() + columnCount * TextureNetwork.CELL_SIZE;
    List<float[][]> planes = fields.stream().map(unused -> new float[height][]).toList();
    float[] row = new float[frameColumnCount * TextureNetwork.CELL_SIZE];
    for (int y = 0; y < height; y++) {
      for (int k = 0; k < fields.size(); k++) {
        ScalarField field = fields.get(k);
        field.row(Math.min(getPixelTop() + y, field.height() - 1), row);
        Arrays.fill(row, field.width(), row.length, row[field.width() - 1]);
        planes.get(k)[y] = Arrays.copyOfRange(row, getPixelLeft(), right);
      }
    }
    return planes;
  }

  /** Samples the smooth {@code field} at the centre of each cell. */
  FloatGrid sampleField(ScalarField field) {
    FloatGrid cells = new FloatGrid(columnCount, rowCount);
    float[] row = new float[field.width()];
    for (int j = 0; j < rowCount; j++) {
      field.row(getCentrePixel(top + j, field.height()), row);
      for (int i = 0; i < columnCount; i++) {
        cells.values[j * columnCount + i] = row[getCentrePixel(left + i, row.length)];
      }
    }
    return cells;
  }

  private static int getCentrePixel(int cell, int pixelCount) {
    return Math.min(pixelCount - 1, cell * TextureNetwork.CELL_SIZE + TextureNetwork.CELL_SIZE / 2);
  }

  /** Crops {@code cells} to this rectangle. A grid of another size is centred on the frame. */
  FloatGrid crop(FloatGrid cells) {
    int x0 = left + (cells.width - frameColumnCount) / 2;
    int y0 = top + (cells.height - frameRowCount) / 2;
    FloatGrid cropped = new FloatGrid(columnCount, rowCount);
    float[] row = new float[columnCount];
    for (int y = 0; y < rowCount; y++) {
      GridExtension.fillRow(
          cells, x0, y0 + y, SensorResponse.FADE_DISTANCE / TextureNetwork.CELL_SIZE, row);
      System.arraycopy(row, 0, cropped.values, y * columnCount, columnCount);
    }
    return cropped;
  }
}
