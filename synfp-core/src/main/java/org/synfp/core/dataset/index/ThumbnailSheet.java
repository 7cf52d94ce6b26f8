package org.synfp.core.dataset.index;

import com.google.common.math.IntMath;
import java.io.IOException;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import org.synfp.api.GreyImage;
import org.synfp.encoding.Images;

/**
 * A contact sheet with thumbnails of a dataset's first fingers, up to four adjacent impressions
 * each, and below them its first slaps. It contains no text, since fonts differ between machines.
 */
public final class ThumbnailSheet {
  /** The limits of one grid of tiles; {@code maxTileSize} is in pixels. */
  private record Section(int columnCount, int maxTileCount, int maxTileSize) {}

  private static final Section FINGER_SECTION = new Section(8, 32, 280);
  private static final Section SLAP_SECTION = new Section(4, 8, 560);
  private static final int TILE_SPACING = 4;
  private static final byte BACKGROUND_LEVEL = (byte) 160;

  private ThumbnailSheet() {}

  /** Reads the image of a present slot. */
  public interface ImageSource {
    GreyImage readImage(Slot slot) throws IOException;
  }

  public static byte[] renderPng(SlotGrid grid, ImageSource images) throws IOException {
    List<GreyImage> sections = new ArrayList<>();
    int tilesPerFinger = Math.min(4, Integer.highestOneBit(grid.getRecipe().impressions()));
    if (tilesPerFinger > 0) {
      sections.add(
          renderSection(
              grid,
              images,
              FINGER_SECTION,
              slot -> !slot.isSlap() && slot.impression() <= tilesPerFinger));
    }
    if (grid.hasSlaps()) {
      sections.add(
          renderSection(
              grid, images, SLAP_SECTION, slot -> slot.isSlap() && slot.impression() == 1));
    }
    return Images.png(stackVertically(sections));
  }

  private static GreyImage renderSection(
      SlotGrid grid, ImageSource images, Section section, Predicate<Slot> slotFilter)
      throws IOException {
    List<GreyImage> thumbnails = new ArrayList<>();
    for (Slot slot :
        grid.streamSlots(0, grid.getSlotCount())
            .filter(slotFilter.and(grid::isPresent))
            .limit(section.maxTileCount())
            .toList()) {
      thumbnails.add(createThumbnail(images.readImage(slot), section.maxTileSize()));
    }
    return arrangeInGrid(thumbnails, section.columnCount());
  }

  private static GreyImage arrangeInGrid(List<GreyImage> tiles, int columnCount) {
    int stepX = tiles.stream().mapToInt(GreyImage::width).max().orElse(0) + TILE_SPACING;
    int stepY = tiles.stream().mapToInt(GreyImage::height).max().orElse(0) + TILE_SPACING;
    int width = TILE_SPACING + Math.min(columnCount, tiles.size()) * stepX;
    int height = TILE_SPACING + ceilDiv(tiles.size(), columnCount) * stepY;
    byte[] sheet = createBackground(width, height);
    for (int i = 0; i < tiles.size(); i++) {
      int left = TILE_SPACING + i % columnCount * stepX;
      int top = TILE_SPACING + i / columnCount * stepY;
      copyImage(tiles.get(i), sheet, width, top * width + left);
    }
    int ppi = tiles.isEmpty() ? GreyImage.STANDARD_PPI : tiles.get(0).ppi();
    return GreyImage.of(width, height, ppi, sheet);
  }

  private static GreyImage stackVertically(List<GreyImage> sections) {
    int width = sections.stream().mapToInt(GreyImage::width).max().orElseThrow();
    int height = sections.stream().mapToInt(GreyImage::height).sum();
    byte[] sheet = createBackground(width, height);
    int top = 0;
    for (GreyImage section : sections) {
      copyImage(section, sheet, width, top * width);
      top += section.height();
    }
    return GreyImage.of(width, height, sections.get(0).ppi(), sheet);
  }

  private static byte[] createBackground(int width, int height) {
    byte[] pixels = new byte[width * height];
    Arrays.fill(pixels, BACKGROUND_LEVEL);
    return pixels;
  }

  private static void copyImage(GreyImage image, byte[] sheet, int sheetWidth, int offset) {
    byte[] pixels = image.pixels();
    for (int y = 0; y < image.height(); y++) {
      System.arraycopy(pixels, y * image.width(), sheet, offset + y * sheetWidth, image.width());
    }
  }

  /** Downscales to 500 ppi divided by an integer, whatever the resolution of {@code image}. */
  private static GreyImage createThumbnail(GreyImage image, int maxTileSize) {
    if (image.ppi() % GreyImage.STANDARD_PPI != 0) {
      return createThumbnail(Images.resample(image, GreyImage.STANDARD_PPI), maxTileSize);
    }
    int scale = image.ppi() / GreyImage.STANDARD_PPI;
    int longSide = Math.max(image.width(), image.height());
    return averageBlocks(image, scale * ceilDiv(longSide, scale * maxTileSize));
  }

  private static GreyImage averageBlocks(GreyImage image, int blockSize) {
    int width = image.width() / blockSize;
    int height = image.height() / blockSize;
    byte[] pixels = image.pixels();
    byte[] means = new byte[width * height];
    for (int y = 0; y < height; y++) {
      for (int x = 0; x < width; x++) {
        int sum = 0;
        for (int row = y * blockSize; row < (y + 1) * blockSize; row++) {
          for (int column = x * blockSize; column < (x + 1) * blockSize; column++) {
            sum += pixels[row * image.width() + column] & 0xff;
          }
        }
        means[y * width + x] = (byte) (sum / (blockSize * blockSize));
      }
    }
    return GreyImage.of(width, height, image.ppi() / blockSize, means);
  }

  private static int ceilDiv(int dividend, int divisor) {
    return IntMath.divide(dividend, divisor, RoundingMode.CEILING);
  }
}
