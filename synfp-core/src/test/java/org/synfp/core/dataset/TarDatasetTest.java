package org.synfp.core.dataset;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.synfp.core.dataset.DatasetFixtures.computeChecksums;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.synfp.api.Options;
import org.synfp.core.CaptureProfile;
import org.synfp.core.Population;
import org.synfp.core.Recipe;
import org.synfp.core.Subject;
import org.synfp.core.dataset.Output.Split;
import org.synfp.encoding.Format;
import org.synfp.encoding.PrintReader;
import org.synfp.encoding.support.Json;

class TarDatasetTest {
  /** Subject 2 is in the test split. */
  private static final Recipe RECIPE =
      DatasetFixtures.SMALL_RECIPE.withSubjects(3).withImpressions(2).withSize(64, 64);

  private static final Output DIRECTORY_OUTPUT =
      Output.STANDARD
          .withTruth(List.of(Format.JSON))
          .withLabels(Set.of(GroundTruthMap.RIDGES, GroundTruthMap.SKIN));
  private static final Output TAR_OUTPUT =
      DIRECTORY_OUTPUT
          .withNaming(FileNamingScheme.WEBDATASET)
          .withTestFraction(0.3)
          .withSamplesPerTar(4);

  private static Dataset reference;

  @TempDir Path directory;

  @BeforeAll
  static void writeReference(@TempDir Path referenceDirectory) throws IOException {
    reference = createWriter(RECIPE).withThreads(1).write(referenceDirectory);
  }

  @Test
  void membersEqualFilesOfDirectoryLayout() throws IOException {
    createWriter(RECIPE.withSubjects(1)).withOutput(DIRECTORY_OUTPUT).write(directory);
    Map<String, byte[]> members = readMembers(reference.tarFiles(Split.TRAIN).subList(0, 1));

    assertThat(List.copyOf(members.keySet()).subList(6, 12))
        .containsExactly(
            "1_2_2.png",
            "1_2_2.minutiae.json",
            "1_2_2.ridges.png",
            "1_2_2.skin.npy",
            "1_2_2.cls",
            "1_2_2.json");
    Map.of(
            "1_2_2.png", "images/000/1_2_2.png",
            "1_2_2.minutiae.json", "images/000/1_2_2.json",
            "1_2_2.ridges.png", "ridges/000/1_2_2.png",
            "1_2_2.skin.npy", "skin/000/1_2_2.npy")
        .forEach(
            (name, file) ->
                assertThat(directory.resolve(file)).hasBinaryContent(members.get(name)));
  }

  @Test
  void streamEqualsTarFilesOfItsSplit() throws IOException {
    for (Split split : List.of(Split.TRAIN, Split.TEST)) {
      assertThat(readMembers(createStream().withSplit(split).withSubjects(1, 3)))
          .isNotEmpty()
          .containsExactlyEntriesOf(readMembers(reference.tarFiles(split)));
    }
  }

  @Test
  void workerTakesEveryNthSubjectBeyondRecipeUpToLimit() throws IOException {
    Map<String, byte[]> members =
        readMembers(createStream().withWorker(2, 3).withSubjects(3, 100).withLimit(3));

    assertThat(members.keySet())
        .filteredOn(name -> name.endsWith(".cls"))
        .containsExactly("5_2_1.cls", "5_2_2.cls", "8_2_1.cls");
    assertThat(members.get("8_2_1.cls")).asString(UTF_8).isEqualTo("7");
  }

  @Test
  void endlessStreamPropagatesWriteError() throws IOException {
    OutputStream closedStream = OutputStream.nullOutputStream();
    closedStream.close();

    assertThatThrownBy(() -> createStream().withThreads(1).writeTo(closedStream))
        .hasMessage("Stream closed");
  }

  @Test
  void splitKeepsDuplicatesAndTwinsTogether() {
    Population population =
        Population.of(
            RECIPE
                .withSubjects(1000)
                .withDuplicates(0.2)
                .withPeople(new Options(Map.of("twins", "0.5"))));
    int relativeCount = 0;
    int testCount = 0;
    for (Subject subject : population.subjects().toList()) {
      boolean isTest = Split.TEST.contains(subject, 0.5);
      testCount += isTest ? 1 : 0;
      assertThat(Split.TRAIN.contains(subject, 0.5)).isNotEqualTo(isTest);
      for (int relative :
          IntStream.concat(
                  subject.duplicateOf().stream(), subject.traits().orElseThrow().twinOf().stream())
              .toArray()) {
        relativeCount++;
        assertThat(Split.TEST.contains(population.subject(relative), 0.5)).isEqualTo(isTest);
      }
    }
    assertThat(relativeCount).isGreaterThan(300);
    assertThat(testCount).isBetween(450, 550);
  }

  @Test
  void duplicateHasClassOfItsOriginal() throws IOException {
    Population population = Population.of(RECIPE.withSubjects(100).withDuplicates(0.2));
    Subject duplicate =
        population.subjects().filter(s -> s.duplicateOf().isPresent()).findFirst().orElseThrow();
    int number = duplicate.number();

    Json attributes =
        readAttributes(
            readMembers(SampleStream.of(population).withSubjects(number, number).withLimit(1)),
            number + "_2_1");

    assertThat(attributes.get("subject").asDouble()).isEqualTo(number);
    assertThat(attributes.get("class_index").asDouble())
        .isEqualTo(duplicate.duplicateOf().getAsInt() - 1);
  }

  @Test
  void rerunRewritesOnlyDamagedFiles() throws IOException {
    DatasetFixtures.copyDirectory(reference.folder(), directory);
    Path intactFile = directory.resolve("samples/train-000000.tar");
    Files.setLastModifiedTime(intactFile, FileTime.fromMillis(0));
    Path damagedFile = directory.resolve("samples/train-000001.tar");
    byte[] content = Files.readAllBytes(damagedFile);
    content[600] ^= 1;
    Files.write(damagedFile, content);
    Files.delete(directory.resolve("checksums/test-000001.csv"));
    Path extraFile = Files.createFile(directory.resolve("samples/train-000002.tar"));

    assertThat(Dataset.open(directory).verify().firstFaults())
        .containsExactly(
            damagedFile + " does not match its checksum",
            directory.resolve("checksums/test-000001.csv") + " is missing",
            extraFile + " is not part of the dataset");

    Files.move(extraFile, extraFile.resolveSibling(".synfp-1.part"));
    assertThat(createWriter(RECIPE).withThreads(3).write(directory).verify())
        .isEqualTo(new VerificationResult(6, 0, List.of()));
    assertThat(computeChecksums(directory)).isEqualTo(computeChecksums(reference.folder()));
    assertThat(Files.getLastModifiedTime(intactFile).toMillis()).isZero();
  }

  @Test
  void verifyReportsEditedManifest() throws IOException {
    DatasetFixtures.copyDirectory(reference.folder(), directory);
    DatasetFixtures.editFile(
        directory.resolve("manifest.csv"), text -> text.replace(",test,1,", ",train,1,"));

    assertThat(Dataset.open(directory).verify().firstFaults())
        .first()
        .asString()
        .contains("edited");
  }

  @Test
  void extensionEqualsSingleRunAndShrinkingIsRejected() throws IOException {
    createWriter(RECIPE.withSubjects(1)).write(directory);
    createWriter(RECIPE).write(directory);

    assertThatThrownBy(() -> createWriter(RECIPE.withSubjects(2)).write(directory))
        .hasMessageContaining("holds 3 subjects");
    assertThat(computeChecksums(directory)).isEqualTo(computeChecksums(reference.folder()));
  }

  @Test
  void joinedShardsEqualSingleRun() throws IOException {
    Path first = directory.resolve("first");
    Path second = directory.resolve("second");
    createWriter(RECIPE).writeShard(new Shard(1, 2), first);
    createWriter(RECIPE).writeShard(new Shard(2, 2), second);
    assertThatThrownBy(() -> Dataset.open(first)).hasMessageContaining("of 2 shards it lacks 2");

    Path joined = Dataset.join(directory.resolve("joined"), List.of(first, second)).folder();
    assertThat(createWriter(RECIPE).writeShard(new Shard(2, 2), first)).isPresent();

    assertThat(computeChecksums(joined))
        .isEqualTo(computeChecksums(first))
        .isEqualTo(computeChecksums(reference.folder()));
    Files.delete(second.resolve("samples/train-000001.tar"));
    createWriter(RECIPE).writeShard(new Shard(1, 2), directory.resolve("third"));
    assertThatThrownBy(() -> Dataset.join(directory.resolve("third"), List.of(second)))
        .hasMessageContaining("train-000001.tar is missing; generate shard 2/2 again");
  }

  @Test
  void readersRejectTarLayout() {
    assertThatThrownBy(reference::entries).hasMessageContaining("--layout synfp");
    assertThatThrownBy(() -> PrintReader.standard().images(reference.folder()))
        .hasMessageContaining("has layout webdataset");
  }

  @Test
  void invalidOptionsAreRejected() {
    assertThatThrownBy(() -> Output.STANDARD.withTestFraction(0.1))
        .hasMessageContaining("are for layout webdataset");
    assertThatThrownBy(() -> TAR_OUTPUT.withTestFraction(1)).hasMessageContaining("less than 1");
    assertThatThrownBy(() -> TAR_OUTPUT.withFormat(Format.WSQ)).hasMessageContaining("not wsq");
    assertThatThrownBy(
            () -> readMembers(createStream().withOutput(Output.STANDARD).withSplit(Split.TEST)))
        .hasMessageContaining("requires a test fraction");
  }

  @Test
  @EnabledIfSystemProperty(named = "synfp.slow", matches = "true")
  void slapHasSegmentsAndContactlessPrintHasPhoto() throws IOException {
    Recipe recipe =
        RECIPE
            .withProfiles(
                List.of(CaptureProfile.preset("contactless"), CaptureProfile.preset("slap")))
            .withImpressions(1);

    Map<String, byte[]> members = readMembers(SampleStream.of(Population.of(recipe)).withLimit(2));

    assertThat(members).containsKey("1_2_1.photo.png").doesNotContainKey("1_13_1.photo.png");
    List<Json> segments = readAttributes(members, "1_13_1").get("segments").asList();
    assertThat(segments).hasSize(4);
    assertThat(members.get("1_2_1.cls"))
        .asString(UTF_8)
        .isEqualTo(segments.get(0).get("class_index").asText());
  }

  private static DatasetWriter createWriter(Recipe recipe) {
    return Dataset.writer(Population.of(recipe)).withOutput(TAR_OUTPUT);
  }

  private static SampleStream createStream() {
    return SampleStream.of(Population.of(RECIPE)).withOutput(TAR_OUTPUT);
  }

  private static Json readAttributes(Map<String, byte[]> members, String key) throws IOException {
    return Json.read(new String(members.get(key + ".json"), UTF_8), key);
  }

  private static Map<String, byte[]> readMembers(SampleStream stream) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    stream.writeTo(out);
    return parseMembers(out.toByteArray());
  }

  private static Map<String, byte[]> readMembers(List<Path> tarFiles) throws IOException {
    Map<String, byte[]> members = new LinkedHashMap<>();
    for (Path file : tarFiles) {
      members.putAll(parseMembers(Files.readAllBytes(file)));
    }
    return members;
  }

  private static Map<String, byte[]> parseMembers(byte[] content) throws IOException {
    Map<String, byte[]> members = new LinkedHashMap<>();
    TarArchiveInputStream archive = new TarArchiveInputStream(new ByteArrayInputStream(content));
    for (TarArchiveEntry entry = archive.getNextEntry();
        entry != null;
        entry = archive.getNextEntry()) {
      members.put(entry.getName(), archive.readAllBytes());
    }
    return members;
  }
}
