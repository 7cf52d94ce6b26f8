package org.synfp.torch.gan.ridge;

import org.bytedeco.pytorch.Scalar;
import org.bytedeco.pytorch.Tensor;
import org.bytedeco.pytorch.global.torch;
import org.synfp.torch.gan.layer.StatelessLayers;
import org.synfp.torch.nn.TensorOps;

/**
 * A batch of layouts. A layout describes each cell of a patch without the phase of its ridges, and
 * therefore without its minutiae.
 *
 * @param channels for each cell: the flow (2 channels), the scaled logarithm of the wave number,
 *     the mean grey level and the contrast
 */
public record RidgeLayout(Tensor channels) {
  /** The side length of a cell in pixels at 500 ppi. */
  public static final int CELL_SIZE = 8;

  /** The number of values that describe a cell. */
  public static final int CHANNEL_COUNT = 5;

  private static final double NOMINAL_WAVE_NUMBER = 2 * Math.PI / 9.5;

  // These give each channel about the variance of the flow, so that a GAN learns all alike.
  private static final double LOG_WAVE_NUMBER_SCALE = 4;
  private static final double APPEARANCE_SCALE = 2;

  /** Limits the ridge period to between 5.8 and 15.7 pixels. */
  private static final double MAX_LOG_WAVE_NUMBER = 0.5;

  /** A cell with less energy than this tends to no flow and the nominal wave number. */
  private static final double MIN_ENERGY = 1e-3;

  // These are in pixels at 250 ppi.
  private static final double MEAN_SIGMA = 2.4;
  private static final double DENOISING_SIGMA = 0.6;
  private static final double CONTRAST_SIGMA = 1.5;

  // These are in cells.
  private static final double FLOW_SIGMA = 0.8;
  private static final double WAVE_NUMBER_SIGMA = 2;

  /** Measures the layouts of square {@code patches} at 500 ppi. */
  public static RidgeLayout measure(Tensor patches) {
    Tensor halved = StatelessLayers.downsample(patches, 2);
    Tensor mean = GaussianBlur.blur(halved, MEAN_SIGMA);
    Tensor detail = halved.sub(mean);
    Tensor ridges = GaussianBlur.blur(detail, DENOISING_SIGMA);
    long size = ridges.size(2);
    Tensor padded = torch.replication_pad2d(ridges, 0, 1, 0, 1);
    Tensor dx = padded.narrow(3, 1, size).sub(padded.narrow(3, 0, size));
    Tensor dy = padded.narrow(2, 1, size).sub(padded.narrow(2, 0, size));
    Tensor variance = averageCells(GaussianBlur.blur(detail.square(), CONTRAST_SIGMA));
    return new RidgeLayout(
        TensorOps.concatChannels(
            measureFlow(
                dx.narrow(2, 0, size).lerp(dx.narrow(2, 1, size), new Scalar(0.5)),
                dy.narrow(3, 0, size).lerp(dy.narrow(3, 1, size), new Scalar(0.5))),
            measureWaveNumber(ridges, dx.narrow(2, 0, size), dy.narrow(3, 0, size)),
            TensorOps.multiply(averageCells(mean), APPEARANCE_SCALE),
            TensorOps.multiply(variance.sqrt(), 2 * APPEARANCE_SCALE)));
  }

  /** Returns the mean gradient with its angle doubled. Its length is the coherence, from 0 to 1. */
  private static Tensor measureFlow(Tensor dx, Tensor dy) {
    Tensor xx = dx.square();
    Tensor yy = dy.square();
    Tensor products =
        TensorOps.concatChannels(xx.sub(yy), TensorOps.multiply(dx.mul(dy), 2), xx.add(yy));
    Tensor moments = GaussianBlur.blur(averageCells(products), FLOW_SIGMA);
    return moments.narrow(1, 0, 2).div(TensorOps.addScalar(moments.narrow(1, 2, 1), MIN_ENERGY));
  }

  /** Differences over two pixels multiply the amplitude of a wave of number k by 2 sin(k). */
  private static Tensor measureWaveNumber(Tensor ridges, Tensor dx, Tensor dy) {
    double nominalGain = 2 * Math.sin(NOMINAL_WAVE_NUMBER);
    Tensor energy = GaussianBlur.blur(averageCells(ridges.square()), WAVE_NUMBER_SIGMA);
    Tensor differenceEnergy =
        GaussianBlur.blur(averageCells(dx.square().add(dy.square())), WAVE_NUMBER_SIGMA);
    Tensor gain =
        TensorOps.addScalar(differenceEnergy, MIN_ENERGY * nominalGain * nominalGain)
            .div(TensorOps.addScalar(energy, MIN_ENERGY))
            .sqrt();
    Tensor waveNumber = TensorOps.clamp(TensorOps.multiply(gain, 0.5), 0, 1).asin();
    return TensorOps.multiply(
        TensorOps.multiply(waveNumber, 1 / NOMINAL_WAVE_NUMBER).log(), LOG_WAVE_NUMBER_SCALE);
  }

  private static Tensor averageCells(Tensor halved) {
    return StatelessLayers.downsample(halved, CELL_SIZE / 2);
  }

  /** Returns the two components of each cell's flow vector. */
  Tensor getFlows() {
    return channels.narrow(1, 0, 2);
  }

  /** Returns each cell's ridge period in pixels. */
  Tensor computePeriods() {
    Tensor logWaveNumber =
        TensorOps.clamp(
            TensorOps.multiply(channels.narrow(1, 2, 1), 1 / LOG_WAVE_NUMBER_SCALE),
            -MAX_LOG_WAVE_NUMBER,
            MAX_LOG_WAVE_NUMBER);
    return TensorOps.multiply(logWaveNumber.neg().exp(), 2 * Math.PI / NOMINAL_WAVE_NUMBER);
  }

  /**
   * Returns the mean grey level, the contrast and the coherence at each pixel. They are clamped to
   * the ranges of measured layouts, which a generated one can exceed.
   */
  Tensor interpolateAppearance() {
    Tensor mean = TensorOps.multiply(channels.narrow(1, 3, 1), 1 / APPEARANCE_SCALE);
    Tensor contrast = TensorOps.multiply(channels.narrow(1, 4, 1), 1 / APPEARANCE_SCALE);
    Tensor coherence = getFlows().square().sum(new long[] {1}).sqrt().unsqueeze(1);
    long size = CELL_SIZE * channels.size(2);
    return torch.upsample_bilinear2d(
        TensorOps.concatChannels(
            TensorOps.clamp(mean, -1, 1), contrast.relu(), TensorOps.clamp(coherence, 0, 1)),
        new long[] {size, size},
        false);
  }

  /** Returns the layouts with the border cells repeated once on each side. */
  RidgeLayout padBorder() {
    return new RidgeLayout(torch.replication_pad2d(channels, 1, 1, 1, 1));
  }
}
