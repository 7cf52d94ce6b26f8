package org.synfp.core.synthesis;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.synfp.api.GreyImage;

/**
 * The centre lines of a height map's ridges or valleys, by Guo and Hall's thinning. Pixels are
 * bits, so each rule is applied to 64 at once.
 */
public final class RidgeSkeleton {
  record Pixel(int x, int y) {}

  private enum Rule {
    THIN_FROM_WEST,
    THIN_FROM_EAST,
    TIP
  }

  final int width;
  final int height;

  /**
   * The number of words per row. Each row ends with a zero word, and there are zero rows above and
   * below.
   */
  private final int stride;

  private final long[] bits;

  private RidgeSkeleton(int width, int height) {
    this.width = width;
    this.height = height;
    stride = (width + 63) / 64 + 1;
    bits = new long[stride * (height + 4)];
  }

  /** Returns the ridge skeleton and the valley skeleton, in that order. */
  static List<RidgeSkeleton> ofRidgesAndValleys(RidgeHeightMap heightMap) {
    RidgeSkeleton ridges = new RidgeSkeleton(heightMap.width, heightMap.height);
    RidgeSkeleton valleys = new RidgeSkeleton(heightMap.width, heightMap.height);
    for (int y = 0; y < heightMap.height; y++) {
      for (int start = 0; start < heightMap.width; start += 64) {
        int count = Math.min(64, heightMap.width - start);
        long valleyBits = packSignBits(heightMap.levels, y * heightMap.width + start, count);
        valleys.bits[valleys.getWordIndex(start, y)] = valleyBits;
        ridges.bits[ridges.getWordIndex(start, y)] = ~valleyBits & (-1L >>> (64 - count));
      }
    }
    removeDiagonalCrossings(ridges, valleys);
    ridges.thin();
    valleys.thin();
    return List.of(ridges, valleys);
  }

  /** Returns an image that is 255 on the centre lines of the pixels of {@code ridges} above 127. */
  public static GreyImage thinImage(GreyImage ridges) {
    RidgeSkeleton skeleton = new RidgeSkeleton(ridges.width(), ridges.height());
    byte[] pixels = ridges.pixels();
    for (int y = 0; y < skeleton.height; y++) {
      for (int start = 0; start < skeleton.width; start += 64) {
        skeleton.bits[skeleton.getWordIndex(start, y)] =
            packSignBits(pixels, y * skeleton.width + start, Math.min(64, skeleton.width - start));
      }
    }
    skeleton.thin();
    Arrays.fill(pixels, (byte) 0);
    for (int i = 0; i < skeleton.bits.length; i++) {
      Pixel first = skeleton.getLowestSetPixel(i, 1);
      for (long remaining = skeleton.bits[i]; remaining != 0; remaining &= remaining - 1) {
        pixels[first.y * skeleton.width + first.x + Long.numberOfTrailingZeros(remaining)] = -1;
      }
    }
    return GreyImage.of(skeleton.width, skeleton.height, ridges.ppi(), pixels);
  }

  /** Returns a word whose bit i is the sign bit of {@code values[start + i]}. */
  private static long packSignBits(byte[] values, int start, int count) {
    long word = 0;
    for (int i = 0; i < count; i++) {
      word |= (long) (values[start + i] >>> 31) << i;
    }
    return word;
  }

  /**
   * Flips one pixel of each 2x2 chequerboard pattern. There a ridge and a valley cross diagonally
   * and neither has an endpoint, which would lose a minutia.
   */
  private static void removeDiagonalCrossings(RidgeSkeleton ridges, RidgeSkeleton valleys) {
    long[] r = ridges.bits;
    long[] v = valleys.bits;
    for (int i = 0, below = ridges.stride; below + 1 < r.length; i++, below++) {
      long crossed =
          (r[i] & getEastNeighbours(v, i) & v[below] & getEastNeighbours(r, below))
              | (v[i] & getEastNeighbours(r, i) & r[below] & getEastNeighbours(v, below));
      r[i] ^= crossed;
      v[i] ^= crossed;
    }
  }

  /** The right-hand neighbours of a word's pixels. */
  private static long getEastNeighbours(long[] bits, int i) {
    return bits[i] >>> 1 | bits[i + 1] << 63;
  }

  boolean isSet(int x, int y) {
    return (bits[getWordIndex(x, y)] >>> x & 1) != 0;
  }

  /** Returns the pixels at which a line ends. */
  List<Pixel> findEndpoints() {
    List<Pixel> pixels = new ArrayList<>();
    for (int i = 2 * stride; i < bits.length - 2 * stride; i++) {
      for (long remaining = selectPixels(Rule.TIP, i); remaining != 0; remaining &= remaining - 1) {
        pixels.add(getLowestSetPixel(i, remaining));
      }
    }
    return pixels;
  }

  /**
   * Visits a pixel, and returns the radius, at most 31 pixels, within which other pixels are
   * skipped.
   */
  interface SpacedVisitor {
    int visitPixel(Pixel pixel);
  }

  /** Visits pixels from the top down, skipping those within the radius of one already visited. */
  void visitSpaced(SpacedVisitor visitor) {
    long[] remaining = bits.clone();
    for (int i = 0; i < remaining.length; i++) {
      while (remaining[i] != 0) {
        Pixel pixel = getLowestSetPixel(i, remaining[i]);
        int radius = visitor.visitPixel(pixel);
        for (int dy = 0; dy <= radius && pixel.y + dy < height; dy++) {
          int halfWidth = (int) Math.sqrt(radius * radius - dy * dy);
          int start = Math.max(0, pixel.x - halfWidth);
          long runMask = (2L << (pixel.x + halfWidth - start)) - 1;
          remaining[getWordIndex(start, pixel.y + dy)] &= ~(runMask << start);
          remaining[getWordIndex(start, pixel.y + dy) + 1] &= ~(runMask >>> 1 >>> ~start);
        }
      }
    }
  }

  /**
   * After the first few passes only the thickest regions change, so only words near a recent change
   * are tested.
   */
  private void thin() {
    long[] removable = new long[bits.length];
    int[] lastChange = new int[bits.length];
    for (int pass = 0, lastChangedPass = 0; pass <= lastChangedPass + 2; pass++) {
      Rule rule = pass % 2 == 0 ? Rule.THIN_FROM_WEST : Rule.THIN_FROM_EAST;
      for (int i = 2 * stride; i < bits.length - 2 * stride; i++) {
        removable[i] = lastChange[i] >= pass - 2 && bits[i] != 0 ? selectPixels(rule, i) : 0;
      }
      for (int i = 2 * stride; i < bits.length - 2 * stride; i++) {
        if (removable[i] != 0) {
          bits[i] &= ~removable[i];
          markNeighboursChanged(i, removable[i], lastChange, pass);
          lastChangedPass = pass;
        }
      }
    }
  }

  private void markNeighboursChanged(int wordIndex, long removed, int[] lastChange, int pass) {
    int last = wordIndex + (int) (removed >>> 63);
    for (int i = wordIndex - (int) (removed & 1); i <= last; i++) {
      lastChange[i - stride] = pass;
      lastChange[i] = pass;
      lastChange[i + stride] = pass;
    }
  }

  /** Returns the pixels of word {@code i} that match {@code rule}. */
  private long selectPixels(Rule rule, int i) {
    long n = bits[i - stride];
    long s = bits[i + stride];
    long e = getEastNeighbours(bits, i);
    long w = bits[i] << 1 | bits[i - 1] >>> 63;
    long ne = getEastNeighbours(bits, i - stride);
    long nw = n << 1 | bits[i - stride - 1] >>> 63;
    long se = getEastNeighbours(bits, i + stride);
    long sw = s << 1 | bits[i + stride - 1] >>> 63;
    long a = nw | n;
    long b = ne | e;
    long c = se | s;
    long d = sw | w;
    // Removing a pixel whose neighbours form one connected component preserves connectivity.
    long singleComponent = exactlyOne(~n & b, ~e & c, ~s & d, ~w & a);
    long thick = atLeastTwo(a, b, c, d) & atLeastTwo(n | ne, e | se, s | sw, w | nw);
    long interior = a & b & c & d & (n | ne) & (e | se) & (s | sw) & (w | nw);
    long kept = rule == Rule.THIN_FROM_WEST ? (s | sw | ~nw) & w : (n | ne | ~se) & e;
    return bits[i] & singleComponent & (rule == Rule.TIP ? ~thick : thick & ~interior & ~kept);
  }

  private static long atLeastTwo(long a, long b, long c, long d) {
    return (a & b) | (c & d) | ((a | b) & (c | d));
  }

  private static long exactlyOne(long a, long b, long c, long d) {
    return (a | b | c | d) & ~atLeastTwo(a, b, c, d);
  }

  private int getWordIndex(int x, int y) {
    return (y + 2) * stride + (x >> 6);
  }

  private Pixel getLowestSetPixel(int wordIndex, long remainingBits) {
    return new Pixel(
        wordIndex % stride * 64 + Long.numberOfTrailingZeros(remainingBits),
        wordIndex / stride - 2);
  }
}
