package org.synfp.core.render;

import java.util.stream.Stream;
import org.synfp.core.math.ImageFrame;

/** Bounds the number of images that are rendered at once, so that large frames fit in the heap. */
public final class RenderingMemory {
  /** Enough for latent prints and learned backgrounds, which keep the most frame-sized arrays. */
  private static final long BYTES_PER_PIXEL = 100;

  private RenderingMemory() {}

  /** Returns {@code threadCount}, reduced to the number of images of the largest frame that fit. */
  public static int limitThreadCount(int threadCount, Stream<ImageFrame> frames) {
    long heapBytes = Runtime.getRuntime().maxMemory();
    return frames
        .mapToInt(frame -> limitThreadCount(threadCount, frame, heapBytes))
        .min()
        .orElse(threadCount);
  }

  static int limitThreadCount(int threadCount, ImageFrame frame, long heapBytes) {
    long pixelCount =
        Math.max(
            (long) frame.standardWidth() * frame.standardHeight(),
            (long) frame.imageWidth() * frame.imageHeight());
    return (int) Math.min(threadCount, Math.max(1, heapBytes / (BYTES_PER_PIXEL * pixelCount)));
  }
}
