package org.synfp.torch.render;

import static com.google.common.collect.Lists.transform;
import static org.synfp.torch.nn.TensorOps.runInScope;

import com.google.common.collect.Lists;
import com.google.common.collect.Multimaps;
import com.google.common.primitives.Ints;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.stream.IntStream;
import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.pytorch.Tensor;
import org.synfp.core.appearance.PixelPipeline;
import org.synfp.core.appearance.TextureModel;
import org.synfp.core.contact.ContactSource;
import org.synfp.core.neural.TextureNetwork;
import org.synfp.torch.nn.ParameterStore;
import org.synfp.torch.nn.TorchRuntime;

/**
 * Renders whole batches in libtorch, in float32. Each calling thread submits its own batch, and the
 * only synchronisation with the device is the download of that batch's bytes.
 */
final class BatchPipeline implements PixelPipeline {
  private static final int MAX_BATCH_SIZE = 64;

  /** Allows 64 frames of 300x420 pixels, or 41 of 400x500. */
  private static final int MAX_BATCH_PIXEL_COUNT = 1 << 23;

  /**
   * Bounds the memory on the device, for all pipelines and any number of threads. One batch can be
   * submitted while another runs.
   */
  private static final Semaphore PIXEL_PERMITS = new Semaphore(2 * MAX_BATCH_PIXEL_COUNT, true);

  private record Job(int index, Input input, Optional<ContactSource> source) {
    BatchKey getBatchKey() {
      return new BatchKey(input.contact().width(), input.contact().height(), source.isPresent());
    }
  }

  /** Only jobs with equal keys can share a batch. */
  private record BatchKey(int width, int height, boolean hasSource) {
    int countPixels() {
      return width * height;
    }
  }

  private final TextureModel model;
  private final TextureNetwork network;
  private final TorchRuntime runtime;
  private final ParameterStore weights;

  BatchPipeline(TextureModel model, TextureNetwork network, TorchRuntime runtime) {
    this.model = model;
    this.network = network;
    this.runtime = runtime;
    weights = ParameterStore.forTraining(model.getWeights(), runtime);
  }

  @Override
  public int getBatchSize() {
    return MAX_BATCH_SIZE;
  }

  @Override
  public List<byte[]> renderPixels(List<Input> inputs) {
    List<Job> jobs =
        IntStream.range(0, inputs.size())
            .mapToObj(
                i -> new Job(i, inputs.get(i), ContactSource.findSource(inputs.get(i).contact())))
            .toList();
    byte[][] frames = new byte[jobs.size()][];
    Multimaps.asMap(Multimaps.index(jobs, Job::getBatchKey))
        .forEach(
            (key, group) -> {
              int batchSize =
                  Ints.constrainToRange(
                      MAX_BATCH_PIXEL_COUNT / key.countPixels(), 1, MAX_BATCH_SIZE);
              Lists.partition(group, batchSize).forEach(batch -> submitBatch(key, batch, frames));
            });
    return List.of(frames);
  }

  /** Stores the pixels of each job of {@code batch} at its index in {@code frames}. */
  private void submitBatch(BatchKey key, List<Job> batch, byte[][] frames) {
    int permitCount = Math.min(MAX_BATCH_PIXEL_COUNT, batch.size() * key.countPixels());
    PIXEL_PERMITS.acquireUninterruptibly(permitCount);
    try {
      runtime.runInference(
          () -> {
            BytePointer greys = runtime.copyToCpu(renderBatch(key, batch)).data_ptr_byte();
            for (Job job : batch) {
              frames[job.index()] = new byte[key.countPixels()];
              greys.get(frames[job.index()]).position(greys.position() + key.countPixels());
            }
            return frames;
          });
    } finally {
      PIXEL_PERMITS.release(permitCount);
    }
  }

  private Tensor renderBatch(BatchKey key, List<Job> batch) {
    Uploader uploader = new Uploader(runtime);
    BatchRenderer renderer = new BatchRenderer(uploader, transform(batch, Job::input));
    Tensor contacts = runInScope(() -> computeContactPlanes(uploader, key, batch));
    Tensor ink = runInScope(() -> renderer.renderInk(network, weights, contacts));
    return renderer.compositeInk(model, ink, ContactPlanes.splitChannels(contacts).pressure());
  }

  /** A contact without a source, such as a resampled one, is read on the host. */
  private static Tensor computeContactPlanes(Uploader uploader, BatchKey key, List<Job> batch) {
    if (!key.hasSource()) {
      return uploader.uploadGrids(
          batch.stream().map(job -> ContactPlanes.readFields(job.input().contact())).toList());
    }
    List<ContactSource> sources = batch.stream().map(job -> job.source().orElseThrow()).toList();
    return new ContactWarper(uploader, sources, key.width(), key.height())
        .computePlanes()
        .stackChannels();
  }
}
