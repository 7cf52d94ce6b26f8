package org.synfp.core.dataset.tar;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.LongConsumer;
import java.util.stream.Stream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.synfp.core.Subject;
import org.synfp.core.dataset.index.CaptureRequest;
import org.synfp.core.dataset.index.Slot;
import org.synfp.core.dataset.index.SlotGrid;
import org.synfp.core.dataset.tar.SampleEncoder.Member;
import org.synfp.encoding.support.OrderedExecutor;

/**
 * Renders samples concurrently, and writes them in order as one tar archive.
 *
 * <p>A task has consecutive impressions of one position, so that threads rarely wait for the same
 * finger's synthesis; on a device, it is one batch of any fingers. Its encoded samples stay in
 * memory until they are written, which bounds both its size and the number of pending tasks.
 */
public final class SampleTarWriter {
  private static final int MAX_SAMPLES_PER_TASK = 16;
  private static final int PENDING_TASKS_PER_THREAD = 2;

  /** The pending samples take at most the heap size divided by this. */
  private static final int HEAP_DIVISOR = 4;

  /** An upper bound for the encoded members of a sample with all labels and a photo. */
  private static final int MAX_BYTES_PER_PIXEL = 20;

  private static final int BUFFER_BYTES = 1 << 16;

  private final SlotGrid grid;
  private final SampleEncoder encoder;
  private final int threadCount;
  private final int samplesPerTask;
  private final boolean isBatched;

  /** Creates a writer. {@code batchSize} is that of the subjects' population. */
  public SampleTarWriter(SampleEncoder encoder, int requestedThreadCount, int batchSize) {
    isBatched = batchSize > 1;
    this.encoder = encoder;
    grid = encoder.getGrid();
    threadCount = grid.limitThreadCount(requestedThreadCount);
    long maxPixelCount =
        grid.getRecipe().profiles().stream()
            .mapToLong(profile -> (long) profile.imageWidth() * profile.imageHeight())
            .max()
            .orElseThrow();
    long bytesPerTask =
        Runtime.getRuntime().maxMemory() / HEAP_DIVISOR / PENDING_TASKS_PER_THREAD / threadCount;
    samplesPerTask =
        (int)
            Math.max(
                1,
                Math.min(
                    isBatched ? batchSize : MAX_SAMPLES_PER_TASK,
                    bytesPerTask / MAX_BYTES_PER_PIXEL / maxPixelCount));
  }

  /**
   * Writes the first {@code maxSampleCount} samples of {@code subjects} and the end-of-archive
   * marker, and leaves {@code out} open. Returns the number of samples.
   *
   * @param progress receives the index of the last slot of each written task
   */
  public long writeArchive(
      Stream<Subject> subjects, long maxSampleCount, OutputStream out, LongConsumer progress)
      throws IOException {
    OutputStream buffer = new BufferedOutputStream(out, BUFFER_BYTES);
    TarArchiveOutputStream archive = new TarArchiveOutputStream(buffer, US_ASCII.name());
    long sampleCount = 0;
    try (OrderedExecutor<TaskResult> executor =
        new OrderedExecutor<>(
            threadCount,
            PENDING_TASKS_PER_THREAD,
            result -> {
              writeMembers(result.members(), archive);
              buffer.flush();
              progress.accept(result.lastSlotIndex());
            })) {
      List<CaptureRequest> task = new ArrayList<>();
      for (Iterator<Subject> iterator = subjects.iterator();
          sampleCount < maxSampleCount && iterator.hasNext(); ) {
        OrderedExecutor.throwIfInterrupted();
        Subject subject = iterator.next();
        for (Slot slot : listSlots(subject, maxSampleCount - sampleCount)) {
          if (!canAppend(task, slot)) {
            submitTask(task, executor);
          }
          task.add(new CaptureRequest(slot, subject));
          sampleCount++;
        }
      }
      submitTask(task, executor);
      executor.awaitCompletion();
    }
    archive.finish();
    buffer.flush();
    return sampleCount;
  }

  private record TaskResult(List<Member> members, long lastSlotIndex) {}

  private List<Slot> listSlots(Subject subject, long maxCount) {
    return grid.streamPresentSlots(
            grid.getFirstSlot(subject.number()).index(),
            grid.getFirstSlot(subject.number() + 1).index())
        .limit(maxCount)
        .toList();
  }

  private boolean canAppend(List<CaptureRequest> task, Slot slot) {
    Slot firstSlot = task.isEmpty() ? slot : task.get(0).slot();
    boolean isSameFinger =
        firstSlot.subject() == slot.subject() && firstSlot.position() == slot.position();
    return task.size() < samplesPerTask && (isBatched || isSameFinger);
  }

  /** Submits the requests in {@code task}, if there are any, and clears it. */
  private void submitTask(List<CaptureRequest> task, OrderedExecutor<TaskResult> executor)
      throws IOException {
    List<CaptureRequest> requests = List.copyOf(task);
    task.clear();
    if (!requests.isEmpty()) {
      executor.submit(() -> encodeSamples(requests));
    }
  }

  private TaskResult encodeSamples(List<CaptureRequest> requests) throws IOException {
    List<Member> members = new ArrayList<>();
    for (CaptureRequest request : isBatched ? CaptureRequest.renderAll(requests) : requests) {
      OrderedExecutor.throwIfInterrupted();
      members.addAll(encoder.encodeSample(request));
    }
    return new TaskResult(members, requests.get(requests.size() - 1).slot().index());
  }

  private static void writeMembers(List<Member> members, TarArchiveOutputStream archive)
      throws IOException {
    for (Member member : members) {
      TarArchiveEntry entry = new TarArchiveEntry(member.name());
      entry.setSize(member.content().length);
      entry.setModTime(0); // The default is the current time.
      archive.putArchiveEntry(entry);
      archive.write(member.content());
      archive.closeArchiveEntry();
    }
  }
}
