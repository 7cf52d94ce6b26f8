package org.synfp.torch.gan;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.DoubleStream;
import org.synfp.api.Chance;
import org.synfp.api.GreyImage;

/**
 * A digitisation artefact that is added to a patch to enlarge a GAN's training set. None displaces
 * a ridge.
 *
 * @param filter the type of artefact
 * @param strength in the filter's own unit, from 0 to 100
 */
public record Augmentation(Filter filter, double strength) {
  /**
   * The paper's twelve augmentations: each filter at strengths 3, 5 and 9, intended for {@link
   * Patches#PAPER_PPI}.
   */
  public static final List<Augmentation> PAPER =
      Arrays.stream(Filter.values())
          .flatMap(
              f -> DoubleStream.of(3, 5, 9).mapToObj(strength -> new Augmentation(f, strength)))
          .toList();

  private static final double GREY_LEVELS_PER_PERCENT = 2.55;

  /** The four filters. */
  public enum Filter {
    /** Uniform noise, whose amplitude is the strength in percent of the grey range. */
    ADDITIVE_NOISE,
    /** Gaussian noise, whose standard deviation is the strength in percent of the grey range. */
    GAUSSIAN_NOISE,
    /** A median filter, whose window size is the odd number nearest to the strength. */
    MEDIAN,
    /** Replaces a fraction of the pixels, the strength in percent, with black or white. */
    SALT_AND_PEPPER
  }

  /** Throws {@link IllegalArgumentException} if {@code strength} is out of range. */
  public Augmentation {
    checkArgument(
        strength >= 0 && strength <= 100, "strength must be from 0 to 100, not %s", strength);
  }

  /**
   * Returns the augmentation that degrades ridges at a lower {@code ppi} as much as this one does
   * at the paper's resolution. A 9-pixel median, half a ridge period there, would erase the ridges
   * at 500 ppi.
   */
  public Augmentation at(int ppi) {
    double scale = Math.min(1, (double) ppi / Patches.PAPER_PPI);
    return new Augmentation(
        filter, strength * (filter == Filter.SALT_AND_PEPPER ? scale * scale : scale));
  }

  /** Returns {@code image} with the artefact added. */
  public GreyImage apply(GreyImage image, Chance random) {
    double amplitude = strength * GREY_LEVELS_PER_PERCENT;
    return switch (filter) {
      case ADDITIVE_NOISE -> mapPixels(image, grey -> grey + random.uniform(-amplitude, amplitude));
      case GAUSSIAN_NOISE -> mapPixels(image, grey -> random.normal(grey, amplitude));
      case MEDIAN -> applyMedianFilter(image, (int) (strength / 2));
      case SALT_AND_PEPPER ->
          mapPixels(
              image, grey -> 100 * random.uniform() < strength ? 255 * random.integer(0, 1) : grey);
    };
  }

  private static GreyImage mapPixels(GreyImage image, IntToDoubleFunction transform) {
    byte[] pixels = image.pixels();
    for (int i = 0; i < pixels.length; i++) {
      long grey = Math.round(transform.applyAsDouble(pixels[i] & 0xff));
      pixels[i] = (byte) Math.max(0, Math.min(255, grey));
    }
    return GreyImage.of(image.width(), image.height(), image.ppi(), pixels);
  }

  /**
   * Applies a median filter with a sliding histogram along each row. Border pixels are replicated.
   */
  private static GreyImage applyMedianFilter(GreyImage image, int radius) {
    int width = image.width();
    int windowSize = 2 * radius + 1;
    byte[] pixels = new byte[width * image.height()];
    for (int y = 0; y < image.height(); y++) {
      int[] histogram = new int[256];
      int median = 0;
      int belowMedianCount = 0;
      for (int x = 1 - windowSize; x < width; x++) {
        for (int row = y - radius; row <= y + radius; row++) {
          int entering = getClampedPixel(image, x + radius, row);
          histogram[entering]++;
          belowMedianCount += entering < median ? 1 : 0;
          if (x > 0) {
            int leaving = getClampedPixel(image, x - radius - 1, row);
            histogram[leaving]--;
            belowMedianCount -= leaving < median ? 1 : 0;
          }
        }
        if (x >= 0) {
          while (belowMedianCount > windowSize * windowSize / 2) {
            belowMedianCount -= histogram[--median];
          }
          while (belowMedianCount + histogram[median] <= windowSize * windowSize / 2) {
            belowMedianCount += histogram[median++];
          }
          pixels[y * width + x] = (byte) median;
        }
      }
    }
    return GreyImage.of(width, image.height(), image.ppi(), pixels);
  }

  private static int getClampedPixel(GreyImage image, int x, int y) {
    return image.get(
        Math.max(0, Math.min(image.width() - 1, x)), Math.max(0, Math.min(image.height() - 1, y)));
  }
}
