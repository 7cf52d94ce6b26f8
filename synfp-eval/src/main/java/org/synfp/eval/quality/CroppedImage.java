package org.synfp.eval.quality;

import java.util.Optional;
import java.util.function.IntPredicate;
import org.synfp.api.GreyImage;

/** The measured part of a 500 ppi image: everything inside its near-white border. */
final class CroppedImage {
  private static final int NEAR_WHITE_THRESHOLD = 250;

  final int width;
  final int height;
  private final byte[] pixels;
  private final int stride;
  private final int originIndex;

  private CroppedImage(byte[] pixels, int stride, Span columns, Span rows) {
    this.pixels = pixels;
    this.stride = stride;
    this.originIndex = rows.first * stride + columns.first;
    this.width = columns.length;
    this.height = rows.length;
  }

  /** Crops {@code image}, or returns empty if it is blank. */
  static Optional<CroppedImage> of(GreyImage image) {
    int width = image.width();
    int height = image.height();
    byte[] pixels = image.pixels();
    long[] rowSums = new long[height];
    long[] columnSums = new long[width];
    for (int y = 0; y < height; y++) {
      long sum = 0;
      for (int x = 0; x < width; x++) {
        int grey = pixels[y * width + x] & 0xff;
        sum += grey;
        columnSums[x] += grey;
      }
      rowSums[y] = sum;
    }
    Span rows = Span.of(height, y -> rowSums[y] <= (long) NEAR_WHITE_THRESHOLD * width);
    Span columns = Span.of(width, x -> columnSums[x] <= (long) NEAR_WHITE_THRESHOLD * height);
    return rows.length < 2 || columns.length < 2
        ? Optional.empty()
        : Optional.of(new CroppedImage(pixels, width, columns, rows));
  }

  /** Returns the grey level at ({@code x}, {@code y}), which must lie within the cropped image. */
  int getGrey(int x, int y) {
    return pixels[originIndex + y * stride + x] & 0xff;
  }

  boolean contains(int x, int y) {
    return x >= 0 && x < width && y >= 0 && y < height;
  }

  /** The range of rows or columns from the first foreground one to the last. */
  private record Span(int first, int length) {
    static Span of(int lineCount, IntPredicate isForeground) {
      int first = 0;
      int end = lineCount;
      while (first < end && !isForeground.test(first)) {
        first++;
      }
      while (first < end && !isForeground.test(end - 1)) {
        end--;
      }
      return new Span(first, end - first);
    }
  }
}
