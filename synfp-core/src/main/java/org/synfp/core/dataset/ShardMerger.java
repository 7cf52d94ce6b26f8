package org.synfp.core.dataset;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.Range;
import com.google.common.collect.RangeSet;
import com.google.common.collect.TreeRangeSet;
import java.io.BufferedOutputStream;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.synfp.core.dataset.GenerationPass.ImpressionProducer;
import org.synfp.core.dataset.index.DerivedTable;
import org.synfp.core.dataset.index.ManifestJournal;
import org.synfp.core.dataset.index.ManifestRow;
import org.synfp.core.dataset.index.Slot;
import org.synfp.core.dataset.index.SlotGrid;
import org.synfp.core.dataset.index.SubjectTables;
import org.synfp.core.dataset.tar.TarFileStore;
import org.synfp.core.support.DirectoryLock;
import org.synfp.encoding.ProgressListener;
import org.synfp.encoding.support.AtomicFile;
import org.synfp.encoding.support.Csv;
import org.synfp.encoding.support.DatasetPaths;
import org.synfp.encoding.support.Directories;

/** Merges finished shards into one dataset. */
final class ShardMerger {
  private static final int MAX_REPORTED_RANGES = 10;

  private ShardMerger() {}

  /**
   * Verifies the shards in {@code directory} and {@code sourceDirectories}, copies the latter into
   * {@code directory}, and merges them.
   */
  static Dataset copyAndMerge(
      Path directory, List<Path> sourceDirectories, int threadCount, ProgressListener progress)
      throws IOException {
    RecipeFile recipeFile =
        Dataset.readRecipeFile(sourceDirectories.isEmpty() ? directory : sourceDirectories.get(0));
    OutputDirectoryValidator.validateDirectory(ShardMetadata.ofUnsharded(directory, recipeFile));
    findShards(directory, sourceDirectories, recipeFile); // Fails before the directory is modified.
    checkCanSampleSubjects(directory, recipeFile);
    Directories.createDirectory(directory);
    DirectoryLock lock = DirectoryLock.acquireExclusive(directory);
    try (lock) {
      OutputDirectoryValidator.validateDirectory(
          ShardMetadata.ofUnsharded(
              directory, recipeFile)); // Repeated under the lock, in case of a concurrent run.
      if (!Dataset.isCompleteDataset(directory, recipeFile)) {
        List<ShardMetadata> copiedShards = new ArrayList<>();
        for (ShardMetadata source : findShards(directory, sourceDirectories, recipeFile)) {
          ShardMetadata metadata = ShardMetadata.of(directory, source.shard(), recipeFile);
          ProgressListener partProgress =
              (stage, completed, total, detail) ->
                  progress.report(
                      "joining",
                      metadata.getStartIndex() + completed,
                      Shard.ALL.getEndIndex(recipeFile.recipe()),
                      detail);
          metadata.createDirectories();
          copyShard(source, metadata, threadCount, partProgress);
          copiedShards.add(metadata);
        }
        mergeShards(directory, recipeFile, copiedShards);
      }
    }
    return new Dataset(directory, recipeFile);
  }

  private static void copyShard(
      ShardMetadata source, ShardMetadata target, int threadCount, ProgressListener progress)
      throws IOException {
    if (target.recipeFile().output().hasTarFiles()) {
      target.initializeMetadata();
      TarFileStore sourceStore = source.createTarStore();
      TarFileStore targetStore = target.createTarStore();
      for (TarFileStore.TarFile file : target.listTarFiles()) {
        Optional<String> error = targetStore.copyFile(file, sourceStore);
        if (error.isPresent()) {
          throw createCorruptShardException(source, error.get());
        }
      }
      target.finishTarShard();
      long slotCount = target.getEndIndex() - target.getStartIndex();
      progress.report("joining", slotCount, slotCount, "");
    } else {
      new GenerationPass(target, createCopier(source), threadCount, progress)
          .finishShard(List.of(source));
    }
  }

  /** Rejects shards whose missing fingers and re-enrolments another release has sampled. */
  private static void checkCanSampleSubjects(Path directory, RecipeFile recipeFile)
      throws IOException {
    if (!recipeFile.isCurrentRelease()
        && !new SubjectTables(recipeFile.recipe()).listTables().isEmpty()
        && !Dataset.isCompleteDataset(directory, recipeFile)) {
      throw new IOException(
          "the shards have people or duplicates of release %s; join them with that release"
              .formatted(recipeFile.getRelease()));
    }
  }

  /** Merges shards that were written in {@code directory} itself, and so need no verification. */
  static void mergeInPlace(Path directory, RecipeFile recipeFile) throws IOException {
    mergeShards(
        directory,
        recipeFile,
        selectShards(ShardMetadata.listShards(directory), recipeFile, directory));
  }

  /**
   * Returns or throws an exception that explains why the shards in {@code directory} are not yet a
   * dataset.
   */
  static IOException createNotJoinedException(Path directory, RecipeFile recipeFile)
      throws IOException {
    selectShards(ShardMetadata.listShards(directory), recipeFile, directory);
    return new IOException(directory + " is unfinished: it has all its shards; join them");
  }

  private static List<ShardMetadata> findShards(
      Path directory, List<Path> sourceDirectories, RecipeFile recipeFile) throws IOException {
    List<ShardMetadata> shards = new ArrayList<>(ShardMetadata.listShards(directory));
    List<ShardMetadata> completeDatasets = new ArrayList<>();
    if (Dataset.isCompleteDataset(directory, recipeFile)) {
      completeDatasets.add(ShardMetadata.ofUnsharded(directory, recipeFile));
    }
    for (Path sourceDirectory : sourceDirectories) {
      ShardMetadata rootMetadata =
          ShardMetadata.ofUnsharded(sourceDirectory, Dataset.readRecipeFile(sourceDirectory));
      checkSameRecipe(rootMetadata, recipeFile);
      shards.addAll(ShardMetadata.listShards(sourceDirectory));
      if (Dataset.isCompleteDataset(sourceDirectory, recipeFile)) {
        completeDatasets.add(rootMetadata);
      }
    }
    return completeDatasets.isEmpty()
        ? selectShards(shards, recipeFile, directory)
        : completeDatasets.subList(0, 1);
  }

  /**
   * Returns each non-empty shard once, in order.
   *
   * @throws IOException if shards are missing or incompatible
   */
  private static List<ShardMetadata> selectShards(
      Collection<ShardMetadata> shards, RecipeFile recipeFile, Path directory) throws IOException {
    if (shards.isEmpty()) {
      throw new IOException(directory + " is unfinished, and has no shards; generate it again");
    }
    ShardMetadata firstShard = shards.iterator().next();
    SortedMap<Integer, ShardMetadata> finished = new TreeMap<>();
    for (ShardMetadata metadata : shards) {
      checkSameRecipe(metadata, recipeFile);
      if (metadata.shard().count() != firstShard.shard().count()) {
        throw new IOException(
            "%s and %s have different shard counts, and cannot be joined"
                .formatted(firstShard.metadataDirectory(), metadata.metadataDirectory()));
      }
      if (metadata.isFinished() && metadata.getStartIndex() < metadata.getEndIndex()) {
        finished.putIfAbsent(metadata.shard().number(), metadata);
      }
    }
    int shardCount = firstShard.shard().count();
    RangeSet<Integer> missing = TreeRangeSet.create();
    for (int number = 1; number <= shardCount; number++) {
      if (!finished.containsKey(number)
          && new Shard(number, shardCount).subjects(recipeFile.recipe()).findAny().isPresent()) {
        missing.add(Range.closedOpen(number, number + 1));
      }
    }
    if (!missing.isEmpty()) {
      throw new IOException(
          "%s is unfinished: of %d shards it lacks %s; generate them, or join them to it"
              .formatted(directory, shardCount, formatRanges(missing.asRanges())));
    }
    return List.copyOf(finished.values());
  }

  private static void checkSameRecipe(ShardMetadata metadata, RecipeFile recipeFile)
      throws IOException {
    Optional<String> difference = metadata.findDifference(recipeFile);
    if (difference.isPresent()) {
      throw new IOException(
          metadata.metadataDirectory() + " has a different recipe, with " + difference.get());
    }
  }

  private static String formatRanges(Collection<Range<Integer>> missingRanges) {
    String description =
        missingRanges.stream()
            .limit(MAX_REPORTED_RANGES)
            .map(
                range ->
                    range.upperEndpoint() - range.lowerEndpoint() == 1
                        ? range.lowerEndpoint().toString()
                        : range.lowerEndpoint() + "-" + (range.upperEndpoint() - 1))
            .collect(joining(","));
    return missingRanges.size() > MAX_REPORTED_RANGES ? description + " and more" : description;
  }

  private static ImpressionProducer createCopier(ShardMetadata source) {
    ImpressionFileStore store = new ImpressionFileStore(source.createLayout(), source.recipeFile());
    return (jobs, sink) -> {
      for (GenerationPass.Job job : jobs) {
        sink.accept(store.readFiles(selectValidRow(job, store, source)));
      }
    };
  }

  private static ManifestRow selectValidRow(
      GenerationPass.Job job, ImpressionFileStore store, ShardMetadata source) throws IOException {
    String error = source.getManifestPath() + " lacks " + job.slot().name();
    for (ManifestRow row : job.candidateRows()) {
      Optional<String> rowError = store.findError(row);
      if (rowError.isEmpty()) {
        return row;
      }
      error = rowError.get();
    }
    throw createCorruptShardException(source, error);
  }

  private static IOException createCorruptShardException(ShardMetadata metadata, String error) {
    return new IOException(error + "; generate shard " + metadata.shard() + " again");
  }

  /**
   * Merges {@code shards}. The dataset stays marked as incomplete until the last step, so that an
   * interrupted merge can be repeated.
   */
  private static void mergeShards(Path directory, RecipeFile recipeFile, List<ShardMetadata> shards)
      throws IOException {
    DatasetLayout layout = recipeFile.createLayout(directory);
    for (DerivedTable table : layout.listTables()) {
      concatenateTable(directory, table, shards);
    }
    if (recipeFile.output().hasTarFiles()) {
      TarFileStore store = ShardMetadata.ofUnsharded(directory, recipeFile).createTarStore();
      store.deleteTemporaryFiles();
      concatenateTable(directory, store.createManifestTable(), shards);
    } else {
      deleteSharedTemporaryFiles(layout, recipeFile, shards);
      layout.writeContactSheet();
      concatenateFiles(
          directory.resolve(DatasetLayout.MANIFEST_FILE),
          out -> layout.getManifestFormat().createWriter(out).flush(),
          shards,
          (metadata, out) -> appendManifestRows(metadata, layout.getGrid(), out));
    }
    ManifestJournal.deleteUncommitted(directory);
    ShardMetadata.deleteAllMetadata(directory);
  }

  /** Shards do not delete temporary files in the directories that they share. */
  private static void deleteSharedTemporaryFiles(
      DatasetLayout layout, RecipeFile recipeFile, List<ShardMetadata> shards) throws IOException {
    ImpressionFileStore store = new ImpressionFileStore(layout, recipeFile);
    Path cleanedDirectory = layout.getRoot();
    for (ShardMetadata metadata : shards) {
      Slot firstSlot = layout.getGrid().getSlot(metadata.getStartIndex());
      if (!layout.getDirectory(DatasetPaths.IMAGES_DIRECTORY, firstSlot).equals(cleanedDirectory)) {
        cleanedDirectory = layout.getDirectory(DatasetPaths.IMAGES_DIRECTORY, firstSlot);
        store.deleteTemporaryFiles(firstSlot);
      }
    }
  }

  private static void concatenateTable(
      Path directory, DerivedTable table, List<ShardMetadata> shards) throws IOException {
    concatenateFiles(
        directory.resolve(table.fileName()),
        out -> Csv.createWriter(out, table.columns()).flush(),
        shards,
        (metadata, out) -> appendRows(metadata, table.fileName(), out));
  }

  private interface RowAppender {
    void appendRows(ShardMetadata metadata, OutputStream out) throws IOException;
  }

  private static void concatenateFiles(
      Path file, AtomicFile.Content header, List<ShardMetadata> shards, RowAppender appender)
      throws IOException {
    AtomicFile.write(
        file,
        fileStream -> {
          OutputStream out = new BufferedOutputStream(fileStream, 1 << 16);
          header.writeTo(out);
          for (ShardMetadata metadata : shards) {
            appender.appendRows(metadata, out);
          }
          out.flush();
        });
  }

  private static void appendManifestRows(ShardMetadata metadata, SlotGrid grid, OutputStream out)
      throws IOException {
    if (appendRows(metadata, DatasetLayout.MANIFEST_FILE, out)
        != grid.countImages(metadata.getStartIndex(), metadata.getEndIndex())) {
      throw createCorruptShardException(
          metadata, metadata.getManifestPath() + " has the wrong number of rows");
    }
  }

  /**
   * Copies the rows of a shard's table and returns their number. They are not parsed, since the
   * last shard to finish copies the rows of all shards.
   */
  private static long appendRows(ShardMetadata metadata, String fileName, OutputStream out)
      throws IOException {
    Path file = metadata.metadataDirectory().resolve(fileName);
    if (!Files.exists(file)) {
      throw createCorruptShardException(metadata, file + " is missing");
    }
    long rowCount = 0;
    try (BufferedReader reader = Files.newBufferedReader(file, ISO_8859_1)) {
      reader.readLine();
      for (String line = reader.readLine(); line != null; line = reader.readLine(), rowCount++) {
        out.write(line.getBytes(ISO_8859_1));
        out.write('\n');
      }
    }
    return rowCount;
  }
}
