package org.synfp.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.hadoop.ParquetReader;
import org.apache.parquet.hadoop.example.GroupReadSupport;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.synfp.api.Options;
import org.synfp.core.Recipe;
import org.synfp.core.dataset.Dataset;
import org.synfp.core.dataset.Entry;
import org.synfp.eval.Evaluation;
import org.synfp.eval.GallerySearch;
import org.synfp.eval.PersonSearch;
import org.synfp.eval.PersonSearchResult;
import org.synfp.eval.SearchResult;
import org.synfp.spark.LocalCluster.Task;

/** Submits the shaded jar to a cluster that has only Spark's own jars. */
@Timeout(600)
class SparkGalleryTest {
  private static final String RECIPE_TEMPLATE =
      "{\"subjects\": 8, \"impressions\": 2, \"width\": 300, \"height\": 420, \"generator\": %s}";

  @TempDir static Path directory;

  private static Dataset expectedDataset;
  private static Path pluginJar;

  @BeforeAll
  static void writeExpectedDatasetAndPluginJar() throws IOException {
    Recipe recipe = Recipe.preset("optical").withSubjects(8).withImpressions(2).withSize(300, 420);
    expectedDataset = Dataset.write(recipe, directory.resolve("single"));
    pluginJar = TestPlugins.writeJar(directory.resolve("plugins.jar"));
  }

  @Test
  void generateAndSearchOnTwoExecutorsMatchSingleProcess() throws Exception {
    Path gallery = directory.resolve("gallery");
    Path recipe =
        Files.writeString(directory.resolve("a.json"), RECIPE_TEMPLATE.formatted("\"learned\""));
    try (LocalCluster cluster = submitJob("generate", "generate", recipe, gallery, "--shards=4")) {
      assertThat(cluster.awaitSuccess()).contains("32 prints in 4 shards");
      assertRanOnTwoExecutors(cluster.readTasks());
    }
    assertMatchesExpectedDataset(gallery);

    SearchResult expectedResult =
        GallerySearch.of(
                Evaluation.of(new TestPlugins.ScaledMatcher().with(Options.NONE.with("factor", 2))),
                expectedDataset.population())
            .withProbes(2, 2)
            .run(expectedDataset);
    expectedResult.write(directory.resolve("alone"));
    Path report = directory.resolve("report");
    try (LocalCluster cluster =
        submitJob(
            "search",
            "search",
            gallery,
            "--matcher=scaled",
            "--option=factor=2",
            "--probes=2",
            "--mated-probes=2",
            "--report=" + report)) {
      assertThat(cluster.awaitSuccess())
          .contains("16 fingers", "threshold 80")
          .isEqualTo(expectedResult.summary());
      assertRanOnTwoExecutors(cluster.readTasks());
    }
    assertThat(report.resolve("candidates.csv"))
        .hasSameBinaryContentAs(directory.resolve("alone/candidates.csv"));
  }

  @Test
  void generateWritesSameImagesAfterExecutorIsKilled() throws Exception {
    Path gallery = directory.resolve("killed");
    Path pidFile = directory.resolve("pid");
    String generator = "{\"name\": \"hanging\", \"options\": {\"pid-file\": \"" + pidFile + "\"}}";
    Path recipe =
        Files.writeString(directory.resolve("b.json"), RECIPE_TEMPLATE.formatted(generator));

    try (LocalCluster cluster = submitJob("kill", "generate", recipe, gallery, "--shards=4")) {
      cluster.killExecutorByPidFile(pidFile);
      cluster.awaitSuccess();

      List<Task> tasks = cluster.readTasks();
      Task lostTask =
          tasks.stream().filter(t -> t.reason().equals("ExecutorLostFailure")).findAny().get();
      assertThat(tasks)
          .filteredOn(task -> task.index() == lostTask.index() && task.reason().equals("Success"))
          .singleElement()
          .matches(retry -> retry.attempt() > 0 && !retry.executor().equals(lostTask.executor()));
    }
    assertMatchesExpectedDataset(gallery);
  }

  @Test
  void deduplicationOfSlapsOnTwoExecutorsMatchesSingleProcess() throws Exception {
    Recipe recipe =
        Recipe.preset("slap")
            .withSubjects(6)
            .withFingers(3)
            .withImpressions(1)
            .withDuplicates(0.5)
            .withPeople(Options.NONE.with("missing", 0.2));
    Dataset dataset = Dataset.write(recipe, directory.resolve("slaps"));
    PersonSearchResult expectedResult =
        PersonSearch.deduplication(Evaluation.of("sourceafis")).run(dataset.population(), dataset);
    expectedResult.write(directory.resolve("expected-slap-report"));
    assertThat(expectedResult.overall().rankOne().orElseThrow().count()).isPositive();

    Path gallery = directory.resolve("slap-gallery");
    Path recipeFile = dataset.folder().resolve("recipe.json");
    try (LocalCluster cluster = submitJob("slaps", "generate", recipeFile, gallery, "--shards=2")) {
      cluster.awaitSuccess();
    }
    Path report = directory.resolve("slap-report");
    try (LocalCluster cluster =
        submitJob("persons", "search", gallery, "--protocol=deduplication", "--report=" + report)) {
      assertThat(cluster.awaitSuccess()).isEqualTo(expectedResult.summary());
    }
    assertThat(report.resolve("candidates.csv"))
        .hasSameBinaryContentAs(directory.resolve("expected-slap-report/candidates.csv"));
  }

  private static LocalCluster submitJob(String name, Object... arguments) throws IOException {
    return new LocalCluster(directory.resolve("cluster-" + name), pluginJar, arguments);
  }

  private static void assertRanOnTwoExecutors(List<Task> tasks) {
    assertThat(tasks).extracting(Task::reason).containsOnly("Success");
    assertThat(tasks).extracting(Task::executor).containsOnly("0", "1");
  }

  private static void assertMatchesExpectedDataset(Path gallery) throws IOException {
    Map<String, Group> rows = readRows(gallery);
    assertThat(rows).hasSize(32);
    try (Stream<Entry> entries = expectedDataset.entries()) {
      for (Entry entry : entries.toList()) {
        Group row = rows.get(entry.name());
        assertThat(entry.file()).hasBinaryContent(row.getBinary("image", 0).getBytes());
        assertThat(entry.file().resolveSibling(entry.name() + ".iso"))
            .hasBinaryContent(row.getBinary("template", 0).getBytes());
        assertThat(row.getString("profile", 0)).isEqualTo(entry.profile().name());
        assertThat(row.getString("class", 0)).isEqualTo(entry.pattern().label());
        assertThat(row.getDouble("rotation", 0))
            .isCloseTo(Math.toDegrees(entry.pose().rotation()), within(1e-4));
      }
    }
  }

  static Map<String, Group> readRows(Path gallery) throws IOException {
    Map<String, Group> rows = new HashMap<>();
    var files = new org.apache.hadoop.fs.Path(gallery.toUri());
    try (ParquetReader<Group> reader =
        ParquetReader.builder(new GroupReadSupport(), files).build()) {
      for (Group row = reader.read(); row != null; row = reader.read()) {
        String name =
            row.getInteger("subject", 0)
                + ("_" + row.getInteger("position", 0))
                + ("_" + row.getInteger("impression", 0));
        assertThat(rows.put(name, row)).as("duplicate row of " + name).isNull();
      }
    }
    return rows;
  }
}
