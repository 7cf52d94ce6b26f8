package org.synfp.spark;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.function.Function2;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;
import org.synfp.api.Extractor;
import org.synfp.api.Options;
import org.synfp.api.Plugins;
import org.synfp.core.Population;
import org.synfp.core.Recipe;
import org.synfp.core.dataset.Shard;
import org.synfp.eval.Evaluation;
import org.synfp.eval.GallerySearch;
import org.synfp.eval.GallerySearch.Reference;
import org.synfp.eval.PersonSearch;
import org.synfp.eval.PersonSearchResult;
import org.synfp.eval.ReportableResult;
import org.synfp.eval.SearchResult;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Searches all probes in one gallery partition per task, and merges the results. */
@Command(name = "search", description = "Searches probes in a gallery that generate wrote.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class SearchJob implements Callable<Integer> {
  private static final String FINGERS = "fingers";

  @Parameters(paramLabel = "GALLERY", description = "The directory of Parquet files.")
  String gallery;

  @Mixin Settings settings;

  @Option(
      names = "--report",
      paramLabel = "OUT",
      description = "A directory on the driver for report.html, report.json and candidates.csv.")
  @Nullable Path reportDirectory;

  /** Matchers are not serialisable, so each task looks up its own instance by name. */
  static final class Settings implements Serializable {
    private static final long serialVersionUID = 1;

    @Option(
        names = "--protocol",
        paramLabel = "NAME",
        description = "fingers (default), persons or deduplication.")
    String protocol = FINGERS;

    @Option(
        names = "--probes",
        paramLabel = "N",
        description = "Non-mated probe count (default: 100 fingers, or 300 persons).")
    @Nullable Integer nonMatedProbeCount;

    @Option(
        names = "--mated-probes",
        paramLabel = "N",
        description = "Mated probe count (default: 10 fingers, or 100 persons).")
    @Nullable Integer matedProbeCount;

    @Option(
        names = "--positions",
        paramLabel = "CODE",
        split = ",",
        description = "For persons and deduplication: the finger positions to fuse, in order.")
    List<String> positions = new ArrayList<>();

    @Option(names = "--matcher", paramLabel = "NAME", description = "Default: sourceafis.")
    String matcher = "sourceafis";

    @Option(names = "--option", paramLabel = "NAME=VALUE", description = "A matcher option.")
    Map<String, String> options = new LinkedHashMap<>();

    @Option(
        names = "--threshold",
        paramLabel = "SCORE",
        description = "Default: the matcher's threshold.")
    @Nullable Double threshold;

    @Option(names = "--templates", description = "Give the matcher the ground truth, not images.")
    boolean useTemplates;

    @Option(
        names = "--extractor",
        paramLabel = "NAME",
        description = "Give the matcher the minutiae that this extractor finds.")
    @Nullable String extractor;

    GallerySearch createFingerSearch(Population population) {
      if (!positions.isEmpty()) {
        throw new IllegalArgumentException(
            "--positions requires --protocol persons or deduplication");
      }
      return GallerySearch.of(createEvaluation(), population)
          .withProbes(
              requireNonNullElse(nonMatedProbeCount, GallerySearch.DEFAULT_NON_MATED_PROBES),
              requireNonNullElse(matedProbeCount, GallerySearch.DEFAULT_MATED_PROBES));
    }

    PersonSearch createPersonSearch() {
      PersonSearch search =
          switch (protocol) {
            case "persons" -> PersonSearch.identification(createEvaluation());
            case "deduplication" -> PersonSearch.deduplication(createEvaluation());
            default ->
                throw new IllegalArgumentException(
                    "unknown protocol '" + protocol + "'; known: fingers, persons, deduplication");
          };
      return search
          .withPositions(positions)
          .withProbes(
              requireNonNullElse(nonMatedProbeCount, PersonSearch.DEFAULT_NON_MATED_PROBES),
              requireNonNullElse(matedProbeCount, PersonSearch.DEFAULT_MATED_PROBES));
    }

    private Evaluation createEvaluation() {
      if (useTemplates && extractor != null) {
        throw new IllegalArgumentException("--templates and --extractor are mutually exclusive");
      }
      Evaluation evaluation = Evaluation.of(matcher, new Options(options)).withThreads(1);
      evaluation = threshold == null ? evaluation : evaluation.withThreshold(threshold);
      evaluation = useTemplates ? evaluation.withTemplates() : evaluation;
      return extractor == null
          ? evaluation
          : evaluation.withExtractor(Plugins.find(Extractor.class, extractor));
    }
  }

  @Override
  public Integer call() throws IOException {
    if (reportDirectory != null) {
      ReportableResult.prepare(reportDirectory, SearchResult.class, List.of());
    }
    ReportableResult result;
    try (SparkSession spark = SparkGallery.createSession("search")) {
      var galleryPath = new org.apache.hadoop.fs.Path(gallery);
      SerializablePopulation serializablePopulation =
          SerializablePopulation.read(galleryPath, spark.sparkContext().hadoopConfiguration());
      Recipe recipe = serializablePopulation.createPopulation().recipe();
      Dataset<Row> rows = spark.read().schema(ImpressionRows.SCHEMA).parquet(gallery);
      validateRowCount(rows, recipe);
      Dataset<Row> references = ReferenceRows.selectRows(rows, recipe, !settings.useTemplates);
      result =
          settings.protocol.equals(FINGERS)
              ? searchFingers(references, serializablePopulation, settings)
              : searchPersons(references, serializablePopulation, settings);
    }
    System.out.print(result.summary());
    if (reportDirectory != null) {
      result.write(reportDirectory);
    }
    return 0;
  }

  /** A missing or duplicated file would silently change the rates. */
  private void validateRowCount(Dataset<Row> rows, Recipe recipe) throws IOException {
    long actualCount = rows.count();
    long expectedCount = Shard.ALL.images(recipe);
    if (actualCount != expectedCount) {
      throw new IOException(
          gallery + " has " + actualCount + " prints, but its recipe specifies " + expectedCount);
    }
  }

  private static SearchResult searchFingers(
      Dataset<Row> references, SerializablePopulation serializablePopulation, Settings settings)
      throws IOException {
    // Validates the settings once, on the driver.
    settings.createFingerSearch(serializablePopulation.createPopulation());
    return searchPartitions(
            references,
            serializablePopulation,
            (population, partition) -> settings.createFingerSearch(population).run(partition))
        .treeReduce(SearchResult::plus);
  }

  private static PersonSearchResult searchPersons(
      Dataset<Row> references, SerializablePopulation serializablePopulation, Settings settings)
      throws IOException {
    // An empty gallery validates the settings once, on the driver.
    settings
        .createPersonSearch()
        .run(serializablePopulation.createPopulation(), Collections.emptyIterator());
    // A partition of a Parquet file may end between the fingers of one subject.
    Dataset<Row> wholeSubjects =
        references
            .repartition(references.javaRDD().getNumPartitions(), references.col("subject"))
            .sortWithinPartitions("subject", "position");
    return searchPartitions(
            wholeSubjects,
            serializablePopulation,
            (population, partition) -> settings.createPersonSearch().run(population, partition))
        .treeReduce(PersonSearchResult::plus);
  }

  private static <T> JavaRDD<T> searchPartitions(
      Dataset<Row> references,
      SerializablePopulation serializablePopulation,
      Function2<Population, Iterator<Reference>, T> search) {
    return references
        .javaRDD()
        .mapPartitions(
            rows -> {
              Population population = serializablePopulation.createPopulation();
              Iterator<Reference> partition =
                  new ReferenceRows(population.recipe()).toReferences(rows);
              return List.of(search.call(population, partition)).iterator();
            });
  }
}
