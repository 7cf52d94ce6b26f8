package org.synfp.core.dataset;

import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.synfp.core.Population;
import org.synfp.core.Recipe;
import org.synfp.core.support.DirectoryLock;
import org.synfp.encoding.Format;
import org.synfp.encoding.support.OrderedExecutor;

@EnabledIfSystemProperty(named = "synfp.slow", matches = "true")
class ShardedDatasetTest {
  private static final Recipe FOUR_SUBJECT_RECIPE =
      DatasetFixtures.SMALL_RECIPE.withSubjects(4).withImpressions(2);
  private static final FileTime OLD_TIMESTAMP = FileTime.fromMillis(0);

  @TempDir Path directory;

  static Stream<Arguments> provideDatasets() {
    Output standard = Output.STANDARD;
    return Stream.of(
        arguments(FOUR_SUBJECT_RECIPE, standard.with(GroundTruthMap.MASKS), 3),
        arguments(
            createSmallRecipe("paper").withSubjects(3),
            standard.withNaming(FileNamingScheme.FVC),
            2),
        arguments(createSmallRecipe("latent"), standard, 2),
        arguments(createSmallRecipe("hard").withFingers(2), standard.withFormat(Format.AN2), 5),
        arguments(
            createSmallRecipe("easy").withSubjects(1), standard.withFormat(Format.XYT_M1), 2));
  }

  @ParameterizedTest
  @MethodSource("provideDatasets")
  void shardedOutputEqualsSingleRunOutput(Recipe recipe, Output output, int shardCount)
      throws IOException {
    DatasetWriter writer = createWriter(recipe).withOutput(output);
    Map<String, String> expectedContents =
        DatasetFixtures.computeChecksums(writer.write(resolvePath("single")).folder());
    List<Path> shardDirectories = new ArrayList<>();
    List<Optional<Dataset>> concurrentResults = new ArrayList<>();
    try (OrderedExecutor<Optional<Dataset>> executor =
        new OrderedExecutor<>(shardCount, concurrentResults::add)) {
      for (int number = shardCount; number >= 1; number--) {
        Shard shard = new Shard(number, shardCount);
        shardDirectories.add(resolvePath("part" + number));
        writer.writeShard(shard, resolvePath("part" + number));
        copyDirectory(resolvePath("part" + number), resolvePath("copied"));
      }
      for (int number = 1; number <= shardCount; number++) {
        Shard shard = new Shard(number, shardCount);
        executor.submit(() -> writer.writeShard(shard, resolvePath("shared")));
      }
      executor.awaitCompletion();
    }
    Map<String, String> firstShardContents =
        DatasetFixtures.computeChecksums(shardDirectories.get(0));

    Dataset.join(resolvePath("joined"), shardDirectories);
    Dataset.join(resolvePath("copied"), List.of());

    assertThat(concurrentResults).anyMatch(Optional::isPresent);
    for (String name : List.of("shared", "joined", "copied")) {
      assertThat(DatasetFixtures.computeChecksums(resolvePath(name)))
          .as(name)
          .isEqualTo(expectedContents);
      assertThat(resolvePath(name).toFile().list())
          .containsOnly(resolvePath("single").toFile().list());
    }
    assertThat(DatasetFixtures.computeChecksums(shardDirectories.get(0)))
        .isEqualTo(firstShardContents);
    assertThat(Dataset.join(resolvePath("shared"), List.of()).verify().firstFaults()).isEmpty();
  }

  @Test
  void missingShardsAreReportedAndUnshardedRunCompletesThem() throws IOException {
    assertThat(createWriter(FOUR_SUBJECT_RECIPE).writeShard(new Shard(2, 4), resolvePath("out")))
        .isEmpty();
    Path reusedFile =
        Files.setLastModifiedTime(resolvePath("out/images/000/2_2_2.png"), OLD_TIMESTAMP);

    assertRejected(() -> Dataset.open(resolvePath("out")), "of 4 shards it lacks 1,3-4");
    assertRejected(() -> Dataset.join(resolvePath("out"), List.of()), "of 4 shards it lacks 1,3-4");
    assertRejected(
        () -> Dataset.join(resolvePath("new"), List.of(resolvePath("out"), resolvePath("out"))),
        "lacks 1,3-4");
    assertThat(resolvePath("new")).doesNotExist();

    createWriter(FOUR_SUBJECT_RECIPE).write(resolvePath("out"));
    assertThat(Files.getLastModifiedTime(reusedFile)).isEqualTo(OLD_TIMESTAMP);
    assertMatchesSingleRun(FOUR_SUBJECT_RECIPE);
  }

  @Test
  void interruptedShardResumesAndOtherShardsKeepItsTemporaryFiles() throws IOException {
    DatasetWriter interruptingWriter =
        createWriter(FOUR_SUBJECT_RECIPE)
            .withProgress(completedCount -> Thread.currentThread().interrupt());
    assertThatThrownBy(() -> interruptingWriter.writeShard(new Shard(1, 2), resolvePath("out")))
        .isInstanceOf(InterruptedIOException.class);
    assertThat(Thread.interrupted()).isTrue();
    Path reusedFile =
        Files.setLastModifiedTime(resolvePath("out/images/000/1_2_1.png"), OLD_TIMESTAMP);
    Path temporaryFile = Files.createFile(resolvePath("out/images/000/.synfp-1234.part"));

    assertThat(createWriter(FOUR_SUBJECT_RECIPE).writeShard(new Shard(2, 2), resolvePath("out")))
        .isEmpty();
    assertThat(createWriter(FOUR_SUBJECT_RECIPE).writeShard(new Shard(2, 2), resolvePath("out")))
        .isEmpty();
    assertThat(temporaryFile).exists();
    assertRejected(() -> Dataset.open(resolvePath("out")), "it lacks 1;");

    assertThat(createWriter(FOUR_SUBJECT_RECIPE).writeShard(new Shard(1, 2), resolvePath("out")))
        .isPresent();
    assertThat(Files.getLastModifiedTime(reusedFile)).isEqualTo(OLD_TIMESTAMP);
    assertMatchesSingleRun(FOUR_SUBJECT_RECIPE);
  }

  @Test
  void shardsExtendAndRepairCompleteDataset() throws IOException {
    createWriter(FOUR_SUBJECT_RECIPE.withSubjects(3)).write(resolvePath("out"));
    Path reusedFile =
        Files.setLastModifiedTime(resolvePath("out/images/000/3_2_1.png"), OLD_TIMESTAMP);

    assertThat(createWriter(FOUR_SUBJECT_RECIPE).writeShard(new Shard(2, 2), resolvePath("out")))
        .isEmpty();
    assertRejected(() -> Dataset.open(resolvePath("out")), "unfinished");
    createWriter(FOUR_SUBJECT_RECIPE).writeShard(new Shard(1, 2), resolvePath("out"));
    Files.delete(resolvePath("out/images/000/4_2_1.iso"));
    assertThat(createWriter(FOUR_SUBJECT_RECIPE).writeShard(new Shard(3, 3), resolvePath("out")))
        .isPresent();

    assertThat(Files.getLastModifiedTime(reusedFile)).isEqualTo(OLD_TIMESTAMP);
    assertMatchesSingleRun(FOUR_SUBJECT_RECIPE);
    DatasetFixtures.editFile(
        resolvePath("out/manifest.csv"), text -> text.replaceFirst(".*4_2_1.*\n", ""));
    assertThatIOException()
        .isThrownBy(
            () -> createWriter(FOUR_SUBJECT_RECIPE).writeShard(new Shard(2, 2), resolvePath("out")))
        .withMessageContaining("needs repair at 4_2_1");
  }

  @Test
  void incompatibleShardsAreRejected() throws IOException {
    Shard second = new Shard(2, 2);
    Path outputDirectory = resolvePath("out");
    createWriter(FOUR_SUBJECT_RECIPE).writeShard(new Shard(1, 2), outputDirectory);
    createWriter(FOUR_SUBJECT_RECIPE.withSeed(2)).writeShard(second, resolvePath("seed"));
    createWriter(FOUR_SUBJECT_RECIPE.withSubjects(2)).writeShard(second, resolvePath("fewer"));
    createWriter(FOUR_SUBJECT_RECIPE).writeShard(new Shard(4, 4), resolvePath("quarter"));

    assertRejected(
        () -> createWriter(FOUR_SUBJECT_RECIPE.withSeed(2)).writeShard(second, outputDirectory),
        "seed 1, not 2");
    assertRejected(
        () -> createWriter(FOUR_SUBJECT_RECIPE.withSubjects(5)).writeShard(second, outputDirectory),
        "4 subjects in 2 shards, not 5 subjects in 2 shards");
    assertRejected(
        () -> createWriter(FOUR_SUBJECT_RECIPE).writeShard(new Shard(2, 3), outputDirectory),
        "not 4 subjects in 3");
    assertRejected(
        () -> Dataset.join(resolvePath("new"), List.of(outputDirectory, resolvePath("seed"))),
        "seed 2, not 1");
    assertRejected(
        () -> Dataset.join(resolvePath("new"), List.of(outputDirectory, resolvePath("fewer"))),
        "subjects 2, not 4");
    assertRejected(
        () -> Dataset.join(outputDirectory, List.of(resolvePath("quarter"))),
        "different shard counts");

    copyDirectory(outputDirectory, resolvePath("seed"));
    assertRejected(
        () -> Dataset.join(resolvePath("seed"), List.of()), "2-of-2 has a different recipe");
    assertThat(
            createWriter(FOUR_SUBJECT_RECIPE)
                .writeShard(second, resolvePath("seed"))
                .orElseThrow()
                .verify()
                .isValid())
        .isTrue();
  }

  @Test
  void corruptShardIsReportedAndJoinResumesAfterRepair() throws IOException {
    List<Path> shardDirectories = List.of(resolvePath("a"), resolvePath("b"));
    createWriter(FOUR_SUBJECT_RECIPE).writeShard(new Shard(1, 2), resolvePath("a"));
    createWriter(FOUR_SUBJECT_RECIPE).writeShard(new Shard(2, 2), resolvePath("b"));
    Files.write(resolvePath("b/images/000/4_2_1.png"), new byte[1]);

    assertThatIOException()
        .isThrownBy(() -> Dataset.join(resolvePath("out"), shardDirectories))
        .withMessageEndingWith("4_2_1.png does not match its checksum; generate shard 2/2 again");
    assertRejected(() -> Dataset.open(resolvePath("out")), "it lacks 2;");

    createWriter(FOUR_SUBJECT_RECIPE).writeShard(new Shard(2, 2), resolvePath("b"));
    Dataset.join(resolvePath("out"), shardDirectories);
    assertMatchesSingleRun(FOUR_SUBJECT_RECIPE);
  }

  @Test
  void shardLocksExcludeDuplicateShardsAndUnshardedRuns() throws IOException {
    Shard first = new Shard(1, 2);
    List<String> errorMessages = new ArrayList<>();
    createWriter(FOUR_SUBJECT_RECIPE.withSubjects(2))
        .withProgress(
            completedCount -> {
              DatasetWriter other = createWriter(FOUR_SUBJECT_RECIPE.withSubjects(2));
              errorMessages.add(
                  captureErrorMessage(() -> other.writeShard(first, resolvePath("out"))));
              errorMessages.add(captureErrorMessage(() -> other.write(resolvePath("out"))));
            })
        .writeShard(first, resolvePath("out"));

    assertThat(errorMessages)
        .containsExactly(
            "another run is writing shard 1/2 of " + resolvePath("out"),
            "another run is writing " + resolvePath("out"));
    DirectoryLock lock = DirectoryLock.acquireExclusive(Files.createDirectory(resolvePath("busy")));
    try (lock) {
      assertRejected(
          () -> createWriter(FOUR_SUBJECT_RECIPE).writeShard(first, resolvePath("busy")),
          "another run is writing");
    }
  }

  @Test
  void lastShardOfBillionPrintsStartsImmediately() throws IOException {
    Recipe hugeRecipe = FOUR_SUBJECT_RECIPE.withSubjects(Recipe.MAX_SUBJECTS).withImpressions(3);
    DatasetWriter interruptingWriter =
        createWriter(hugeRecipe)
            .withThreads(1)
            .withProgress(completedCount -> Thread.currentThread().interrupt());

    assertThatThrownBy(
            () -> interruptingWriter.writeShard(new Shard(100_000, 100_000), resolvePath("out")))
        .isInstanceOf(InterruptedIOException.class);

    assertThat(Thread.interrupted()).isTrue();
    assertThat(resolvePath("out/images/x012/x048/072/999990000_2_3.png")).exists();
  }

  private static Recipe createSmallRecipe(String preset) {
    return Recipe.preset(preset)
        .withSubjects(2)
        .withFingers(1)
        .withImpressions(2)
        .withSize(160, 200);
  }

  private static DatasetWriter createWriter(Recipe recipe) {
    return Dataset.writer(Population.of(recipe));
  }

  private Path resolvePath(String name) {
    return directory.resolve(name);
  }

  private static String captureErrorMessage(ThrowingCallable call) {
    return assertThatIOException().isThrownBy(call).actual().getMessage();
  }

  private void assertRejected(ThrowingCallable call, String expectedMessage) throws IOException {
    Map<String, String> checksumsBefore = DatasetFixtures.computeChecksums(directory);
    assertThat(captureErrorMessage(call)).contains(expectedMessage);
    assertThat(DatasetFixtures.computeChecksums(directory)).isEqualTo(checksumsBefore);
  }

  private void assertMatchesSingleRun(Recipe recipe) throws IOException {
    createWriter(recipe).write(resolvePath("single"));
    assertThat(DatasetFixtures.computeChecksums(resolvePath("out")))
        .isEqualTo(DatasetFixtures.computeChecksums(resolvePath("single")));
  }

  private static void copyDirectory(Path source, Path target) throws IOException {
    try (Stream<Path> files = Files.walk(source)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        Path copy = target.resolve(source.relativize(file));
        Files.createDirectories(copy.getParent());
        Files.copy(file, copy, REPLACE_EXISTING);
      }
    }
  }
}
