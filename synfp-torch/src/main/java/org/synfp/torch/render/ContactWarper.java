package org.synfp.torch.render;

import static com.google.common.collect.Lists.transform;
import static org.synfp.core.synthesis.Pore.MAX_RADIUS;
import static org.synfp.torch.nn.TensorOps.addScalar;
import static org.synfp.torch.nn.TensorOps.clamp;
import static org.synfp.torch.nn.TensorOps.multiply;

import com.google.common.primitives.Floats;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.bytedeco.pytorch.Scalar;
import org.bytedeco.pytorch.Tensor;
import org.bytedeco.pytorch.global.torch;
import org.bytedeco.pytorch.global.torch.ScalarType;
import org.synfp.core.contact.ContactSource;
import org.synfp.core.contact.ContactSource.HeightChange;
import org.synfp.core.contact.Smear;
import org.synfp.core.math.FloatGrid;
import org.synfp.torch.nn.TensorOps;

/**
 * Computes the fields of a batch of contacts from their {@link ContactSource}s on the device. The
 * classes of {@code core.contact} compute the same fields row by row.
 */
record ContactWarper(Uploader uploader, List<ContactSource> sources, int width, int height) {
  /**
   * Multiples of the inverse of this add exactly, so the order of a GPU's additions is irrelevant.
   */
  private static final double PORE_LEVEL_COUNT = 1 << 16;

  ContactPlanes computePlanes() {
    Tensor smoothFields =
        interpolateNodes(
            source ->
                List.of(
                    source.skinX(),
                    source.skinY(),
                    source.contamination(),
                    source.smearWeights(),
                    source.moisture(),
                    source.pressure(),
                    source.edgeRamp()));
    Tensor positions = smoothFields.narrow(1, 0, 2);
    Tensor contamination = smoothFields.narrow(1, 2, 1);
    Tensor smearWeights = smoothFields.narrow(1, 3, 1);
    Tensor moisture = smoothFields.narrow(1, 4, 1);
    Tensor pressure = smoothFields.narrow(1, 5, 1).mul(clamp(smoothFields.narrow(1, 6, 1), 0, 1));

    SurfaceSampler surfaces =
        new SurfaceSampler(uploader, transform(sources, ContactSource::surface));
    Tensor skin = surfaces.sampleSurface(positions);
    PixelSampler.Axes frame =
        new PixelSampler.Axes(
            IntStream.range(0, width).toArray(), IntStream.range(0, height).toArray());
    PixelSampler noise = new PixelSampler(uploader, Collections.nCopies(sources.size(), frame));

    Tensor particles = noise.readTile(transform(sources, ContactSource::particles));
    Tensor heights =
        clamp(skin.narrow(1, 0, 1).addcmul(contamination, particles.abs().mul_(particles)), -1, 1);
    if (sources.stream().anyMatch(ContactWarper::hasSmear)) {
      applySmear(heights, smearWeights, surfaces, positions);
    }
    applyJunctionChanges(heights);
    return new ContactPlanes(
        heights, mixRelief(skin.narrow(1, 1, 1), noise), rasterizePores(), moisture, pressure);
  }

  private Tensor interpolateNodes(Function<ContactSource, List<FloatGrid>> channels) {
    Tensor nodes = uploader.uploadGrids(sources.stream().map(channels).toList());
    long[] size = {
      (nodes.size(2) - 1) * ContactSource.NODE_STEP + 1,
      (nodes.size(3) - 1) * ContactSource.NODE_STEP + 1
    };
    return torch.upsample_bilinear2d(nodes, size, true).narrow(2, 0, height).narrow(3, 0, width);
  }

  private static boolean hasSmear(ContactSource source) {
    return Floats.max(source.smearWeights().values) > 0;
  }

  /** Modifies {@code heights}, and leaves them exactly as they are where {@code weights} are 0. */
  private void applySmear(
      Tensor heights, Tensor weights, SurfaceSampler surfaces, Tensor positions) {
    Tensor travel =
        uploader.uploadParameters(
            transform(
                sources,
                source ->
                    new float[] {
                      (float) source.smearTravel().x(), (float) source.smearTravel().y()
                    }));
    Tensor halfway = surfaces.sampleSurface(positions.add(multiply(travel, 0.5))).narrow(1, 0, 1);
    Tensor end = surfaces.sampleSurface(positions.add(travel)).narrow(1, 0, 1);
    Tensor mean = heights.add(halfway).add_(end).div_(new Scalar(3));
    Tensor peak = heights.maximum(halfway).maximum(end);
    heights.lerp_(mean.lerp_(peak, new Scalar(Smear.PEAK_SHARE)), weights);
  }

  private void applyJunctionChanges(Tensor heights) {
    LongStream.Builder pixelIndexes = LongStream.builder();
    List<float[]> coefficients = new ArrayList<>();
    for (int image = 0; image < sources.size(); image++) {
      for (HeightChange change : sources.get(image).junctionChanges()) {
        pixelIndexes.add((long) image * width * height + change.pixelIndex());
        coefficients.add(new float[] {change.offset(), change.gain()});
      }
    }
    Tensor indexes = uploader.uploadIndexes(pixelIndexes.build().toArray());
    Tensor changes =
        uploader
            .uploadFloats(List.of(Floats.concat(coefficients.toArray(float[][]::new))))
            .view(coefficients.size(), 2);
    heights.put_(
        indexes, changes.select(1, 0).addcmul(changes.select(1, 1), heights.take(indexes)));
  }

  private Tensor mixRelief(Tensor texture, PixelSampler noise) {
    Tensor weights =
        uploader.uploadParameters(
            transform(sources, source -> new float[] {source.skinWeight(), source.filmWeight()}));
    Tensor film = noise.readTransientNoise(transform(sources, ContactSource::film));
    return film.mul_(weights.narrow(1, 1, 1)).addcmul_(texture, weights.narrow(1, 0, 1));
  }

  /** Adds the square of pixels around each pore to planes with a margin, which is then cropped. */
  private Tensor rasterizePores() {
    long stride = width + 2L * MAX_RADIUS;
    long rowCount = height + 2L * MAX_RADIUS;
    List<float[]> packedPores = sources.stream().map(source -> source.pores().packPores()).toList();
    long[] origins =
        IntStream.range(0, sources.size())
            .boxed()
            .flatMapToLong(
                image ->
                    LongStream.range(0, packedPores.get(image).length / 4)
                        .map(pore -> (image * rowCount + MAX_RADIUS) * stride + MAX_RADIUS))
            .toArray();
    Tensor pores = uploader.uploadFloats(packedPores).view(origins.length, 4, 1, 1);
    Tensor x = pores.select(1, 0);
    Tensor y = pores.select(1, 1);
    Tensor inverseRadius = pores.select(1, 2);
    Tensor depth = pores.select(1, 3);
    Tensor offsets =
        torch.arange(new Scalar(1 - MAX_RADIUS), new Scalar(1 + MAX_RADIUS), pores.options());
    Tensor columns = x.floor().add(offsets.view(1, 1, -1));
    Tensor rows = y.floor().add(offsets.view(1, -1, 1));
    Tensor squaredDistances =
        columns.sub(x).mul_(inverseRadius).square_().add(rows.sub(y).mul_(inverseRadius).square_());
    Tensor levels =
        addScalar(squaredDistances.neg_(), 1)
            .relu_()
            .square_()
            .mul_(multiply(depth, PORE_LEVEL_COUNT))
            .round_();
    Tensor indexes =
        columns
            .add(multiply(rows, (double) stride))
            .to(ScalarType.Long)
            .add_(uploader.uploadIndexes(origins).view(origins.length, 1, 1));
    Tensor planes = pores.new_zeros(sources.size(), 1, rowCount, stride);
    planes.put_(indexes, levels.div_(new Scalar(PORE_LEVEL_COUNT)), true);
    return TensorOps.cropMargin(planes, MAX_RADIUS);
  }
}
