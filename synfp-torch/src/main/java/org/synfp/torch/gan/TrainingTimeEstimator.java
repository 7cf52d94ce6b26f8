package org.synfp.torch.gan;

import java.time.Duration;
import java.util.List;
import org.synfp.api.GreyImage;
import org.synfp.torch.nn.TorchRuntime;

/** Estimates the training time by timing a few steps at each resolution on temporary networks. */
record TrainingTimeEstimator(
    GanTrainer trainer,
    TrainingSchedule schedule,
    AugmentedPatchSampler patchSampler,
    TorchRuntime runtime,
    int threadCount) {
  /**
   * A step that takes longer than this is compute-bound, so its duration is proportional to its
   * batch size.
   */
  private static final double TIME_BUDGET_SECONDS = 2;

  Duration estimateDuration(long startImageCount, long endImageCount) {
    double seconds = 0;
    long end;
    for (long start = startImageCount; start < endImageCount; start = end) {
      GrowthStage stage = schedule.getStage(start);
      end =
          stage.resolution() == schedule.shape().getMaxResolution()
              ? endImageCount
              : Math.min(endImageCount, findResolutionEnd(start));
      seconds += (end - start) * measureSecondsPerImage(schedule.getBatchSize(stage), stage);
    }
    return Duration.ofSeconds((long) Math.ceil(seconds));
  }

  /** A resolution lasts from the start of its fade-in to the end of the following phase. */
  private long findResolutionEnd(long imagesSeen) {
    long phaseIndex = imagesSeen / schedule.phaseLength();
    return (phaseIndex + 1 + phaseIndex % 2) * schedule.phaseLength();
  }

  private double measureSecondsPerImage(int batchSize, GrowthStage stage) {
    int trialBatchSize = 0;
    while (trialBatchSize < batchSize) {
      trialBatchSize = Math.min(batchSize, Math.max(2, 4 * trialBatchSize));
      double seconds = measureStepSeconds(patchSampler.sampleBatch(0, trialBatchSize), stage, 1);
      if (seconds > TIME_BUDGET_SECONDS) {
        return seconds / trialBatchSize;
      }
    }
    // The steps above were mostly warm-up. These are numbered from 1, so that lazy penalties occur
    // as often as in training.
    double totalSeconds = 0;
    int stepCount = 0;
    while (stepCount < GanLosses.R1_INTERVAL && totalSeconds < TIME_BUDGET_SECONDS) {
      totalSeconds +=
          measureStepSeconds(patchSampler.sampleBatch(0, batchSize), stage, ++stepCount);
    }
    return totalSeconds / stepCount / batchSize;
  }

  private double measureStepSeconds(List<GreyImage> batch, GrowthStage stage, long stepIndex) {
    long startNanos = System.nanoTime();
    runtime.runTrainingStep(threadCount, () -> trainer.trainOnBatch(batch, stage, stepIndex));
    return (System.nanoTime() - startNanos) / 1e9;
  }
}
