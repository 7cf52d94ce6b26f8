package org.synfp.eval.fidelity;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.synfp.api.Chance;
import org.synfp.api.GreyImage;
import org.synfp.core.math.FloatGrid;

/**
 * The sliced Wasserstein distance between the ridge textures of two image sets. Each small window
 * is described by its mean, standard deviation and autocorrelation, which capture ridge
 * orientation, period and clarity independently of phase. The same distance on raw pixels, which
 * ProgressiveGAN's authors use, does not distinguish ridges from noise of the same scale.
 */
public final class SlicedWasserstein {
  /** More images than this barely improve the estimate. */
  public static final int MAX_IMAGE_COUNT = 256;

  // At this resolution a window holds three ridges, and the longest lag is nearly a period.
  private static final int PPI = 250;
  private static final int WINDOW_SIZE = 16;
  private static final int MAX_LAG = 4;

  /** The grey-level difference that has the same weight as a correlation of 1. */
  private static final double GREY_LEVEL_SCALE = 64;

  /** A variance below that of ridges, added so that blank windows have a correlation near 0. */
  private static final double VARIANCE_EPSILON = 25;

  private static final int WINDOW_COUNT = 4096;
  private static final int DIRECTION_COUNT = 128;

  /** For each direction, the sorted projections of the windows. */
  private final List<double[]> slices = new ArrayList<>();

  /**
   * Computes the projections of {@code images}, which are squares of equal size, at least 16 pixels
   * wide.
   */
  public SlicedWasserstein(List<GreyImage> images) {
    Chance positionRandom = new Chance(1);
    List<double[]> descriptors = new ArrayList<>();
    for (int i = 0; i < images.size(); i++) {
      GreyImage image = images.get(i);
      int downsampleFactor = Math.max(1, Math.min(image.ppi() / PPI, image.width() / WINDOW_SIZE));
      FloatGrid grey = FloatGrid.of(image).downsample(downsampleFactor);
      for (int n = (WINDOW_COUNT + i) / images.size(); n > 0; n--) {
        int left = positionRandom.integer(0, grey.width - WINDOW_SIZE);
        int top = positionRandom.integer(0, grey.height - WINDOW_SIZE);
        descriptors.add(
            computeDescriptor(
                FloatGrid.of(WINDOW_SIZE, WINDOW_SIZE, (x, y) -> grey.at(left + x, top + y))));
      }
    }
    Chance directionRandom = new Chance(2);
    IntStream.range(0, DIRECTION_COUNT)
        .forEach(i -> slices.add(projectOntoRandomDirection(descriptors, directionRandom)));
  }

  /** Returns the distance to {@code other}, multiplied by 1000. */
  public double computeDistance(SlicedWasserstein other) {
    double sum = 0;
    for (int slice = 0; slice < DIRECTION_COUNT; slice++) {
      for (int i = 0; i < WINDOW_COUNT; i++) {
        sum += Math.abs(slices.get(slice)[i] - other.slices.get(slice)[i]);
      }
    }
    return 1000 * sum / DIRECTION_COUNT / WINDOW_COUNT;
  }

  private static double[] computeDescriptor(FloatGrid window) {
    double mean =
        IntStream.range(0, WINDOW_SIZE * WINDOW_SIZE).mapToDouble(i -> window.values[i]).sum()
            / (WINDOW_SIZE * WINDOW_SIZE);
    FloatGrid centred = window.map(grey -> grey - mean);
    double variance = computeCovariance(centred, 0, 0);
    DoubleStream.Builder features =
        DoubleStream.builder()
            .add(mean / GREY_LEVEL_SCALE)
            .add(Math.sqrt(variance) / GREY_LEVEL_SCALE);
    for (int dy = 0; dy <= MAX_LAG; dy++) {
      for (int dx = dy == 0 ? 1 : -MAX_LAG; dx <= MAX_LAG; dx++) {
        features.add(computeCovariance(centred, dx, dy) / (variance + VARIANCE_EPSILON));
      }
    }
    return features.build().toArray();
  }

  private static double computeCovariance(FloatGrid centred, int dx, int dy) {
    double sum = 0;
    for (int y = 0; y < WINDOW_SIZE - dy; y++) {
      for (int x = Math.max(0, -dx); x < Math.min(WINDOW_SIZE, WINDOW_SIZE - dx); x++) {
        sum +=
            centred.values[y * WINDOW_SIZE + x] * centred.values[(y + dy) * WINDOW_SIZE + x + dx];
      }
    }
    return sum / ((WINDOW_SIZE - dy) * (WINDOW_SIZE - Math.abs(dx)));
  }

  private static double[] projectOntoRandomDirection(List<double[]> descriptors, Chance random) {
    double[] direction =
        Arrays.stream(descriptors.get(0)).map(feature -> random.normal()).toArray();
    double length =
        Math.sqrt(Arrays.stream(direction).map(component -> component * component).sum());
    double[] slice = new double[descriptors.size()];
    for (int n = 0; n < slice.length; n++) {
      double[] features = descriptors.get(n);
      for (int i = 0; i < direction.length; i++) {
        slice[n] += direction[i] * features[i] / length;
      }
    }
    Arrays.sort(slice);
    return slice;
  }
}
