package org.synfp.torch.pix2pix;

import com.google.common.collect.Lists;
import java.util.List;
import java.util.function.Function;
import org.synfp.api.Encoder;
import org.synfp.api.GreyImage;
import org.synfp.encoding.support.OrderedExecutor;
import org.synfp.torch.pix2pix.EpochSampler.TrainingSample;

/** Augments and encodes the samples of each training step. Not thread-safe. */
final class BatchLoader {
  /** The minutiae maps of one step, and the prints that the generator should render from them. */
  record ImageBatch(int epoch, List<GreyImage> maps, List<GreyImage> prints) {}

  private final EpochSampler sampler;
  private final Encoder encoder;
  private final int batchSize;
  private final int threadCount;
  private int cachedEpoch;
  private List<List<TrainingSample>> cachedBatches = List.of();

  BatchLoader(EpochSampler sampler, Encoder encoder, int batchSize, int threadCount) {
    this.sampler = sampler;
    this.encoder = encoder;
    this.batchSize = batchSize;
    this.threadCount = threadCount;
  }

  long getStepsPerEpoch() {
    return (sampler.getSamplesPerEpoch() - 1L) / batchSize + 1;
  }

  /** Returns the batch of step {@code stepIndex}, which is counted from 0 over all epochs. */
  ImageBatch loadBatch(long stepIndex) {
    int epoch = (int) (stepIndex / getStepsPerEpoch()) + 1;
    if (epoch != cachedEpoch) {
      cachedBatches = Lists.partition(sampler.sampleEpoch(epoch), batchSize);
      cachedEpoch = epoch;
    }
    List<TrainingSample> samples = cachedBatches.get((int) (stepIndex % getStepsPerEpoch()));
    return new ImageBatch(
        epoch,
        mapSamples(
            samples,
            sample -> encoder.encode(sample.augmentation().apply(sample.pair().template()))),
        mapSamples(samples, sample -> sample.augmentation().apply(sample.pair().image())));
  }

  private List<GreyImage> mapSamples(
      List<TrainingSample> samples, Function<TrainingSample, GreyImage> imageFunction) {
    return OrderedExecutor.map(samples, threadCount, imageFunction);
  }
}
