package org.synfp.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.parquet.example.data.Group;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.synfp.core.FingerPosition;
import org.synfp.core.dataset.Dataset;
import org.synfp.core.dataset.Entry;
import org.synfp.core.dataset.RecipeFile;
import org.synfp.core.dataset.SlapEntry;

/** Compares the rows of slaps and people with the files of the same recipe's dataset. */
@Timeout(600)
class WholePersonRowsTest {
  private static final String RECIPE =
      """
      {"preset": "tenprint", "subjects": 2, "fingers": [2], "generator": "gabor",
       "people": {"missing": 0.4}, "duplicates": 0.5}
      """;

  @Test
  void rowsMatchDatasetFiles(@TempDir Path directory) throws Exception {
    Path recipe = Files.writeString(directory.resolve("recipe.json"), RECIPE);
    Path gallery = directory.resolve("gallery");
    Path pluginJar = TestPlugins.writeJar(directory.resolve("plugins.jar"));
    try (LocalCluster cluster =
        new LocalCluster(directory.resolve("cluster"), pluginJar, "generate", recipe, gallery)) {
      cluster.awaitSuccess();
    }
    Dataset dataset = Dataset.write(RecipeFile.read(recipe).recipe(), directory.resolve("dataset"));

    assertRowsMatchDataset(SparkGalleryTest.readRows(gallery), dataset);
  }

  static void assertRowsMatchDataset(Map<String, Group> rows, Dataset dataset) throws IOException {
    assertThat(rows).hasSize((int) dataset.imageCount());
    try (Stream<Entry> entries = dataset.entries();
        Stream<SlapEntry> slaps = dataset.slaps()) {
      for (Entry entry : entries.toList()) {
        assertSameFiles(rows.get(entry.name()), entry.file(), entry.name());
      }
      for (SlapEntry slap : slaps.toList()) {
        Group row = rows.get(slap.name());
        assertSameFiles(row, slap.file(), slap.name());
        assertThat(row.getInteger("age", 0)).isEqualTo(slap.traits().orElseThrow().age());
        assertThat(readElements(row, "segments"))
            .extracting(
                segment -> List.of(segment.getInteger("position", 0), segment.getInteger("y4", 0)))
            .isEqualTo(
                slap.segments().stream()
                    .map(
                        segment ->
                            List.of(
                                segment.position().code(), (int) segment.box().bottomRight().y()))
                    .toList());
      }
    }
    Group duplicateRow = rows.get("2_13_1");
    assertThat(duplicateRow.getInteger("duplicate_of", 0)).isEqualTo(dataset.duplicates().get(2));
    assertThat(readElements(duplicateRow, "missing"))
        .extracting(finger -> finger.getInteger("position", 0))
        .containsAll(
            dataset.missingFingers().get(2).keySet().stream().map(FingerPosition::code).toList());
  }

  private static void assertSameFiles(Group row, Path imageFile, String name) {
    assertThat(imageFile).hasBinaryContent(row.getBinary("image", 0).getBytes());
    assertThat(imageFile.resolveSibling(name + ".iso"))
        .hasBinaryContent(row.getBinary("template", 0).getBytes());
  }

  /** Returns the elements of a Parquet list of structs. */
  private static List<Group> readElements(Group row, String column) {
    Group list = row.getGroup(column, 0);
    return IntStream.range(0, list.getFieldRepetitionCount("list"))
        .mapToObj(index -> list.getGroup("list", index).getGroup("element", 0))
        .toList();
  }
}
