package org.synfp.spark;

import com.google.common.collect.Iterators;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayDeque;
import java.util.Iterator;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;
import org.synfp.core.Impression;
import org.synfp.core.Population;
import org.synfp.core.Recipe;
import org.synfp.core.Slap;
import org.synfp.core.Subject;
import org.synfp.core.dataset.Output;
import org.synfp.core.dataset.RecipeFile;
import org.synfp.core.dataset.Shard;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/**
 * Writes each shard in one task. A print depends only on its recipe and its subject, finger and
 * impression numbers, so a retried task writes the same rows.
 */
@Command(
    name = "generate",
    description = "Writes a recipe's prints as Parquet, one file per shard.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class GenerateJob implements Callable<Integer> {
  /** About one minute of CPU time. */
  private static final int PRINTS_PER_SHARD = 5000;

  @Parameters(index = "0", paramLabel = "RECIPE", description = "A JSON recipe, on the driver.")
  java.nio.file.Path recipeFile;

  @Parameters(
      index = "1",
      paramLabel = "OUT",
      description = "A new directory, such as hdfs:///gallery.")
  String outputDirectory;

  @Option(
      names = "--shards",
      paramLabel = "N",
      description = "Shard count (default: one per 5,000 prints, at least one per core).")
  @Nullable Integer requestedShardCount;

  @Override
  public Integer call() throws IOException {
    if (!Files.exists(recipeFile)) {
      throw new IOException(recipeFile + ": no such file on the driver");
    }
    RecipeFile inputRecipe = RecipeFile.read(recipeFile);
    ImpressionRows.validateOutput(inputRecipe.output());
    SerializablePopulation serializablePopulation = SerializablePopulation.of(inputRecipe);
    try (SparkSession spark = SparkGallery.createSession("generate")) {
      JavaSparkContext context = JavaSparkContext.fromSparkContext(spark.sparkContext());
      Configuration hadoopConfiguration = context.hadoopConfiguration();
      Path gallery = new Path(outputDirectory);
      if (gallery.getFileSystem(hadoopConfiguration).exists(gallery)) {
        throw new IOException(outputDirectory + " already exists; OUT must be a new directory");
      }
      int shardCount = computeShardCount(inputRecipe.recipe(), context.defaultParallelism());
      JavaRDD<Row> rows =
          context
              .parallelize(IntStream.rangeClosed(1, shardCount).boxed().toList(), shardCount)
              .flatMap(
                  number -> generateRows(serializablePopulation, new Shard(number, shardCount)));
      spark.createDataFrame(rows, ImpressionRows.SCHEMA).write().parquet(outputDirectory);
      serializablePopulation.write(gallery, hadoopConfiguration);
      System.out.println(
          outputDirectory
              + ": "
              + Shard.ALL.images(inputRecipe.recipe())
              + " prints in "
              + shardCount
              + " shards");
    }
    return 0;
  }

  private int computeShardCount(Recipe recipe, int coreCount) {
    long defaultCount =
        Math.min(Shard.MAX_COUNT, Math.max(coreCount, recipe.images() / PRINTS_PER_SHARD));
    int shardCount =
        requestedShardCount == null
            ? (int) defaultCount
            : new Shard(1, requestedShardCount).count();
    return Math.min(shardCount, recipe.subjects());
  }

  /**
   * Generates each print lazily, when Spark requests its row, and keeps one subject's fingers in
   * memory.
   */
  private static Iterator<Row> generateRows(
      SerializablePopulation serializablePopulation, Shard shard) throws IOException {
    Population population = serializablePopulation.createPopulation();
    Output output = serializablePopulation.parseOutput();
    return flatMapLazily(
        shard.subjects(population.recipe()).mapToObj(population::subject).iterator(),
        subject -> generateSubjectRows(subject, population.recipe(), output));
  }

  private static Iterator<Row> generateSubjectRows(Subject subject, Recipe recipe, Output output) {
    Iterator<Impression> impressions =
        flatMapLazily(
            subject.fingers().iterator(),
            finger ->
                IntStream.rangeClosed(1, recipe.impressions())
                    .mapToObj(finger::impression)
                    .iterator());
    // A slap retains its image, so it is removed from the queue when it is rendered.
    Iterator<Slap> slaps =
        Iterators.consumingIterator(new ArrayDeque<>(subject.slaps()).iterator());
    return Iterators.concat(
        Iterators.transform(
            impressions, impression -> ImpressionRows.createRow(subject, impression, output)),
        Iterators.transform(slaps, slap -> ImpressionRows.createRow(subject, slap, output)));
  }

  /** The iterator of {@code Stream.flatMap} would buffer all results of each element. */
  private static <A, B> Iterator<B> flatMapLazily(
      Iterator<A> elements, Function<A, Iterator<B>> mapper) {
    return Iterators.concat(Iterators.transform(elements, mapper::apply));
  }
}
