package org.synfp.core.dataset;

import com.google.common.collect.Lists;
import com.google.common.collect.Multimaps;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import org.synfp.core.Population;
import org.synfp.core.SlapPosition;
import org.synfp.core.Subject;
import org.synfp.core.dataset.ImpressionFileStore.EncodedImpression;
import org.synfp.core.dataset.index.CaptureRequest;
import org.synfp.core.dataset.index.ManifestJournal;
import org.synfp.core.dataset.index.ManifestRow;
import org.synfp.core.dataset.index.ResumeRowReader;
import org.synfp.core.dataset.index.Slot;
import org.synfp.core.dataset.index.SlotGrid;
import org.synfp.encoding.ProgressListener;
import org.synfp.encoding.support.DatasetPaths;
import org.synfp.encoding.support.OrderedExecutor;

/**
 * One pass over the slots of a shard that reuses or produces the files of each.
 *
 * <p>Slots that show the same skin are a group with one {@link Subject}, so that each finger is
 * synthesised once: the impressions of one finger, or those of a slap and its fingers. Groups run
 * concurrently, and a group's fingers are released when it is complete.
 */
final class GenerationPass {
  /** A group with more slots is split across threads, but still synthesised only once. */
  private static final int MAX_IMAGES_PER_TASK = 16;

  /** Produces the files of missing or corrupt images. Thread-safe. */
  interface ImpressionProducer {
    void produceFiles(List<Job> jobs, OrderedExecutor.Sink<EncodedImpression> sink)
        throws IOException;

    /** Returns the number of jobs that it should receive at once. */
    default int getBatchSize() {
      return 1;
    }
  }

  /**
   * One slot to reuse or produce.
   *
   * @param groupSubject shared by the jobs of a group, and set by the first that is rendered
   */
  record Job(Slot slot, List<ManifestRow> candidateRows, AtomicReference<Subject> groupSubject) {}

  /**
   * The result of one task.
   *
   * @param slotCount the number of slots, including absent ones, which have no row
   * @param hasGaps whether a later task has slots that precede some of this task's
   */
  private record TaskResult(List<ManifestRow> rows, int slotCount, boolean hasGaps) {}

  private final ShardMetadata metadata;
  private final DatasetLayout layout;
  private final SlotGrid grid;
  private final ImpressionFileStore store;
  private final EnrolmentRecordStore recordStore;
  private final ImpressionProducer producer;
  private final int threadCount;
  private final ProgressListener progress;
  private final List<ManifestRow> bufferedRows = new ArrayList<>();
  private long completedCount;
  private int nextRecordSubject;

  GenerationPass(
      ShardMetadata metadata,
      ImpressionProducer producer,
      int threadCount,
      ProgressListener progress) {
    this.metadata = metadata;
    this.producer = producer;
    this.progress = progress;
    layout = metadata.createLayout();
    grid = layout.getGrid();
    store = new ImpressionFileStore(layout, metadata.recipeFile());
    recordStore = new EnrolmentRecordStore(layout, metadata.recipeFile());
    nextRecordSubject = grid.getSlot(metadata.getStartIndex()).subject();
    this.threadCount = grid.limitThreadCount(threadCount);
  }

  /** Returns a producer that renders the prints of {@code population}. */
  static ImpressionProducer createRenderer(Population population, ShardMetadata metadata) {
    ImpressionFileStore store =
        new ImpressionFileStore(metadata.createLayout(), metadata.recipeFile());
    int batchSize = metadata.recipeFile().output().hasImages() ? population.batchSize() : 1;
    return new ImpressionProducer() {
      @Override
      public void produceFiles(List<Job> jobs, OrderedExecutor.Sink<EncodedImpression> sink)
          throws IOException {
        List<CaptureRequest> requests = jobs.stream().map(this::createRequest).toList();
        for (CaptureRequest request :
            batchSize > 1 ? CaptureRequest.renderAll(requests) : requests) {
          OrderedExecutor.throwIfInterrupted();
          sink.accept(store.renderFiles(request));
        }
      }

      @Override
      public int getBatchSize() {
        return batchSize;
      }

      private CaptureRequest createRequest(Job job) {
        job.groupSubject().compareAndSet(null, population.subject(job.slot().subject()));
        return new CaptureRequest(job.slot(), Objects.requireNonNull(job.groupSubject().get()));
      }
    };
  }

  /**
   * Reuses the files that match rows of {@code previousShards}, produces the others, and passes
   * every row to {@code sink} in order.
   */
  void run(List<ShardMetadata> previousShards, OrderedExecutor.Sink<List<ManifestRow>> sink)
      throws IOException {
    List<Path> sourceRoots =
        previousShards.stream()
            .map(ShardMetadata::root)
            .filter(root -> !root.equals(metadata.root()))
            .toList();
    try (ResumeRowReader resumeReader =
            new ResumeRowReader(
                layout.getManifestFormat(),
                Lists.transform(previousShards, ShardMetadata::getRowSource));
        OrderedExecutor<TaskResult> executor =
            new OrderedExecutor<>(threadCount, result -> emitRows(result, sink))) {
      int slotStep =
          Math.max(1, producer.getBatchSize() / grid.getBatchSize()) * grid.getBatchSize();
      for (long index = metadata.getStartIndex();
          index < metadata.getEndIndex();
          index += slotStep) {
        long endIndex = Math.min(index + slotStep, metadata.getEndIndex());
        submitJobs(prepareJobs(index, endIndex, resumeReader), executor);
        submitRecords(sourceRoots, executor);
      }
      executor.awaitCompletion();
      submitRecords(sourceRoots, executor);
      executor.awaitCompletion();
    }
  }

  /** As {@link #run}, and writes the shard's tables and manifest. */
  void finishShard(List<ShardMetadata> previousShards) throws IOException {
    metadata.initializeMetadata();
    try (ManifestJournal journal =
        new ManifestJournal(layout.getManifestFormat(), metadata.metadataDirectory())) {
      run(previousShards, journal::appendRows);
      metadata.writeTables();
      journal.commit();
    }
  }

  /**
   * Submits one task if {@code allJobs} fit in the producer's batch, or else one for each group.
   */
  private void submitJobs(List<Job> allJobs, OrderedExecutor<TaskResult> executor)
      throws IOException {
    int batchSize = producer.getBatchSize();
    Collection<List<Job>> groups =
        allJobs.size() <= batchSize
            ? List.of(allJobs)
            : Multimaps.asMap(Multimaps.index(allJobs, Job::groupSubject)).values();
    int remainingCount = allJobs.size();
    for (List<Job> group : groups) {
      for (List<Job> jobs : Lists.partition(group, Math.max(MAX_IMAGES_PER_TASK, batchSize))) {
        remainingCount -= jobs.size();
        boolean hasGaps = grid.hasSlaps() && remainingCount > 0;
        executor.submit(() -> new TaskResult(runJobs(jobs), jobs.size(), hasGaps));
      }
    }
  }

  /** Submits the records of each further subject whose images are complete. */
  private void submitRecords(List<Path> sourceRoots, OrderedExecutor<TaskResult> executor)
      throws IOException {
    int endSubject = grid.getSlot(metadata.getStartIndex() + completedCount).subject();
    for (; nextRecordSubject < endSubject; nextRecordSubject++) {
      for (int i = 0; i < recordStore.getEnrolmentCount(); i++) {
        int subject = nextRecordSubject;
        int number = i + 1;
        executor.submit(
            () -> {
              recordStore.writeRecords(subject, number, sourceRoots);
              return new TaskResult(List.of(), 0, true);
            });
      }
    }
  }

  /** Returns the subject, and the position of the slap that shows the finger or else its own. */
  private List<Integer> getGroupKey(Slot slot) {
    return List.of(
        slot.subject(),
        grid.hasSlaps() && !slot.isSlap()
            ? SlapPosition.of(slot.getFingerPosition()).code()
            : slot.position());
  }

  private List<Job> prepareJobs(long startIndex, long endIndex, ResumeRowReader resumeReader)
      throws IOException {
    List<Job> jobs = new ArrayList<>();
    Map<List<Integer>, AtomicReference<Subject>> subjectsByGroup = new HashMap<>();
    for (long index = startIndex; index < endIndex; index++) {
      Slot slot = grid.getSlot(index);
      if (index == metadata.getStartIndex() || grid.isFirstInDirectory(slot)) {
        store.createDirectories(slot);
        // In a directory shared with another shard, a temporary file may belong to an active run.
        if (!isInSameDirectory(slot, metadata.getStartIndex() - 1)
            && !isInSameDirectory(slot, metadata.getEndIndex())) {
          store.deleteTemporaryFiles(slot);
        }
      }
      jobs.add(
          new Job(
              slot,
              resumeReader.readRows(slot),
              subjectsByGroup.computeIfAbsent(getGroupKey(slot), key -> new AtomicReference<>())));
    }
    return jobs;
  }

  private boolean isInSameDirectory(Slot slot, long otherIndex) {
    return otherIndex >= 0
        && otherIndex < grid.getSlotCount()
        && layout
            .getDirectory(DatasetPaths.IMAGES_DIRECTORY, slot)
            .equals(layout.getDirectory(DatasetPaths.IMAGES_DIRECTORY, grid.getSlot(otherIndex)));
  }

  /** Returns the rows of {@code jobs} in any order. */
  private List<ManifestRow> runJobs(List<Job> jobs) throws IOException {
    List<ManifestRow> rows = new ArrayList<>();
    List<Job> unfinishedJobs = new ArrayList<>();
    for (Job job : jobs) {
      OrderedExecutor.throwIfInterrupted();
      if (grid.isPresent(job.slot())) {
        findValidRow(job).ifPresentOrElse(rows::add, () -> unfinishedJobs.add(job));
      }
    }
    producer.produceFiles(unfinishedJobs, encoded -> rows.add(store.writeFiles(encoded)));
    return rows;
  }

  private Optional<ManifestRow> findValidRow(Job job) throws IOException {
    for (ManifestRow candidateRow : job.candidateRows()) {
      if (store.findError(candidateRow).isEmpty()) {
        return Optional.of(candidateRow);
      }
    }
    return Optional.empty();
  }

  private void emitRows(TaskResult result, OrderedExecutor.Sink<List<ManifestRow>> sink)
      throws IOException {
    bufferedRows.addAll(result.rows());
    if (!result.hasGaps()) {
      bufferedRows.sort(Comparator.comparingLong(row -> row.slot().index()));
      sink.accept(List.copyOf(bufferedRows));
      bufferedRows.clear();
    }
    completedCount += result.slotCount();
    progress.report(
        "generating", completedCount, metadata.getEndIndex() - metadata.getStartIndex(), "");
  }
}
