package org.synfp.core.dataset;

import com.google.common.collect.ImmutableSet;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.synfp.core.Population;
import org.synfp.core.Recipe;
import org.synfp.core.dataset.index.CaptureRequest;
import org.synfp.core.dataset.index.ManifestJournal;
import org.synfp.core.dataset.index.ManifestRow;
import org.synfp.core.dataset.index.ResumeRowReader;
import org.synfp.core.dataset.index.SegmentRow;
import org.synfp.core.dataset.index.Slot;
import org.synfp.core.dataset.index.SlotGrid;
import org.synfp.core.dataset.index.SubjectTables;
import org.synfp.core.dataset.record.RecordChecksums;
import org.synfp.core.dataset.tar.StoredSampleProbe;
import org.synfp.core.support.DirectoryLock;
import org.synfp.encoding.support.AtomicFile;
import org.synfp.encoding.support.DatasetPaths;

/** Checks, without modifying it, that a dataset may be written to a directory. */
final class OutputDirectoryValidator {
  /** Files that operating systems and file managers create in any directory. */
  private static final ImmutableSet<String> SYSTEM_FILE_NAMES =
      ImmutableSet.of(".DS_Store", "Thumbs.db", "desktop.ini", "lost+found");

  /** Names accepted beside a recipe file, so that a dataset without its images can be repaired. */
  private static final ImmutableSet<String> DATASET_FILE_NAMES =
      ImmutableSet.<String>builder()
          .add(
              DatasetPaths.RECIPE_FILE,
              DatasetLayout.MANIFEST_FILE,
              DatasetPaths.CONTACT_SHEET_FILE,
              DatasetPaths.IMAGES_DIRECTORY,
              DatasetPaths.PHOTOS_DIRECTORY,
              DatasetLayout.SEGMENTS_DIRECTORY,
              DatasetPaths.TRANSACTIONS_DIRECTORY,
              DatasetPaths.TAR_DIRECTORY,
              DatasetPaths.MOSIP_DIRECTORY,
              RecordChecksums.TOP_DIRECTORY,
              SegmentRow.TABLE_FILE,
              SubjectTables.MISSING_FILE,
              SubjectTables.DUPLICATES_FILE,
              ShardMetadata.SHARDS_DIRECTORY)
          .addAll(Stream.of(GroundTruthMap.values()).map(GroundTruthMap::getLabel).iterator())
          .build();

  /** Bounds the search for a present slot, since a recipe may have almost none. */
  private static final int MAX_SEARCHED_SUBJECTS = 100;

  private OutputDirectoryValidator() {}

  /**
   * Accepts a directory that is absent, is empty, or contains the same dataset with at most the
   * requested subject count.
   */
  static void validateDirectory(ShardMetadata requested) throws IOException {
    Path directory = requested.root();
    if (!Files.exists(directory)) {
      return;
    }
    if (!Files.isDirectory(directory)) {
      throw new IOException(directory + " is a file, not a directory");
    }
    if (!Dataset.isDataset(directory)) {
      checkNoOtherContent(directory);
    }
    if (Files.exists(directory.resolve(DatasetPaths.RECIPE_FILE))) {
      RecipeFile existing = Dataset.readRecipeFile(directory);
      checkSameRecipe(directory, existing, requested.recipeFile());
      if (!requested.metadataDirectory().equals(directory)) {
        checkSameSharding(requested);
      }
      checkDoesNotShrink(directory, existing, requested.recipeFile());
    }
  }

  static void checkSameRecipe(Path directory, RecipeFile existing, RecipeFile requested)
      throws IOException {
    Optional<String> difference = RecipeIdentity.of(existing).findDifference(requested);
    if (difference.isPresent()) {
      throw new IOException(
          directory + " holds a dataset of another recipe, with " + difference.get());
    }
  }

  static boolean isIgnoredFile(Path file) {
    String name = String.valueOf(file.getFileName());
    return SYSTEM_FILE_NAMES.contains(name)
        || name.startsWith("._")
        || AtomicFile.isTemporaryFile(file);
  }

  private static void checkNoOtherContent(Path directory) throws IOException {
    List<String> names;
    try (Stream<Path> files = Files.list(directory)) {
      names =
          files
              .filter(
                  f ->
                      !isIgnoredFile(f)
                          && !ManifestJournal.isJournal(f)
                          && !f.endsWith(DirectoryLock.FILE_NAME))
              .map(file -> String.valueOf(file.getFileName()))
              .sorted()
              .toList();
    }
    // Checked after the listing, since another shard may be starting; it writes the recipe first.
    boolean hasRecipeFile = Files.exists(directory.resolve(DatasetPaths.RECIPE_FILE));
    for (String name : names) {
      if (!hasRecipeFile || !DATASET_FILE_NAMES.contains(name)) {
        throw new IOException(
            directory + " holds other content (" + name + "); specify a new or empty directory");
      }
    }
  }

  private static void checkSameSharding(ShardMetadata requested) throws IOException {
    ShardMetadata existing = ShardMetadata.findAnyShard(requested.root()).orElse(requested);
    if (!describeSharding(existing).equals(describeSharding(requested))) {
      throw new IOException(
          "%s is being written as %s, not %s; finish those, or generate it without a shard"
              .formatted(
                  requested.root(), describeSharding(existing), describeSharding(requested)));
    }
  }

  private static String describeSharding(ShardMetadata metadata) {
    return metadata.recipeFile().recipe().subjects()
        + " subjects in "
        + metadata.shard().count()
        + " shards";
  }

  private static void checkDoesNotShrink(Path directory, RecipeFile existing, RecipeFile requested)
      throws IOException {
    // The existing files decide, so that a run started with too many subjects can be resumed with
    // fewer.
    DatasetLayout layout = requested.createLayout(directory);
    int subjectCount = requested.recipe().subjects();
    if (existing.recipe().subjects() > subjectCount
        || findPresentSlot(layout.getGrid(), layout.getGrid().getSlotCount())
            .filter(slot -> Files.exists(layout.getImagePath(slot)))
            .isPresent()) {
      int lastSubject =
          requested.output().hasTarFiles()
              ? ShardMetadata.ofUnsharded(directory, existing).createTarStore().findLastSubject()
              : findLastSubject(directory, requested);
      if (lastSubject > subjectCount) {
        throw new IOException(
            directory
                + " holds "
                + lastSubject
                + " subjects, and cannot shrink to "
                + subjectCount);
      }
    }
  }

  /** Returns the first present slot from {@code startIndex}, which may exceed the subject count. */
  private static Optional<Slot> findPresentSlot(SlotGrid grid, long startIndex) {
    int endSubject = grid.getSlot(startIndex).subject() + MAX_SEARCHED_SUBJECTS;
    return grid.streamPresentSlots(
            startIndex, grid.getFirstSlot(Math.min(endSubject, Recipe.MAX_SUBJECTS + 1)).index())
        .findFirst();
  }

  private static int findLastSubject(Path directory, RecipeFile recipeFile) throws IOException {
    DatasetLayout unboundedLayout =
        new DatasetLayout(
            directory, recipeFile.recipe().withSubjects(Recipe.MAX_SUBJECTS), recipeFile.output());
    ImpressionFileStore store = new ImpressionFileStore(unboundedLayout, recipeFile);
    try (Stream<Path> files = Files.walk(directory, FileVisitOption.FOLLOW_LINKS)) {
      return files
          .flatMap(file -> store.findOwningSlot(file).stream())
          .mapToInt(Slot::subject)
          .max()
          .orElse(0);
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
  }

  /**
   * Renders one valid impression again and compares it, because a plug-in or a development build
   * can change the prints of the same recipe. A model's pixels may vary by device, so with a model
   * only the ground truth is compared.
   */
  static void checkSamePrints(ShardMetadata requested, Population population) throws IOException {
    if (requested.recipeFile().output().hasTarFiles()
        ? StoredSampleProbe.hasDifferentSamples(
            requested.createTarStore(),
            population,
            profile -> requested.recipeFile().modelChecksum(profile).isPresent())
        : hasDifferentFiles(requested, population)) {
      throw new IOException(
          requested.root()
              + " was made by another build of synfp or a plug-in, whose prints differ");
    }
  }

  private static boolean hasDifferentFiles(ShardMetadata requested, Population population)
      throws IOException {
    RecipeFile recipeFile = requested.recipeFile();
    Path directory = requested.root();
    ShardMetadata sampleShard =
        ShardMetadata.findAnyShard(directory)
            .orElse(ShardMetadata.ofUnsharded(directory, recipeFile));
    DatasetLayout layout = requested.createLayout();
    ImpressionFileStore store = new ImpressionFileStore(layout, recipeFile);
    SlotGrid grid = layout.getGrid();
    // A finger's first impression may be unperturbed.
    Slot slot =
        findPresentSlot(grid, Math.min(sampleShard.getStartIndex() + 1, grid.getSlotCount() - 1))
            .orElse(grid.getSlot(0));
    try (ResumeRowReader resumeReader =
        new ResumeRowReader(layout.getManifestFormat(), List.of(sampleShard.getRowSource()))) {
      for (ManifestRow existing : resumeReader.readRows(slot)) {
        if (grid.isPresent(slot) && store.findError(existing).isEmpty()) {
          ManifestRow regenerated =
              store.renderFiles(new CaptureRequest(slot, population.subject(slot.subject()))).row();
          if (!regenerated.truthChecksum().equals(existing.truthChecksum())
              || (recipeFile.modelChecksum(grid.getProfile(slot)).isEmpty()
                  && !regenerated.equals(existing))) {
            return true;
          }
        }
      }
    }
    return false;
  }
}
