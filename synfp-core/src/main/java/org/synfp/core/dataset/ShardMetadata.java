package org.synfp.core.dataset;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.synfp.core.Subject;
import org.synfp.core.dataset.Output.Split;
import org.synfp.core.dataset.index.DerivedTable;
import org.synfp.core.dataset.index.ResumeRowReader;
import org.synfp.core.dataset.tar.TarFileStore;
import org.synfp.encoding.support.DatasetPaths;
import org.synfp.encoding.support.Directories;

/**
 * The metadata of one shard: its recipe, its journal and, once it is finished, its tables and its
 * manifest. These are stored in a directory such as {@code unjoined-shards/2-of-8} until the
 * dataset is joined, while the shard's prints are written to their final paths. The output
 * directories of shards can therefore be copied over each other.
 *
 * @param root the dataset's root directory
 * @param metadataDirectory the directory of the metadata files
 */
record ShardMetadata(Path root, Path metadataDirectory, Shard shard, RecipeFile recipeFile) {
  static final String SHARDS_DIRECTORY = "unjoined-shards";

  private static final Logger LOG = LoggerFactory.getLogger(ShardMetadata.class);
  private static final String NAME_SEPARATOR = "-of-";
  private static final String DISCARDED_DIRECTORY = ".synfp-shards.part"; // A temporary file name.

  static ShardMetadata of(Path root, Shard shard, RecipeFile recipeFile) {
    Path metadataDirectory =
        root.resolve(SHARDS_DIRECTORY).resolve(shard.number() + NAME_SEPARATOR + shard.count());
    return new ShardMetadata(root, metadataDirectory, shard, recipeFile);
  }

  /**
   * Returns the metadata of a dataset that is written in one run, which is stored in {@code root}.
   */
  static ShardMetadata ofUnsharded(Path root, RecipeFile recipeFile) {
    return new ShardMetadata(root, root, Shard.ALL, recipeFile);
  }

  static boolean hasShards(Path root) {
    return Files.exists(root.resolve(SHARDS_DIRECTORY));
  }

  /** Returns the shards that were started in {@code root}, in unspecified order. */
  static List<ShardMetadata> listShards(Path root) throws IOException {
    return readShards(root, Integer.MAX_VALUE);
  }

  /** Returns any shard that was started in {@code root}, in time independent of the shard count. */
  static Optional<ShardMetadata> findAnyShard(Path root) throws IOException {
    return readShards(root, 1).stream().findAny();
  }

  private static List<ShardMetadata> readShards(Path root, int maxCount) throws IOException {
    List<ShardMetadata> shards = new ArrayList<>();
    try (DirectoryStream<Path> directories =
        Files.newDirectoryStream(root.resolve(SHARDS_DIRECTORY))) {
      for (var iterator = directories.iterator();
          shards.size() < maxCount && iterator.hasNext(); ) {
        readShard(root, iterator.next()).ifPresent(shards::add);
      }
    } catch (NoSuchFileException e) {
      LOG.trace("{} has no shards", root);
    } catch (DirectoryIteratorException e) {
      throw e.getCause();
    }
    return shards;
  }

  private static Optional<ShardMetadata> readShard(Path root, Path metadataDirectory) {
    try {
      Shard shard =
          Shard.parse(String.valueOf(metadataDirectory.getFileName()).replace(NAME_SEPARATOR, "/"));
      return Optional.of(
          new ShardMetadata(
              root, metadataDirectory, shard, Dataset.readRecipeFile(metadataDirectory)));
    } catch (IOException | IllegalArgumentException e) {
      LOG.debug("{} is not the metadata directory of a started shard", metadataDirectory, e);
      return Optional.empty();
    }
  }

  /**
   * Removes the metadata of all shards atomically, since a partial removal would be reported as
   * missing shards.
   */
  static void deleteAllMetadata(Path root) throws IOException {
    if (hasShards(root)) {
      Directories.deleteTemporaryFiles(root);
      Files.move(root.resolve(SHARDS_DIRECTORY), root.resolve(DISCARDED_DIRECTORY), ATOMIC_MOVE);
      Directories.deleteTemporaryFiles(root);
    }
  }

  /**
   * Creates the directories, which marks the dataset as incomplete. Every intermediate state can be
   * resumed.
   */
  void createDirectories() throws IOException {
    Path recipePath = root.resolve(DatasetPaths.RECIPE_FILE);
    if (!Files.exists(recipePath)) {
      recipeFile.write(recipePath);
    }
    Directories.createDirectory(
        root.resolve(
            recipeFile.output().hasTarFiles()
                ? DatasetPaths.TAR_DIRECTORY
                : DatasetPaths.IMAGES_DIRECTORY));
    Directories.createDirectory(metadataDirectory);
    RecipeFile existing = Dataset.readRecipeFile(root);
    OutputDirectoryValidator.checkSameRecipe(
        root, existing, recipeFile); // Two runs may have started concurrently.
    if (existing.recipe().subjects() != recipeFile.recipe().subjects()) {
      recipeFile.write(recipePath);
    }
  }

  /** Initialises the shard's metadata, and discards any that belongs to a different recipe. */
  void initializeMetadata() throws IOException {
    Directories.deleteTemporaryFiles(metadataDirectory);
    if (readShard(root, metadataDirectory)
        .filter(previous -> previous.findDifference(recipeFile).isEmpty())
        .isEmpty()) {
      Files.deleteIfExists(getManifestPath());
      recipeFile.write(metadataDirectory.resolve(DatasetPaths.RECIPE_FILE));
    }
  }

  Optional<String> findDifference(RecipeFile expected) {
    return RecipeIdentity.of(recipeFile).findDifferenceIncludingSubjects(expected);
  }

  DatasetLayout createLayout() {
    return recipeFile.createLayout(root);
  }

  long getStartIndex() {
    return shard.getStartIndex(recipeFile.recipe());
  }

  long getEndIndex() {
    return shard.getEndIndex(recipeFile.recipe());
  }

  ResumeRowReader.Source getRowSource() {
    return new ResumeRowReader.Source(metadataDirectory, getStartIndex());
  }

  Path getManifestPath() {
    return metadataDirectory.resolve(DatasetLayout.MANIFEST_FILE);
  }

  /** Writes the shard's rows of the tables beside the manifest. Its files must be complete. */
  void writeTables() throws IOException {
    for (DerivedTable table : createLayout().listTables()) {
      table.write(metadataDirectory, shard.subjects(recipeFile.recipe()));
    }
  }

  TarFileStore createTarStore() {
    Output.TarOptions options = recipeFile.output().tarOptions();
    Map<String, Predicate<Subject>> splitsByName = new LinkedHashMap<>();
    for (Split split : options.listSplits()) {
      splitsByName.put(
          split.getLabel(), subject -> split.contains(subject, options.testFraction()));
    }
    return new TarFileStore(
        root,
        new ImpressionEncoder(createLayout()).createSampleEncoder(),
        splitsByName,
        options.samplesPerTar(),
        RecipeIdentity.of(recipeFile).computeDigest());
  }

  List<TarFileStore.TarFile> listTarFiles() {
    return createTarStore().listFiles(shard.subjects(recipeFile.recipe()));
  }

  /** Writes the tables and then the manifest of a shard whose tar files are complete. */
  void finishTarShard() throws IOException {
    writeTables();
    createTarStore()
        .createManifestTable()
        .write(metadataDirectory, shard.subjects(recipeFile.recipe()));
  }

  boolean isFinished() {
    return Files.exists(getManifestPath());
  }

  /**
   * Whether all shards of the dataset are finished. Starts with the next shard, which is the most
   * likely to be unfinished.
   */
  boolean areAllShardsFinished() {
    for (int offset = 1; offset <= shard.count(); offset++) {
      Shard other = new Shard((shard.number() - 1 + offset) % shard.count() + 1, shard.count());
      if (!of(root, other, recipeFile).isFinished()) {
        return false;
      }
    }
    return true;
  }
}
