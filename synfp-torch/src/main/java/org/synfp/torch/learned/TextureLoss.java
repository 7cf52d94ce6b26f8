package org.synfp.torch.learned;

import static org.synfp.torch.nn.TensorOps.addScalar;
import static org.synfp.torch.nn.TensorOps.clamp;
import static org.synfp.torch.nn.TensorOps.concatChannels;
import static org.synfp.torch.nn.TensorOps.cropMargin;
import static org.synfp.torch.nn.TensorOps.multiply;

import org.bytedeco.pytorch.Scalar;
import org.bytedeco.pytorch.Tensor;
import org.bytedeco.pytorch.global.torch;

/**
 * Compares rendered patches with real ones by their statistics. They have the same ridges but
 * another fine relief, so their pixels cannot be compared.
 */
final class TextureLoss {
  /** The side length, in pixels, of the blocks in which tone and contrast are compared. */
  private static final int BLOCK_SIZE = 23;

  /** The margin in pixels that the widest filter consumes. */
  private static final int MARGIN = 6;

  /** Filter responses below this magnitude are compared absolutely, and larger ones relatively. */
  private static final double RESPONSE_FLOOR = 0.05;

  /** Pores cover few pixels, so the other statistics would trade them for an even mottle. */
  private static final double PORE_WEIGHT = 0.2;

  /** The doubled angle of the ridge normal, as a unit vector. */
  private final Tensor normalCos;

  private final Tensor normalSin;

  /** For each patch and pixel, its weight in the mean over each zone. */
  private final Tensor zoneWeights;

  /** For each patch, the fraction of its area in each zone. */
  private final Tensor zoneAreas;

  /**
   * Divides the patches into four zones: ridge centres, ridge edges, valleys and background.
   *
   * @param ridges the ridges without fine relief
   * @param coverage 1 on the print and 0 on the background
   */
  TextureLoss(Tensor ridges, Tensor coverage) {
    Tensor dx = cropShifted(ridges, 1, 0, 1).sub(cropShifted(ridges, -1, 0, 1));
    Tensor dy = cropShifted(ridges, 0, 1, 1).sub(cropShifted(ridges, 0, -1, 1));
    Tensor tensor = concatChannels(dx.square().sub(dy.square()), multiply(dx.mul(dy), 2));
    for (int pass = 1; pass < MARGIN; pass++) {
      tensor = blur(tensor);
    }
    Tensor length = stableSqrt(tensor.square().sum(1).unsqueeze(1));
    normalCos = tensor.narrow(1, 0, 1).div(length);
    normalSin = tensor.narrow(1, 1, 1).div(length);
    Tensor heights = cropMargin(ridges, MARGIN);
    Tensor print = cropMargin(coverage, MARGIN);
    Tensor centres = clamp(addScalar(multiply(heights, 3), -1), 0, 1).mul(print);
    Tensor valleys = clamp(addScalar(multiply(heights, -3), -1), 0, 1).mul(print);
    Tensor zones =
        concatChannels(centres, print.sub(centres).sub(valleys), valleys, addScalar(print.neg(), 1))
            .flatten(2, 3)
            .transpose(1, 2);
    zoneAreas = zones.mean(1).unsqueeze(1);
    zoneWeights = zones.div(addScalar(zones.sum(1).unsqueeze(1), 1));
  }

  /** Returns the difference of tone, contrast and gradients in blocks. */
  static Tensor computeToneLoss(Tensor rendered, Tensor real) {
    Tensor difference = computeBlockStatistics(rendered).sub(computeBlockStatistics(real));
    return difference.abs().mean().add(difference.mean(2, 3).abs().mean());
  }

  /** Returns the difference in the distribution of fine detail, in each zone. */
  Tensor computeDetailLoss(Tensor rendered, Tensor real) {
    Tensor ridgeLevel =
        cropMargin(real, MARGIN).flatten(2, 3).bmm(zoneWeights).narrow(2, 0, 1).unsqueeze(3);
    Tensor renderedResponses = computeFilterResponses(rendered, ridgeLevel).flatten(2, 3);
    Tensor realResponses = computeFilterResponses(real, ridgeLevel).flatten(2, 3);
    Tensor realMoments = computeMoments(realResponses);
    Tensor momentErrors =
        computeMoments(renderedResponses)
            .sub(realMoments)
            .div(addScalar(realMoments.mean(0), RESPONSE_FLOOR));
    Tensor levelErrors = computeLogLevels(renderedResponses).sub(computeLogLevels(realResponses));
    Tensor realPores = measurePores(real);
    Tensor poreErrors =
        measurePores(rendered).sub(realPores).div(addScalar(realPores.mean(), RESPONSE_FLOOR));
    return averageErrors(momentErrors)
        .add(averageErrors(levelErrors))
        .add(multiply(poreErrors.abs().mean().add(poreErrors.mean().abs()), PORE_WEIGHT));
  }

  /** Returns the root mean square height of the bright, round peaks on each patch's ridges. */
  private Tensor measurePores(Tensor images) {
    Tensor smooth = blur(images);
    Tensor along = computeRidgeCurvature(smooth, 2, MARGIN - 1);
    Tensor across =
        computeSecondDifference(smooth, 2, 0, MARGIN - 1)
            .add(computeSecondDifference(smooth, 0, 2, MARGIN - 1))
            .sub(along);
    Tensor peaks = along.maximum(across).neg().relu();
    return stableSqrt(peaks.square().flatten(2, 3).bmm(zoneWeights.narrow(2, 0, 1)));
  }

  /** The error of the batch's mean counts again, since it has the least sampling noise. */
  private Tensor averageErrors(Tensor errors) {
    Tensor weighted = errors.mul(zoneAreas);
    return weighted.abs().sum(2).mean().add(weighted.mean(0).abs().sum(1).mean());
  }

  /** Returns the mean logarithm of each response's magnitude, which rare features hardly change. */
  private Tensor computeLogLevels(Tensor responses) {
    return addScalar(responses.abs(), 0.02).log().bmm(zoneWeights);
  }

  /**
   * Returns moments of the filter responses. The two signs have their own moments, which tells
   * bright pores from dark spots; the higher powers tell a few strong features from even noise.
   */
  private Tensor computeMoments(Tensor responses) {
    Tensor parts = concatChannels(responses.relu(), responses.neg().relu());
    Tensor squares = parts.square();
    return concatChannels(
        stableSqrt(squares.bmm(zoneWeights)),
        addScalar(squares.square().bmm(zoneWeights), 1e-8).sqrt().sqrt());
  }

  /**
   * Returns responses to sensor noise, to pores and edge shape, and to changes of ridge width, then
   * the differences from {@code ridgeLevel}, from a middle grey and from the background.
   */
  private Tensor computeFilterResponses(Tensor images, Tensor ridgeLevel) {
    Tensor xx = computeSecondDifference(images, 1, 0, MARGIN - 1);
    Tensor smooth = blur(images);
    return concatChannels(
        cropMargin(xx, 1),
        computeSecondDifference(images, 0, 1, MARGIN),
        multiply(computeSecondDifference(xx, 0, 1, 1), 0.5),
        computeRidgeCurvature(smooth, 2, MARGIN - 1),
        computeRidgeCurvature(blur(smooth), 4, MARGIN - 2),
        multiply(cropMargin(images, MARGIN).sub(ridgeLevel).neg().relu(), 3),
        addScalar(cropMargin(images, MARGIN), -0.2),
        addScalar(cropMargin(images, MARGIN), -1));
  }

  /** Returns the second difference along the ridges, between pixels {@code step} apart. */
  private Tensor computeRidgeCurvature(Tensor images, int step, int margin) {
    Tensor xx = computeSecondDifference(images, step, 0, margin);
    Tensor yy = computeSecondDifference(images, 0, step, margin);
    Tensor xy =
        computeSecondDifference(images, step / 2, step / 2, margin)
            .sub(computeSecondDifference(images, step / 2, -step / 2, margin));
    return multiply(
        xx.add(yy).sub(xx.sub(yy).mul(normalCos)).sub(multiply(xy.mul(normalSin), 2)), 0.5);
  }

  private static Tensor computeSecondDifference(Tensor images, int dx, int dy, int margin) {
    return cropShifted(images, dx, dy, margin)
        .add(cropShifted(images, -dx, -dy, margin))
        .sub_(cropMargin(images, margin), new Scalar(2));
  }

  /** Applies a 3x3 binomial filter, which consumes a margin of one pixel. */
  private static Tensor blur(Tensor images) {
    Tensor sum = images;
    for (int axis : new int[] {2, 2, 3, 3}) {
      long length = sum.size(axis) - 1;
      sum = sum.narrow(axis, 0, length).add(sum.narrow(axis, 1, length));
    }
    return multiply(sum, 1 / 16.0);
  }

  /**
   * Returns, for each block, the mean, contrast, skew, gradient across and along the ridges, and
   * Laplacian magnitude.
   */
  private static Tensor computeBlockStatistics(Tensor images) {
    Tensor centre = cropMargin(images, 1);
    Tensor west = cropShifted(images, -1, 0, 1);
    Tensor east = cropShifted(images, 1, 0, 1);
    Tensor north = cropShifted(images, 0, -1, 1);
    Tensor south = cropShifted(images, 0, 1, 1);
    Tensor dx = east.sub(west);
    Tensor dy = south.sub(north);
    Tensor laplacian = west.add(east).add_(north).add_(south).sub_(centre, new Scalar(4));
    Tensor squares = centre.square();
    Tensor mean = averageBlocks(centre);
    Tensor variance = averageBlocks(squares).sub(mean.square()).relu();
    Tensor thirdMoment =
        averageBlocks(squares.mul(centre)).sub(mean.mul(multiply(variance, 3).add(mean.square())));
    Tensor xx = averageBlocks(dx.square());
    Tensor yy = averageBlocks(dy.square());
    Tensor anisotropy =
        stableSqrt(xx.sub(yy).square().add(multiply(averageBlocks(dx.mul(dy)).square(), 4)));
    return concatChannels(
        mean,
        stableSqrt(variance),
        multiply(thirdMoment.div(addScalar(variance, 0.02)), 0.5),
        stableSqrt(xx.add(yy)),
        stableSqrt(xx.add(yy).sub(anisotropy).relu()),
        stableSqrt(averageBlocks(laplacian.square())));
  }

  /**
   * Crops {@code margin} pixels from each side, from a window shifted by ({@code dx}, {@code dy}).
   */
  private static Tensor cropShifted(Tensor images, int dx, int dy, int margin) {
    return images
        .narrow(3, margin + dx, images.size(3) - 2L * margin)
        .narrow(2, margin + dy, images.size(2) - 2L * margin);
  }

  private static Tensor averageBlocks(Tensor images) {
    return torch.avg_pool2d(images, BLOCK_SIZE, BLOCK_SIZE);
  }

  private static Tensor stableSqrt(Tensor squares) {
    return addScalar(squares, 1e-5).sqrt();
  }
}
