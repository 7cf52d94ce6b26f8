package org.synfp.torch.render;

import static com.google.common.collect.Lists.transform;
import static org.synfp.torch.nn.TensorOps.addScalar;
import static org.synfp.torch.nn.TensorOps.multiply;
import static org.synfp.torch.nn.TensorOps.runInScope;

import com.google.common.collect.ImmutableSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.bytedeco.pytorch.Scalar;
import org.bytedeco.pytorch.Tensor;
import org.bytedeco.pytorch.global.torch.ScalarType;
import org.synfp.core.synthesis.SkinSurface;

/** Samples the master print of each image of a batch, as {@link SkinSurface.BatchSampler} does. */
final class SurfaceSampler {
  /** Positions are rounded down to this fraction of a pixel. */
  private static final double SUBPIXEL_COUNT = 256;

  /** The heights and the texture are interleaved. */
  private static final int CHANNEL_COUNT = 2;

  private final Tensor levels;
  private final Tensor channelStarts;
  private final Tensor sizes;

  /** Uploads each distinct element of {@code surfaces} once. */
  SurfaceSampler(Uploader uploader, List<SkinSurface> surfaces) {
    Map<SkinSurface, Long> starts = new LinkedHashMap<>();
    long length = 0;
    for (SkinSurface surface : ImmutableSet.copyOf(surfaces)) {
      starts.put(surface, length);
      length += surface.getLevels().length;
    }
    levels = uploader.uploadBytes(starts.keySet().stream().map(SkinSurface::getLevels).toList());
    long[] indexes =
        surfaces.stream()
            .map(starts::get)
            .flatMapToLong(start -> LongStream.range(start, start + CHANNEL_COUNT))
            .toArray();
    channelStarts = uploader.uploadIndexes(indexes).view(-1, CHANNEL_COUNT, 1, 1);
    sizes =
        uploader.uploadParameters(
            transform(surfaces, surface -> new float[] {surface.getWidth(), surface.getHeight()}));
  }

  /**
   * Returns the heights and the texture at {@code positions}, whose channels are x and y. Outside
   * the master print, both are -1.
   */
  Tensor sampleSurface(Tensor positions) {
    return runInScope(
        () -> {
          Tensor rounded =
              multiply(positions, SUBPIXEL_COUNT).floor_().div_(new Scalar(SUBPIXEL_COUNT));
          Tensor corners = rounded.floor();
          Tensor fractions = rounded.sub_(corners);
          Tensor isOutside =
              corners.lt(new Scalar(0)).logical_or_(corners.ge(addScalar(sizes, -1))).any(1, true);
          Tensor widths = sizes.narrow(1, 0, 1);
          Tensor pixelIndexes =
              corners
                  .narrow(1, 0, 1)
                  .addcmul(corners.narrow(1, 1, 1), widths)
                  .masked_fill_(isOutside, new Scalar(0));
          Tensor upper = addPixelOffsets(channelStarts, pixelIndexes);
          Tensor lower = addPixelOffsets(upper, widths);
          return interpolateRow(upper, fractions)
              .lerp_(interpolateRow(lower, fractions), fractions.narrow(1, 1, 1))
              .sub_(new Scalar(SkinSurface.LOWEST_LEVEL))
              .masked_fill_(isOutside, new Scalar(0))
              .div_(new Scalar(SkinSurface.LEVEL_SCALE))
              .sub_(new Scalar(1));
        });
  }

  private static Tensor addPixelOffsets(Tensor indexes, Tensor pixelCounts) {
    return indexes.add(pixelCounts.to(ScalarType.Long), new Scalar(CHANNEL_COUNT));
  }

  private Tensor interpolateRow(Tensor indexes, Tensor fractions) {
    Tensor nextLevels = levels.narrow(0, CHANNEL_COUNT, levels.size(0) - CHANNEL_COUNT);
    return levels
        .take(indexes)
        .to(ScalarType.Float)
        .lerp_(nextLevels.take(indexes).to(ScalarType.Float), fractions.narrow(1, 0, 1));
  }
}
