package org.synfp.torch.pix2pix;

import com.google.common.collect.ImmutableMap;
import java.util.List;
import org.bytedeco.pytorch.LongOptional;
import org.bytedeco.pytorch.Scalar;
import org.bytedeco.pytorch.Tensor;
import org.bytedeco.pytorch.TensorVector;
import org.bytedeco.pytorch.global.torch;
import org.synfp.core.neural.TensorData;
import org.synfp.torch.nn.TensorOps;
import org.synfp.torch.nn.TorchRuntime;

/**
 * The loss of {@link Pix2pixVariant#COMPACT}. A map determines the phase of the ridges only near
 * its minutiae, and elsewhere an L1 loss is least for uniform grey. So pixels are compared only
 * near minutiae. Terms that ignore the phase apply everywhere:
 *
 * <ul>
 *   <li>the amplitudes of Gabor filters, for the flow of the ridges;
 *   <li>the largest of those amplitudes, so that an uncertain flow does not give faint, crossing
 *       ridges;
 *   <li>any excess of high frequencies, against speckle and the network's grid;
 *   <li>the local mean, for the outline.
 * </ul>
 */
final class RidgeLoss implements Pix2pixLoss {
  private static final double PIXEL_WEIGHT = 130;
  private static final double AMPLITUDE_WEIGHT = 50;
  private static final double CONTRAST_WEIGHT = 60;
  private static final double SPECKLE_WEIGHT = 100;
  private static final double GRID_WEIGHT = 300;
  private static final double MEAN_WEIGHT = 20;

  // Lengths are in pixels at 500 ppi.
  private static final int CELL_SIZE = 8;
  private static final int MEAN_FILTER_SIZE = 10;
  private static final int FILTER_RADIUS = 14;
  private static final double FILTER_SIGMA = 6.4;
  private static final double RIDGE_PERIOD = 9.4;

  private static final int ORIENTATION_COUNT = 8;

  /** A map's background is within this of 0. */
  private static final double MARKER_THRESHOLD = 0.01;

  /** Keeps the gradient of an amplitude finite on a blank background. */
  private static final double MIN_ENERGY = 1e-5;

  /** The second difference along both axes, which barely responds to smooth ridges. */
  private static final TensorData SPECKLE_FILTER =
      createSeparableFilter(new float[] {1, -2, 1}, new float[] {1, -2, 1}, 16);

  private static final float[] SIXTH_DIFFERENCE = {1, -6, 15, -20, 15, -6, 1};
  private static final float[] IMPULSE = {0, 0, 0, 1, 0, 0, 0};

  /** Filters for rows and for columns that alternate from one pixel to the next. */
  private static final List<TensorData> GRID_FILTERS =
      List.of(
          createSeparableFilter(SIXTH_DIFFERENCE, IMPULSE, 64),
          createSeparableFilter(IMPULSE, SIXTH_DIFFERENCE, 64));

  private final TorchRuntime runtime;

  private final int cellSize;
  private final int meanFilterSize;
  private final TensorData filters;

  /** Creates the loss for images that are downsampled by {@code shrink}. */
  RidgeLoss(int shrink, TorchRuntime runtime) {
    this.runtime = runtime;
    cellSize = CELL_SIZE / shrink;
    meanFilterSize = MEAN_FILTER_SIZE / shrink;
    filters = createGaborFilters(shrink);
  }

  @Override
  public StepLoss runStep(Tensor maps, Tensor generated, Tensor prints, double learningRate) {
    Tensor total =
        runtime.runInFloat32(() -> computeLoss(maps, generated.to(prints.scalar_type()), prints));
    return new StepLoss(total, ImmutableMap.of("loss", TensorOps.toScalar(total)));
  }

  Tensor computeLoss(Tensor maps, Tensor generated, Tensor prints) {
    Tensor kernels = toDevice(filters);
    Tensor difference = generated.sub(prints);
    Tensor pixelLoss = difference.abs().mul(computeMinutiaProximity(maps)).mean();
    Tensor actualAmplitudes = computeAmplitudes(generated, kernels);
    Tensor expectedAmplitudes = computeAmplitudes(prints, kernels);
    Tensor amplitudeLoss = TensorOps.computeL1Loss(actualAmplitudes, expectedAmplitudes);
    Tensor contrastLoss =
        TensorOps.computeL1Loss(
            actualAmplitudes.amax(new long[] {1}, false),
            expectedAmplitudes.amax(new long[] {1}, false));
    Tensor speckleLoss = computeExcess(generated, prints, toDevice(SPECKLE_FILTER));
    Tensor gridKernels =
        torch.cat(
            new TensorVector(GRID_FILTERS.stream().map(this::toDevice).toArray(Tensor[]::new)), 0);
    Tensor gridLoss = computeExcess(generated, prints, gridKernels);
    Tensor meanLoss = computeLocalMean(difference).abs().mean();
    return TensorOps.multiply(pixelLoss, PIXEL_WEIGHT)
        .add(amplitudeLoss, new Scalar(AMPLITUDE_WEIGHT))
        .add(contrastLoss, new Scalar(CONTRAST_WEIGHT))
        .add(speckleLoss, new Scalar(SPECKLE_WEIGHT))
        .add(gridLoss, new Scalar(GRID_WEIGHT))
        .add(meanLoss, new Scalar(MEAN_WEIGHT));
  }

  /** Averages over one ridge period first, since the ridges would alias in the cells alone. */
  private Tensor computeLocalMean(Tensor images) {
    Tensor smooth =
        torch.avg_pool2d(
            images,
            new long[] {meanFilterSize, meanFilterSize},
            new long[] {2, 2},
            new long[] {0, 0},
            false,
            true,
            new LongOptional());
    return torch.avg_pool2d(smooth, cellSize, cellSize);
  }

  /**
   * Returns the mean amount by which {@code generated} responds to {@code kernels} more than {@code
   * prints}.
   */
  private Tensor computeExcess(Tensor generated, Tensor prints, Tensor kernels) {
    return computeResponse(generated, kernels).sub(computeResponse(prints, kernels)).relu().mean();
  }

  /** Returns the root mean square response in each cell. */
  private Tensor computeResponse(Tensor images, Tensor kernels) {
    Tensor energy =
        torch.avg_pool2d(
            TensorOps.convolve(images, kernels, null, 1, 0).square(), cellSize, cellSize);
    return TensorOps.addScalar(energy, MIN_ENERGY).sqrt();
  }

  private Tensor toDevice(TensorData values) {
    return runtime.moveToDevice(TensorOps.of(values));
  }

  private static TensorData createSeparableFilter(float[] column, float[] row, int divisor) {
    float[] elements = new float[column.length * row.length];
    for (int i = 0; i < elements.length; i++) {
      elements[i] = column[i / row.length] * row[i % row.length] / divisor;
    }
    return new TensorData(elements, 1, 1, column.length, row.length);
  }

  /** Returns 1 on the markers of {@code maps}, falling to 0 three cells from them. */
  private Tensor computeMinutiaProximity(Tensor maps) {
    Tensor isMarker = maps.abs().gt(new Scalar(MARKER_THRESHOLD)).to(maps.scalar_type());
    Tensor box = torch.ones_like(maps.narrow(0, 0, 1).narrow(2, 0, 3).narrow(3, 0, 3));
    Tensor markedCells = torch.max_pool2d(isMarker, cellSize, cellSize);
    Tensor dilated = TensorOps.clamp(TensorOps.convolve(markedCells, box, null, 1, 1), 0, 1);
    Tensor blurred = TensorOps.multiply(TensorOps.convolve(dilated, box, null, 1, 1), 1.0 / 9);
    return torch.upsample_nearest2d(blurred.square(), maps.size(2), maps.size(3));
  }

  private Tensor computeAmplitudes(Tensor images, Tensor kernels) {
    Tensor squares = TensorOps.convolve(images, kernels, null, cellSize, 0).square();
    Tensor energy =
        squares
            .narrow(1, 0, ORIENTATION_COUNT)
            .add(squares.narrow(1, ORIENTATION_COUNT, ORIENTATION_COUNT));
    return TensorOps.addScalar(energy, MIN_ENERGY).sqrt();
  }

  /** Returns the even filter of each orientation, then the odd ones. */
  private static TensorData createGaborFilters(int shrink) {
    int radius = FILTER_RADIUS / shrink;
    int size = 2 * radius + 1;
    double sigma = FILTER_SIGMA / shrink;
    double waveNumber = 2 * Math.PI * shrink / RIDGE_PERIOD;
    float[] elements = new float[2 * ORIENTATION_COUNT * size * size];
    int index = 0;
    for (int filter = 0; filter < 2 * ORIENTATION_COUNT; filter++) {
      double angle = Math.PI * (filter % ORIENTATION_COUNT) / ORIENTATION_COUNT;
      double phase = filter < ORIENTATION_COUNT ? 0 : Math.PI / 2;
      for (int y = -radius; y <= radius; y++) {
        for (int x = -radius; x <= radius; x++) {
          double window =
              StrictMath.exp(-(x * x + y * y) / (2 * sigma * sigma))
                  / (2 * Math.PI * sigma * sigma);
          double distance = x * StrictMath.cos(angle) + y * StrictMath.sin(angle);
          elements[index++] = (float) (window * StrictMath.cos(waveNumber * distance + phase));
        }
      }
    }
    return new TensorData(elements, 2 * ORIENTATION_COUNT, 1, size, size);
  }
}
