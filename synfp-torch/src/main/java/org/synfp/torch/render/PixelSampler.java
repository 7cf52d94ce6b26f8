package org.synfp.torch.render;

import static com.google.common.collect.Lists.transform;
import static org.synfp.torch.nn.TensorOps.clamp;
import static org.synfp.torch.nn.TensorOps.multiply;
import static org.synfp.torch.nn.TensorOps.runInScope;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.bytedeco.pytorch.Tensor;
import org.synfp.core.math.NoiseTile;
import org.synfp.core.math.TransientNoise;
import org.synfp.core.math.WhiteNoise;

/**
 * Reads a batch of planes from buffers that consist of rows. Pixel (x, y) of each plane is that of
 * its source at the position which the plane's {@link Axes} give.
 */
final class PixelSampler {
  /** The source's column for each x, and its row for each y. Both are non-decreasing. */
  @SuppressWarnings("ArrayRecordComponent") // Axes are never compared.
  record Axes(int[] columns, int[] rows) {}

  private final Uploader uploader;
  private final List<Axes> axes;
  private final Tensor columns;

  /**
   * Creates a sampler for one plane per element of {@code axes}, which all have the same lengths.
   */
  PixelSampler(Uploader uploader, List<Axes> axes) {
    this.uploader = uploader;
    this.axes = axes;
    long[] indexes =
        axes.stream().flatMapToInt(plane -> IntStream.of(plane.columns())).asLongStream().toArray();
    columns = uploader.uploadIndexes(indexes).view(axes.size(), 1, 1, -1);
  }

  /** Reads all channels of the batch {@code planes}. */
  Tensor readPlanes(Tensor planes) {
    int width = (int) planes.size(3);
    Tensor indexes = computeIndexes(image -> row -> row * width);
    return planes
        .flatten(2, 3)
        .gather(2, indexes.flatten(2, 3).expand(-1, planes.size(1), -1))
        .view(axes.size(), planes.size(1), indexes.size(2), indexes.size(3));
  }

  /** Reads each image's element of {@code readers}, which share one tile. */
  Tensor readTile(List<NoiseTile.Reader> readers) {
    float[] buffer = readers.get(0).getTile().unrollBuffer((int) columns.size(3));
    return uploader
        .uploadFloats(List.of(buffer))
        .take(computeIndexes(image -> readers.get(image)::getRowStart));
  }

  /** As {@link TransientNoise#toField}. */
  Tensor readTransientNoise(List<TransientNoise> noises) {
    return runInScope(
        () -> {
          Tensor signs =
              multiply(
                  readTile(transform(noises, TransientNoise::signs)), TransientNoise.SIGN_GAIN);
          return readTile(transform(noises, TransientNoise::values))
              .mul_(multiply(clamp(signs, -1, 1), TransientNoise.AMPLITUDE));
        });
  }

  /** As {@link WhiteNoise#readRow} for each row in order. */
  Tensor readWhiteNoise(List<WhiteNoise> noises) {
    List<float[]> pools = transform(noises, WhiteNoise::getPool);
    Tensor indexes =
        computeIndexes(
            image -> {
              int poolStart = pools.subList(0, image).stream().mapToInt(pool -> pool.length).sum();
              int[] rowStarts = new int[axes.get(image).rows().length];
              Arrays.setAll(rowStarts, row -> poolStart + noises.get(image).sampleRowStart());
              return row -> rowStarts[row];
            });
    return uploader.uploadFloats(pools).take(indexes);
  }

  /** Returns each pixel's index, given for each image the index at which each source row starts. */
  private Tensor computeIndexes(IntFunction<IntUnaryOperator> rowStartsByImage) {
    long[] rowStarts =
        IntStream.range(0, axes.size())
            .flatMap(
                image -> IntStream.of(axes.get(image).rows()).map(rowStartsByImage.apply(image)))
            .asLongStream()
            .toArray();
    return uploader.uploadIndexes(rowStarts).view(axes.size(), 1, -1, 1).add(columns);
  }
}
