package org.synfp.core.dataset;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.AbstractIterator;
import com.google.common.collect.Streams;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.synfp.core.CaptureProfile;
import org.synfp.core.FingerCondition;
import org.synfp.core.FingerPosition;
import org.synfp.core.Population;
import org.synfp.core.Recipe;
import org.synfp.core.dataset.Output.Split;
import org.synfp.core.dataset.index.ManifestFormat;
import org.synfp.core.dataset.index.ManifestJournal;
import org.synfp.core.dataset.index.ManifestRow;
import org.synfp.core.dataset.tar.TarFileStore;
import org.synfp.encoding.ProgressListener;
import org.synfp.encoding.support.Csv;
import org.synfp.encoding.support.DatasetPaths;
import org.synfp.encoding.support.OrderedExecutor;
import org.synfp.encoding.support.TarArchives;

/**
 * A complete dataset on disk. It keeps no files open, and is thread-safe.
 *
 * <pre>{@code
 * Dataset dataset = Dataset.write(Recipe.preset("optical").withSubjects(10), Path.of("out"));
 * try (Stream<Entry> entries = dataset.entries()) {
 *   entries.forEach(entry -> System.out.println(entry.file() + " " + entry.pattern()));
 * }
 * }</pre>
 */
public final class Dataset {
  private final DatasetLayout layout;
  private final RecipeFile recipeFile;

  Dataset(Path directory, RecipeFile recipeFile) {
    DatasetLayout sampledLayout = recipeFile.createLayout(directory);
    this.layout =
        recipeFile.isCurrentRelease() ? sampledLayout : sampledLayout.withStoredMissingFingers();
    this.recipeFile = recipeFile;
  }

  /** Writes the population of {@code recipeFile} on all CPUs; see {@link DatasetWriter#write}. */
  public static Dataset write(Recipe recipeFile, Path directory) throws IOException {
    return writer(Population.of(recipeFile)).write(directory);
  }

  /** Returns a writer, on which threads, progress and file formats can be set. */
  public static DatasetWriter writer(Population population) {
    return new DatasetWriter(
        population,
        Output.STANDARD,
        OrderedExecutor.getDefaultThreadCount(),
        ProgressListener.NONE);
  }

  /**
   * Opens a dataset. This requires none of the plug-ins that generated it, and does not {@link
   * #verify} it.
   *
   * @throws IOException if {@code directory} is not a dataset, or is an incomplete one, such as a
   *     subset of its shards
   */
  public static Dataset open(Path directory) throws IOException {
    RecipeFile recipeFile = readRecipeFile(directory);
    if (ShardMetadata.hasShards(directory)) {
      throw ShardMerger.createNotJoinedException(directory, recipeFile);
    }
    if (!isFinished(directory)) {
      throw new IOException(
          directory
              + " is unfinished, with no current manifest.csv; generate it again to finish it");
    }
    return new Dataset(directory, recipeFile);
  }

  /** Joins shards on all processors; see {@link #join(Path, List, int, ProgressListener)}. */
  public static Dataset join(Path directory, List<Path> sourceDirectories) throws IOException {
    return join(
        directory,
        sourceDirectories,
        OrderedExecutor.getDefaultThreadCount(),
        ProgressListener.NONE);
  }

  /**
   * Merges the {@linkplain DatasetWriter#writeShard shards} in {@code directory} and {@code
   * sourceDirectories} into the dataset that a single run would have written to {@code directory}.
   * Every file is verified and none is rendered, so no plug-in or model is required. The same call
   * resumes an interrupted join, and does nothing to a complete dataset.
   *
   * @param sourceDirectories the directories to copy from, which are not modified; a shard may be
   *     in several
   * @param progress receives the number of images processed so far
   * @throws IOException with {@code directory} unmodified, if a shard is missing, is incomplete or
   *     has a different recipe or shard count; or during the join, if a file is corrupt
   */
  public static Dataset join(
      Path directory, List<Path> sourceDirectories, int threadCount, ProgressListener progress)
      throws IOException {
    OrderedExecutor.throwIfInterrupted();
    try {
      return ShardMerger.copyAndMerge(
          directory, sourceDirectories, OrderedExecutor.validateThreadCount(threadCount), progress);
    } catch (IOException e) {
      OrderedExecutor.throwIfInterrupted(); // An interrupt surfaces as a closed-channel exception.
      throw e;
    }
  }

  /**
   * Whether {@code directory} has the structure of a dataset, complete or not, and so should be
   * read with {@link #open}.
   */
  public static boolean isDataset(Path directory) {
    return Files.exists(directory.resolve(DatasetPaths.RECIPE_FILE))
        && (Files.isDirectory(directory.resolve(DatasetPaths.IMAGES_DIRECTORY))
            || Files.isDirectory(directory.resolve(DatasetPaths.TAR_DIRECTORY)));
  }

  /** Reads the recipe file of {@code directory}, if that is a dataset, finished or not. */
  public static Optional<RecipeFile> findRecipeFile(Path directory) throws IOException {
    return isDataset(directory)
        ? Optional.of(RecipeFile.read(directory.resolve(DatasetPaths.RECIPE_FILE)))
            .filter(file -> file.getStoredIdentity().isPresent())
        : Optional.empty();
  }

  /**
   * Whether {@code directory} contains the complete dataset of {@code expected}. A run marks the
   * directory as incomplete before it adds subjects.
   */
  static boolean isCompleteDataset(Path directory, RecipeFile expected) throws IOException {
    return Files.exists(directory.resolve(DatasetPaths.RECIPE_FILE))
        && RecipeIdentity.of(readRecipeFile(directory))
            .findDifferenceIncludingSubjects(expected)
            .isEmpty()
        && isFinished(directory);
  }

  private static boolean isFinished(Path directory) throws IOException {
    return !ShardMetadata.hasShards(directory)
        && ManifestJournal.listUncommitted(directory).isEmpty()
        && Files.exists(directory.resolve(DatasetLayout.MANIFEST_FILE));
  }

  static RecipeFile readRecipeFile(Path directory) throws IOException {
    if (!Files.exists(directory)) {
      throw new NoSuchFileException(directory.toString());
    }
    Path file = directory.resolve(DatasetPaths.RECIPE_FILE);
    if (!Files.exists(file)) {
      throw new IOException(directory + " is not a dataset: it has no " + DatasetPaths.RECIPE_FILE);
    }
    RecipeFile recipeFile = RecipeFile.read(file);
    if (recipeFile.getStoredIdentity().isEmpty()) {
      throw new IOException(
          directory + " is not a dataset: synfp did not write its " + DatasetPaths.RECIPE_FILE);
    }
    if (!recipeFile
        .getStoredIdentity()
        .get()
        .equals(RecipeIdentity.of(recipeFile).computeDigest())) {
      throw new IOException(
          file
              + " was edited, and no longer describes the recipe, release and model of the"
              + " dataset");
    }
    return recipeFile;
  }

  /** The root directory of the dataset. */
  public Path folder() {
    return layout.getRoot();
  }

  /** The recipe. */
  public Recipe recipe() {
    return recipeFile.recipe();
  }

  /** The SHA-256 of the model that rendered the images, if any. */
  public Optional<String> modelChecksum() {
    return recipeFile.modelChecksum();
  }

  /** The SHA-256 of the model that rendered the images of {@code profile}, if one did. */
  public Optional<String> modelChecksum(CaptureProfile profile) {
    return recipeFile.modelChecksum(profile);
  }

  /** Whether {@code other} shows the same people, which datasets of two releases never do. */
  public boolean hasSamePeopleAs(Dataset other) {
    return recipeFile.getRelease().equals(other.recipeFile.getRelease())
        && recipe().hasSamePeopleAs(other.recipe());
  }

  /** Whether {@code other} generates, in this release, the people that this dataset shows. */
  public boolean hasSamePeopleAs(Recipe other) {
    return recipeFile.isCurrentRelease() && recipe().hasSamePeopleAs(other);
  }

  /**
   * Regenerates the dataset's population, which provides the ground truth that is not stored in
   * files.
   *
   * @throws IllegalArgumentException if the release, the model or the background photos differ, so
   *     that the population would too; or if a plug-in is missing
   */
  public Population population() {
    checkArgument(
        recipeFile.isCurrentRelease(),
        "%s was written by release %s, and only that release can regenerate its population",
        folder(),
        recipeFile.getRelease());
    Population population = Population.of(recipe());
    recipeFile.checkReproducedBy(population);
    return population;
  }

  /**
   * Checks that {@code population} generates this dataset's prints: its recipe and model, and the
   * running release, must be the dataset's.
   *
   * @throws IllegalArgumentException naming the first difference
   */
  public void checkIsOf(Population population) {
    Optional<String> difference =
        RecipeIdentity.of(recipeFile)
            .findDifferenceIncludingSubjects(RecipeFile.of(population, output()));
    if (difference.isPresent()) {
      throw new IllegalArgumentException(folder() + " was made with " + difference.get());
    }
  }

  /** The files that the dataset stores for each impression. */
  public Output output() {
    return recipeFile.output();
  }

  /** Returns the number of images, including slaps. A finger that is not present has none. */
  public long imageCount() throws IOException {
    try {
      return layout.getGrid().countImages(0, layout.getGrid().getSlotCount());
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
  }

  /**
   * Streams the impressions of single fingers lazily, in manifest order: by subject, position and
   * impression, unless the manifest was reordered. The caller must close the stream. A malformed
   * row causes an {@link UncheckedIOException}.
   *
   * @throws IOException if the layout is {@link FileNamingScheme#WEBDATASET}
   */
  public Stream<Entry> entries() throws IOException {
    return streamRows().filter(row -> !row.slot().isSlap()).map(row -> new Entry(layout, row));
  }

  /** As {@link #entries}, for the slaps. */
  public Stream<SlapEntry> slaps() throws IOException {
    return streamRows().filter(row -> row.slot().isSlap()).map(row -> new SlapEntry(layout, row));
  }

  /**
   * Reads {@code missing.csv}: the fingers that are missing or bandaged, by subject number.
   * Subjects with neither are omitted.
   */
  public SortedMap<Integer, Map<FingerPosition, FingerCondition>> missingFingers()
      throws IOException {
    return layout.getSubjectTables().readMissingFingers(folder());
  }

  /**
   * Reads the answer key {@code duplicates.csv}, which maps the subject number of each re-enrolment
   * to that of the same person's earlier enrolment. It is empty if the recipe has no duplicates.
   */
  public SortedMap<Integer, Integer> duplicates() throws IOException {
    return layout.getSubjectTables().readDuplicates(folder());
  }

  /**
   * Returns the tar files with the samples of {@code split}, in order of subject. There are none
   * unless the layout is {@link FileNamingScheme#WEBDATASET}.
   *
   * @throws IllegalArgumentException if {@code split} is not {@link Split#ALL}, and the dataset has
   *     no test fraction
   */
  public List<Path> tarFiles(Split split) {
    checkArgument(
        split == Split.ALL || output().tarOptions().testFraction() > 0,
        "%s has no test fraction, and so no split %s",
        folder(),
        split.getLabel());
    if (!output().hasTarFiles()) {
      return List.of();
    }
    TarFileStore store = ShardMetadata.ofUnsharded(folder(), recipeFile).createTarStore();
    return store.listFiles().stream()
        .filter(file -> split == Split.ALL || file.split().equals(split.getLabel()))
        .map(store::getPath)
        .toList();
  }

  private Stream<ManifestRow> streamRows() throws IOException {
    if (output().hasTarFiles()) {
      throw TarArchives.createLayoutException(folder());
    }
    ManifestFormat format = layout.getManifestFormat();
    Csv.Reader manifest = format.openReader(folder().resolve(DatasetLayout.MANIFEST_FILE));
    Iterator<ManifestRow> rows =
        new AbstractIterator<ManifestRow>() {
          @Override
          protected @Nullable ManifestRow computeNext() {
            try {
              Optional<Csv.Row> cells = manifest.readRow();
              if (cells.isPresent()) {
                return format.parseRow(cells.get());
              }
            } catch (IOException e) {
              throw new UncheckedIOException(e.getMessage(), e);
            }
            closeManifest(manifest);
            return endOfData();
          }
        };
    return Streams.stream(rows).onClose(() -> closeManifest(manifest));
  }

  /** Reads every file, on all CPUs, and verifies it against the manifest and the recipe. */
  public VerificationResult verify() throws IOException {
    return verify(OrderedExecutor.getDefaultThreadCount(), ProgressListener.NONE);
  }

  /**
   * As {@link #verify()}, on {@code threadCount} threads; {@code progress} receives the number of
   * images verified so far.
   */
  public VerificationResult verify(int threadCount, ProgressListener progress) throws IOException {
    return new DatasetVerifier(layout, recipeFile, progress).run(threadCount);
  }

  private static void closeManifest(Csv.Reader manifest) {
    try {
      manifest.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
