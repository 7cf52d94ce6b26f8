package org.synfp.core.dataset;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.synfp.core.Population;
import org.synfp.core.dataset.GenerationPass.ImpressionProducer;
import org.synfp.core.dataset.ImpressionFileStore.EncodedImpression;
import org.synfp.core.support.DirectoryLock;
import org.synfp.encoding.ProgressListener;
import org.synfp.encoding.support.OrderedExecutor;

/**
 * Writes one shard to a directory that other shards may be writing to concurrently.
 *
 * <p>Each shard holds a shared lock on the root directory and an exclusive lock on its metadata
 * directory. An unsharded run and a join require the exclusive root lock. Each shard releases its
 * locks before it checks whether all shards are finished and tries the exclusive root lock, so if
 * several finish at once, one always acquires it and merges them.
 */
final class ShardWriter {
  private static final Duration LOCK_RETRY_DELAY = Duration.ofMillis(100);

  /** Enough to outlast another shard that holds the exclusive lock only to delete the lock file. */
  private static final int MAX_LOCK_ATTEMPTS = 10;

  private final Population population;
  private final ShardMetadata metadata;
  private final Path root;
  private final int threadCount;
  private final ProgressListener progress;

  ShardWriter(
      Population population, ShardMetadata metadata, int threadCount, ProgressListener progress) {
    this.population = population;
    this.metadata = metadata;
    this.threadCount = threadCount;
    this.progress = progress;
    root = metadata.root();
  }

  /**
   * Writes the shard, and merges all shards if they are finished. Returns whether the dataset is
   * then complete.
   */
  boolean writeAndMerge() throws IOException {
    boolean wasComplete;
    DirectoryLock sharedLock = acquireSharedLock();
    try (sharedLock) {
      OutputDirectoryValidator.validateDirectory(
          metadata); // Repeated under the lock, in case of a concurrent run.
      wasComplete = Dataset.isCompleteDataset(root, metadata.recipeFile());
      if (wasComplete && metadata.recipeFile().output().hasTarFiles()) {
        writeTarFiles();
      } else if (wasComplete) {
        repairFiles();
      } else {
        writeShard();
      }
    }
    if (wasComplete || metadata.areAllShardsFinished()) {
      Optional<DirectoryLock> exclusiveLock = DirectoryLock.tryAcquireExclusive(root);
      if (exclusiveLock.isPresent()) {
        DirectoryLock lock = exclusiveLock.get();
        try (lock) {
          if (metadata.areAllShardsFinished()) {
            ShardMerger.mergeInPlace(root, metadata.recipeFile());
          }
        }
      }
    }
    return Dataset.isCompleteDataset(root, metadata.recipeFile());
  }

  /**
   * Acquires the shared root lock. Waits while the shards are being merged, but not for an
   * unsharded run.
   */
  private DirectoryLock acquireSharedLock() throws IOException {
    for (int remainingAttempts = MAX_LOCK_ATTEMPTS;
        remainingAttempts > 0;
        remainingAttempts =
            metadata.areAllShardsFinished() ? MAX_LOCK_ATTEMPTS : remainingAttempts - 1) {
      Optional<DirectoryLock> lock = DirectoryLock.tryAcquireShared(root);
      if (lock.isPresent()) {
        return lock.get();
      }
      try {
        Thread.sleep(LOCK_RETRY_DELAY.toMillis());
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        OrderedExecutor.throwIfInterrupted();
      }
    }
    throw DirectoryLock.createBusyException(root);
  }

  private void writeShard() throws IOException {
    metadata.createDirectories();
    DirectoryLock shardLock =
        DirectoryLock.tryAcquireExclusive(metadata.metadataDirectory())
            .orElseThrow(
                () ->
                    new IOException(
                        "another run is writing shard " + metadata.shard() + " of " + root));
    try (shardLock) {
      if (metadata.recipeFile().output().hasTarFiles()) {
        metadata.initializeMetadata();
        writeTarFiles();
        metadata.finishTarShard();
        return;
      }
      new GenerationPass(
              metadata, GenerationPass.createRenderer(population, metadata), threadCount, progress)
          .finishShard(List.of(metadata, ShardMetadata.ofUnsharded(root, metadata.recipeFile())));
    }
  }

  private void writeTarFiles() throws IOException {
    metadata
        .createTarStore()
        .writeFiles(metadata.listTarFiles(), population, threadCount, progress);
  }

  /**
   * Repairs the shard's files in a joined dataset. No shard metadata is written, so the files must
   * match the existing manifest.
   */
  private void repairFiles() throws IOException {
    ImpressionProducer renderer = GenerationPass.createRenderer(population, metadata);
    ImpressionProducer repairer =
        (jobs, sink) ->
            renderer.produceFiles(
                jobs, encoded -> sink.accept(requireManifestMatch(jobs, encoded)));
    new GenerationPass(metadata, repairer, threadCount, progress)
        .run(List.of(ShardMetadata.ofUnsharded(root, metadata.recipeFile())), rows -> {});
  }

  private EncodedImpression requireManifestMatch(
      List<GenerationPass.Job> jobs, EncodedImpression encoded) throws IOException {
    if (jobs.stream().noneMatch(job -> job.candidateRows().contains(encoded.row()))) {
      throw new IOException(
          "the manifest of %s needs repair at %s; generate it again without a shard"
              .formatted(root, encoded.row().slot().name()));
    }
    return encoded;
  }
}
