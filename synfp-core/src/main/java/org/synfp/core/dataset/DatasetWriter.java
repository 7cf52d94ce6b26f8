package org.synfp.core.dataset;

import static com.google.common.base.Preconditions.checkArgument;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.LongConsumer;
import org.synfp.api.Generator;
import org.synfp.core.Population;
import org.synfp.core.dataset.index.ManifestJournal;
import org.synfp.core.dataset.tar.TarFileStore;
import org.synfp.core.support.DirectoryLock;
import org.synfp.encoding.ProgressListener;
import org.synfp.encoding.support.DatasetPaths;
import org.synfp.encoding.support.Directories;
import org.synfp.encoding.support.OrderedExecutor;

/** Writes a population as a dataset. Get one from {@link Dataset#writer}. Immutable. */
public final class DatasetWriter {
  private final Population population;
  private final Output output;
  private final int threadCount;
  private final ProgressListener progress;

  DatasetWriter(Population population, Output output, int threadCount, ProgressListener progress) {
    this.population = population;
    this.output = output;
    this.threadCount = threadCount;
    this.progress = progress;
  }

  /** Sets the formats and names of the files; by default, {@link Output#STANDARD}. */
  public DatasetWriter withOutput(Output output) {
    return new DatasetWriter(population, output, threadCount, progress);
  }

  /** Sets the number of threads, which does not affect the output; by default, one per CPU. */
  public DatasetWriter withThreads(int threadCount) {
    return new DatasetWriter(
        population, output, OrderedExecutor.validateThreadCount(threadCount), progress);
  }

  /**
   * Sets the listener that receives the number of completed images, on the thread that calls {@link
   * #write}. The images of missing fingers count as completed.
   */
  public DatasetWriter withProgress(ProgressListener progress) {
    return new DatasetWriter(population, output, threadCount, progress);
  }

  /** As {@link #withProgress(ProgressListener)}, for only the number of finished images. */
  public DatasetWriter withProgress(LongConsumer imageCountConsumer) {
    return withProgress((stage, completed, total, detail) -> imageCountConsumer.accept(completed));
  }

  /**
   * Writes the dataset to {@code directory}. Valid existing files of the same dataset are kept, so
   * this also resumes, repairs and extends one. Memory use does not grow with the number of images.
   *
   * @throws IOException with {@code directory} unmodified, if it has other content or another run
   *     is writing to it; or during the run, if a file cannot be written
   * @throws java.io.InterruptedIOException if the thread is interrupted; its interrupt flag stays
   *     set
   */
  public Dataset write(Path directory) throws IOException {
    ShardMetadata metadata =
        ShardMetadata.ofUnsharded(directory, createRecipeFile(population, output));
    prepareDirectory(metadata);
    DirectoryLock lock = DirectoryLock.acquireExclusive(directory);
    try (lock) {
      OutputDirectoryValidator.validateDirectory(
          metadata); // Repeated under the lock, in case of a concurrent run.
      Directories.deleteTemporaryFiles(directory);
      if (output.hasTarFiles()) {
        writeTarFiles(metadata);
      } else {
        writeFiles(metadata);
      }
      ShardMetadata.deleteAllMetadata(directory);
    } catch (IOException e) {
      OrderedExecutor.throwIfInterrupted(); // An interrupt surfaces as a closed-channel exception.
      throw e;
    }
    return new Dataset(directory, metadata.recipeFile());
  }

  /**
   * As {@link #write}, for one shard. Other threads, processes and machines may write other shards
   * to the same directory concurrently, and the last to finish merges them into the dataset of a
   * single run. Shards in several directories require {@link Dataset#join}.
   *
   * @return the dataset, if it is now complete
   * @throws IOException also if {@code directory} contains shards with a different shard count or
   *     subject count, or another run is writing {@code shard}
   */
  public Optional<Dataset> writeShard(Shard shard, Path directory) throws IOException {
    ShardMetadata metadata =
        ShardMetadata.of(directory, shard, createRecipeFile(population, output));
    prepareDirectory(metadata);
    try {
      return new ShardWriter(population, metadata, threadCount, progress).writeAndMerge()
          ? Optional.of(new Dataset(directory, metadata.recipeFile()))
          : Optional.empty();
    } catch (IOException e) {
      OrderedExecutor.throwIfInterrupted();
      throw e;
    }
  }

  /**
   * Creates the recipe file. If the generator provides no ground truth, omits the default templates
   * and rejects any other ground truth output.
   */
  static RecipeFile createRecipeFile(Population population, Output output) {
    checkArgument(
        output.naming() != FileNamingScheme.FVC || population.recipe().slapImpressions() == 0,
        "layout fvc names single fingers only, but the recipe has slaps; use layout synfp");
    Optional<Generator> inexactGenerator =
        population.recipe().profiles().stream()
            .map(population::generator)
            .filter(generator -> !generator.preservesGroundTruth())
            .findFirst();
    if (inexactGenerator.isEmpty()) {
      return RecipeFile.of(population, output);
    }
    checkArgument(
        output.hasImages()
            && output.extras().isEmpty()
            && (output.truth().isEmpty() || output.truth().equals(Output.STANDARD.truth())),
        "generator '%s' gives no ground truth, so its dataset cannot contain templates or labels",
        inexactGenerator.get().name());
    return RecipeFile.of(population, output.withTruth(List.of()));
  }

  private void prepareDirectory(ShardMetadata metadata) throws IOException {
    OrderedExecutor.throwIfInterrupted();
    EnrolmentRecordStore.validateRecipe(metadata.recipeFile());
    ImpressionFileStore.validateImageSize(metadata.createLayout());
    OutputDirectoryValidator.validateDirectory(metadata);
    if (Files.isDirectory(metadata.root())) {
      OutputDirectoryValidator.checkSamePrints(metadata, population);
    } else {
      Directories.createDirectory(metadata.root());
    }
  }

  private void writeFiles(ShardMetadata metadata) throws IOException {
    Path directory = metadata.root();
    List<ShardMetadata> previousShards = new ArrayList<>(ShardMetadata.listShards(directory));
    previousShards.add(metadata);
    DatasetLayout layout = metadata.createLayout();
    try (ManifestJournal journal = new ManifestJournal(layout.getManifestFormat(), directory)) {
      metadata.recipeFile().write(directory.resolve(DatasetPaths.RECIPE_FILE));
      new GenerationPass(
              metadata, GenerationPass.createRenderer(population, metadata), threadCount, progress)
          .run(previousShards, journal::appendRows);
      metadata.writeTables();
      layout.writeContactSheet();
      journal.commit();
    }
  }

  /** The dataset has no manifest, and so is marked as incomplete, until the last step. */
  private void writeTarFiles(ShardMetadata metadata) throws IOException {
    Files.deleteIfExists(metadata.getManifestPath());
    metadata.recipeFile().write(metadata.root().resolve(DatasetPaths.RECIPE_FILE));
    TarFileStore store = metadata.createTarStore();
    store.deleteTemporaryFiles();
    store.writeFiles(store.listFiles(), population, threadCount, progress);
    metadata.finishTarShard();
  }
}
