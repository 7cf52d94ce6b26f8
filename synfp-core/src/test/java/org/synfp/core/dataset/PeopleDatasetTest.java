package org.synfp.core.dataset;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.synfp.core.dataset.DatasetFixtures.computeChecksums;
import static org.synfp.core.dataset.DatasetFixtures.copyDirectory;
import static org.synfp.core.dataset.DatasetFixtures.editFile;
import static org.synfp.core.dataset.DatasetFixtures.readEntries;
import static org.synfp.core.dataset.DatasetFixtures.resaveAsSpreadsheet;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.synfp.api.Options;
import org.synfp.core.CaptureProfile;
import org.synfp.core.FingerCondition;
import org.synfp.core.FingerPosition;
import org.synfp.core.Impression;
import org.synfp.core.Population;
import org.synfp.core.Recipe;
import org.synfp.core.Subject;
import org.synfp.encoding.ProgressListener;

/** Datasets with traits, missing fingers, re-enrolments and elapsed time. */
class PeopleDatasetTest {
  private static final Recipe RECIPE = createRecipe();
  private static final Population POPULATION = Population.of(RECIPE);

  @TempDir static Path expectedDirectory;
  @TempDir Path directory;

  private static Recipe createRecipe() {
    CaptureProfile profile =
        DatasetFixtures.SMALL_RECIPE.withImpressions(1).withSize(64, 64).profiles().get(0);
    return DatasetFixtures.SMALL_RECIPE
        .withSubjects(8)
        .withFingers(2)
        .withProfiles(List.of(profile, profile.withName("later").withElapsedYears(2.5)))
        .withPeople(Options.NONE.with("missing", 0.3).with("bandaged", 0.3).with("twins", 0.8))
        .withDuplicates(0.25);
  }

  @BeforeAll
  static void writeExpectedDataset() throws IOException {
    Dataset.writer(POPULATION).withThreads(1).write(expectedDirectory);
  }

  @Test
  void entriesAreThoseOfPresentFingers() throws IOException {
    Dataset dataset = Dataset.open(expectedDirectory);
    List<Entry> entries = readEntries(dataset);

    assertThat(POPULATION.subjects()).anyMatch(subject -> subject.fingers().isEmpty());
    assertThat(entries)
        .extracting(Entry::name)
        .isEqualTo(POPULATION.impressions().map(Impression::name).toList());
    assertThat(entries)
        .allMatch(entry -> entry.traits().equals(POPULATION.subject(entry.subject()).traits()))
        .anyMatch(entry -> entry.traits().orElseThrow().twinOf().isPresent());
    assertThat(dataset.imageCount()).isEqualTo(entries.size()).isEqualTo(Shard.ALL.images(RECIPE));
    assertThat(dataset.verify()).isEqualTo(new VerificationResult(entries.size(), 0, List.of()));
    List<String> lines = Files.readAllLines(expectedDirectory.resolve("manifest.csv"));
    assertThat(lines.get(0)).endsWith(",profile,sex,age,manual_work,twin_of,elapsed_years");
    assertThat(lines.get(1)).endsWith(",0");
    assertThat(lines.get(2)).endsWith(",2.5");
  }

  @Test
  void tablesListMissingFingersAndDuplicates() throws IOException {
    List<String> missingLines = new ArrayList<>(List.of("subject,position,condition"));
    List<String> duplicateLines = new ArrayList<>(List.of("subject,duplicate_of"));
    Dataset dataset = Dataset.open(expectedDirectory);
    for (Subject subject : POPULATION.subjects().toList()) {
      Map<FingerPosition, FingerCondition> stored =
          dataset.missingFingers().getOrDefault(subject.number(), Map.of());
      for (FingerPosition position : RECIPE.fingers()) {
        FingerCondition condition = subject.condition(position);
        assertThat(stored.getOrDefault(position, FingerCondition.PRESENT)).isEqualTo(condition);
        if (condition != FingerCondition.PRESENT) {
          missingLines.add(subject + "," + position.code() + "," + condition.label());
        }
      }
      subject.duplicateOf().ifPresent(original -> duplicateLines.add(subject + "," + original));
    }

    assertThat(Files.readAllLines(expectedDirectory.resolve("missing.csv")))
        .isEqualTo(missingLines);
    assertThat(Files.readAllLines(expectedDirectory.resolve("duplicates.csv")))
        .isEqualTo(duplicateLines);
    assertThat(dataset.duplicates())
        .hasSize(2)
        .allSatisfy(
            (subject, original) ->
                assertThat(POPULATION.subject(subject).duplicateOf()).hasValue(original));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "missing.csv | ,missing | ,bandaged | 'bandaged was edited, added or repeated'",
        "missing.csv | .*,bandaged\\n | '' | missing.csv lacks the row",
        "missing.csv | .*,missing\\n | $0$0 | 'missing was edited, added or repeated'",
        "missing.csv | condition | state | no header row contains the columns",
        "duplicates.csv | \\d+,\\d+\\n | '' | duplicates.csv lacks the row",
        "duplicates.csv | ,\\d+ | ,8 | 'line 2: the row'",
        "duplicates.csv | ,\\d+ | ,x | 'line 2: duplicate_of must be a number'",
        "manifest.csv | male,\\d+ | male,99 | the ground truth of",
        "manifest.csv | ,2\\.5\\n | ',3\n' | 'elapsed_years of this impression is 2.5, not 3'",
        "manifest.csv | images.*\\n | '' | manifest.csv lacks",
      })
  void verifyReportsEditedRowAndWriteRepairsIt(
      String fileName, String regex, String replacement, String expectedError) throws IOException {
    copyDirectory(expectedDirectory, directory);
    editFile(directory.resolve(fileName), text -> text.replaceFirst(regex, replacement));

    assertThat(Dataset.open(directory).verify().firstFaults())
        .anyMatch(error -> error.contains(expectedError));
    Dataset.write(RECIPE, directory);
    assertThat(computeChecksums(directory)).isEqualTo(computeChecksums(expectedDirectory));
  }

  @Test
  void verifyReportsDeletedTableAndImageOfMissingFinger() throws IOException {
    copyDirectory(expectedDirectory, directory);
    Dataset dataset = Dataset.open(directory);
    int subject = dataset.missingFingers().firstKey();
    int position = dataset.missingFingers().get(subject).keySet().iterator().next().code();
    Path extraFile =
        Files.createFile(directory.resolve("images/000/" + subject + "_" + position + "_1.png"));
    Files.delete(directory.resolve("duplicates.csv"));

    assertThat(dataset.verify().firstFaults())
        .containsExactly(
            directory.resolve("duplicates.csv") + " is missing",
            extraFile + " is not part of the dataset");
  }

  @Test
  void verifyAcceptsTablesSavedBySpreadsheet() throws IOException {
    copyDirectory(expectedDirectory, directory);
    for (String fileName : List.of("manifest.csv", "missing.csv", "duplicates.csv")) {
      resaveAsSpreadsheet(directory.resolve(fileName));
    }
    Dataset dataset = Dataset.open(directory);

    assertThat(dataset.verify().firstFaults()).isEmpty();
    assertThat(dataset.missingFingers())
        .isEqualTo(Dataset.open(expectedDirectory).missingFingers());
    assertThat(dataset.duplicates()).isEqualTo(Dataset.open(expectedDirectory).duplicates());
  }

  @Test
  void joinedShardsAndExtendedDatasetEqualSingleRun() throws IOException {
    DatasetWriter writer = Dataset.writer(POPULATION).withThreads(3);
    Path extended = directory.resolve("extended");
    Dataset.write(RECIPE.withSubjects(3), extended);
    writer.writeShard(new Shard(1, 2), extended);
    writer.writeShard(new Shard(2, 2), directory.resolve("shard"));
    Dataset.join(extended, List.of(directory.resolve("shard")));

    assertThat(computeChecksums(extended)).isEqualTo(computeChecksums(expectedDirectory));
  }

  @Test
  void datasetWithoutAnyPresentFingerIsValid() throws IOException {
    Dataset dataset = Dataset.write(RECIPE.withPeople(Options.NONE.with("missing", 1)), directory);

    assertThat(dataset.verify()).isEqualTo(new VerificationResult(0, 0, List.of()));
    assertThat(dataset.missingFingers()).hasSize(8);
  }

  @Test
  void datasetOfAnotherReleaseIsVerifiedAgainstItsMissingTable() throws IOException {
    String json = RecipeFile.of(POPULATION, Output.STANDARD).json();
    RecipeFile recipeFile = RecipeFile.parse(json.replace(ReleaseVersion.current(), "0.0.1"));
    ShardMetadata metadata = ShardMetadata.of(directory, Shard.ALL, recipeFile);
    metadata.createDirectories();
    new GenerationPass(
            metadata, GenerationPass.createRenderer(POPULATION, metadata), 1, ProgressListener.NONE)
        .finishShard(List.of());
    assertThatIOException()
        .isThrownBy(() -> Dataset.join(directory, List.of()))
        .withMessageContaining("release 0.0.1; join them with that release");
    ShardMerger.mergeInPlace(directory, recipeFile);

    assertThat(Dataset.open(directory).verify().firstFaults()).isEmpty();
    editFile(directory.resolve("missing.csv"), text -> text.replaceFirst(".*,bandaged\n", ""));
    assertThat(Dataset.open(directory).verify().firstFaults())
        .singleElement()
        .asString()
        .contains("manifest.csv lacks");
  }
}
