package org.synfp.core.dataset;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.google.common.jimfs.Configuration;
import com.google.common.jimfs.Jimfs;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.UncheckedIOException;
import java.nio.file.FileSystem;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.synfp.api.GreyImage;
import org.synfp.api.Template;
import org.synfp.core.Impression;
import org.synfp.core.Population;
import org.synfp.core.Recipe;
import org.synfp.encoding.Images;
import org.synfp.encoding.Templates;

class DatasetTest {
  @TempDir Path directory;

  @Test
  void filesMatchPopulationImagesAndGroundTruth() throws Exception {
    Population population = Population.of(DatasetFixtures.SMALL_RECIPE.withFingers(2));
    Dataset.writer(population)
        .withOutput(Output.STANDARD.with(GroundTruthMap.MASKS).with(GroundTruthMap.ORIENTATIONS))
        .write(directory);

    Dataset dataset = Dataset.open(directory);

    assertThat(dataset.recipe()).isEqualTo(population.recipe());
    assertThat(dataset.verify()).isEqualTo(new VerificationResult(12, 0, List.of()));
    assertThat(directory.toFile().list())
        .containsExactlyInAnyOrder(
            "images", "masks", "orientations", "manifest.csv", "recipe.json", "contact-sheet.png");
    List<Entry> entries = DatasetFixtures.readEntries(dataset);
    List<Impression> prints = population.impressions().toList();
    assertThat(entries).hasSameSizeAs(prints);
    for (int i = 0; i < prints.size(); i++) {
      assertEntryMatches(entries.get(i), prints.get(i));
    }
    byte[] digest =
        MessageDigest.getInstance("SHA-256").digest(Files.readAllBytes(entries.get(0).file()));
    assertThat(Files.readAllLines(directory.resolve("manifest.csv")).get(1))
        .startsWith("images/000/1_2_1.png,1,2,1,")
        .contains(HexFormat.of().formatHex(digest));
  }

  private void assertEntryMatches(Entry entry, Impression print) throws IOException {
    Template truth = print.truth().template();
    assertThat(entry.name()).isEqualTo(print.name());
    assertThat(entry.subject()).isEqualTo(print.finger().subject());
    assertThat(entry.position()).isEqualTo(print.finger().position());
    assertThat(entry.impression()).isEqualTo(print.number());
    assertThat(entry.pattern()).isEqualTo(print.finger().pattern());
    assertThat(entry.pose().rotation()).isCloseTo(print.pose().rotation(), within(1e-6));
    assertThat(entry.pose().shiftX()).isCloseTo(print.pose().shiftX(), within(1e-4));
    assertThat(entry.pose().shiftY()).isCloseTo(print.pose().shiftY(), within(1e-4));
    assertThat(entry.image()).isEqualTo(print.image());
    assertThat(entry.template()).isEqualTo(Templates.fromIso(Templates.iso(truth)));
    assertThat(entry.file().resolveSibling(print.name() + ".xyt")).hasContent(Templates.xyt(truth));

    GreyImage mask = Images.read(directory.resolve("masks/000/" + print.name() + ".png"));
    assertThat(mask).isEqualTo(print.truth().mask());
    byte[] maskPixels = mask.pixels();
    byte[] degrees =
        Images.read(directory.resolve("orientations/000/" + print.name() + ".png")).pixels();
    float[] radians = print.truth().orientation().toArray();
    for (int i = 0; i < maskPixels.length; i += 997) {
      int level = degrees[i] & 0xff;
      if (maskPixels[i] == 0) {
        assertThat(level).isEqualTo(255);
      } else {
        assertThat(Math.IEEEremainder(level - Math.toDegrees(radians[i]), 180))
            .isBetween(-.51, .51);
      }
    }
  }

  @Test
  void outputIsIndependentOfThreadCountAndLocale() throws IOException {
    Population population =
        Population.of(DatasetFixtures.SMALL_RECIPE.withImpressions(18).withSize(64, 64));
    Dataset.writer(population).withThreads(1).write(directory.resolve("a"));
    Locale defaultLocale = Locale.getDefault();
    for (String tag : List.of("tr-TR", "ar-EG-u-nu-arab")) {
      try {
        Locale.setDefault(Locale.forLanguageTag(tag));
        assertThat(
                Dataset.writer(population)
                    .withThreads(5)
                    .write(directory.resolve(tag))
                    .verify()
                    .isValid())
            .isTrue();
      } finally {
        Locale.setDefault(defaultLocale);
      }
      assertThat(DatasetFixtures.computeChecksums(directory.resolve(tag)))
          .isEqualTo(DatasetFixtures.computeChecksums(directory.resolve("a")));
    }
  }

  @Test
  void addingSubjectsExtendsDatasetWithoutRewritingFiles() throws IOException {
    Path extended = directory.resolve("grown");
    Path image =
        DatasetFixtures.readEntries(Dataset.write(DatasetFixtures.SMALL_RECIPE, extended))
            .get(5)
            .file();
    Files.setLastModifiedTime(image, FileTime.fromMillis(0));
    Files.writeString(extended.resolve("notes.txt"), "mine");

    Dataset.write(DatasetFixtures.SMALL_RECIPE.withSubjects(3), extended);

    assertThat(Files.getLastModifiedTime(image).toMillis()).isZero();
    Files.delete(extended.resolve("notes.txt"));
    assertMatchesFreshDataset(extended, DatasetFixtures.SMALL_RECIPE.withSubjects(3));
  }

  @Test
  void corruptionIsDetectedAndRepaired() throws IOException {
    Path outputDirectory = directory.resolve("out");
    Path images = outputDirectory.resolve("images/000");
    Dataset dataset = Dataset.write(DatasetFixtures.SMALL_RECIPE, outputDirectory);
    Files.write(images.resolve("1_2_1.png"), new byte[0]);
    DatasetFixtures.editFile(images.resolve("1_2_2.xyt"), text -> text + "1 1 1 100\n");
    Files.delete(images.resolve("1_2_3.iso"));
    DatasetFixtures.editFile(
        outputDirectory.resolve("manifest.csv"),
        text ->
            text.replaceFirst("(,2,2,1,[a-z-]+),[^,]+", "$1,77").replaceFirst(".*2_2_3.*\n", ""));
    Path extraFile = Files.createFile(images.resolve("3_2_1.xyt"));
    Files.createFile(images.resolve(".DS_Store"));

    assertThat(dataset.verify().firstFaults())
        .satisfiesExactly(
            error -> assertThat(error).endsWith("1_2_1.png does not match its checksum"),
            error -> assertThat(error).contains("ground truth", "1_2_2.png"),
            error -> assertThat(error).endsWith("1_2_3.iso is missing"),
            error -> assertThat(error).contains("ground truth", "2_2_1.png"),
            error -> assertThat(error).endsWith("manifest.csv lacks 2_2_3"),
            error -> assertThat(error).endsWith("3_2_1.xyt is not part of the dataset"));
    assertThat(DatasetFixtures.readEntries(dataset))
        .filteredOn(entry -> !isIntact(entry))
        .hasSize(1);

    Files.delete(extraFile);
    Files.delete(images.resolve(".DS_Store"));
    Files.createFile(images.resolve(".synfp-1234.part"));
    Dataset.write(DatasetFixtures.SMALL_RECIPE, outputDirectory);
    assertMatchesFreshDataset(outputDirectory, DatasetFixtures.SMALL_RECIPE);
  }

  @Test
  void openAcceptsReformattedManifestAndRecipe() throws IOException {
    Path outputDirectory = directory.resolve("out");
    Dataset.write(DatasetFixtures.SMALL_RECIPE, outputDirectory);
    List<String> lines =
        new ArrayList<>(Files.readAllLines(outputDirectory.resolve("manifest.csv")));
    Collections.reverse(lines.subList(1, lines.size()));
    String saved = String.join("\r\n", lines).replace(',', ';').replaceAll("\\.(\\d+)", ",$10");
    Files.writeString(
        outputDirectory.resolve("manifest.csv"), "\uFEFF" + saved + "\r\n;;;;;;;;;\r\n");
    DatasetFixtures.editFile(
        outputDirectory.resolve("recipe.json"), text -> "\uFEFF" + text.replace("\n", "\r\n"));

    assertThat(Dataset.open(outputDirectory).verify().firstFaults()).isEmpty();
    assertThat(DatasetFixtures.readEntries(Dataset.open(outputDirectory)).get(0).name())
        .isEqualTo("2_2_3");
    Dataset.write(DatasetFixtures.SMALL_RECIPE, outputDirectory);
    assertMatchesFreshDataset(outputDirectory, DatasetFixtures.SMALL_RECIPE);
  }

  @Test
  void verifyReportsWrongPathsAndDuplicateRows() throws IOException {
    Dataset dataset = Dataset.write(DatasetFixtures.SMALL_RECIPE, directory);
    DatasetFixtures.editFile(
        directory.resolve("manifest.csv"),
        text ->
            text.replace("images/000/1_2_1.png", "../1_2_1.png")
                .replaceFirst(".*1_2_2.*\n", "$0$0"));

    assertThat(dataset.verify().firstFaults())
        .anyMatch(error -> error.contains("line 2: the file of this impression is images/000"))
        .anyMatch(error -> error.contains("line 4: 1_2_2 is listed twice"));
    assertThatThrownBy(() -> DatasetFixtures.readEntries(dataset))
        .isInstanceOf(UncheckedIOException.class);
  }

  @Test
  void interruptedRunLeaksNoThreadAndResumesWithFewerSubjects() throws IOException {
    Path outputDirectory = directory.resolve("out");
    DatasetWriter unboundedWriter =
        Dataset.writer(
                Population.of(DatasetFixtures.SMALL_RECIPE.withSubjects(Recipe.MAX_SUBJECTS)))
            .withThreads(1)
            .withProgress(done -> Thread.currentThread().interrupt());

    assertThatThrownBy(() -> unboundedWriter.write(outputDirectory))
        .isInstanceOf(InterruptedIOException.class);

    assertThat(Thread.interrupted()).isTrue();
    assertThat(Thread.getAllStackTraces().keySet())
        .noneMatch(t -> t.getName().startsWith("synfp-worker"));
    assertThatIOException()
        .isThrownBy(() -> Dataset.open(outputDirectory))
        .withMessageContaining("unfinished");
    Path first =
        Files.setLastModifiedTime(
            outputDirectory.resolve("images/000/1_2_1.png"), FileTime.fromMillis(0));
    assertThat(
            Dataset.write(DatasetFixtures.SMALL_RECIPE.withSubjects(9), outputDirectory)
                .verify()
                .firstFaults())
        .isEmpty();
    assertThat(Files.getLastModifiedTime(first).toMillis()).isZero();
  }

  @Test
  void fullDiskLeavesNoPartialFileAndWriteResumes() throws IOException {
    Dataset.write(DatasetFixtures.SMALL_RECIPE, directory);
    Map<String, String> expectedContents = DatasetFixtures.computeChecksums(directory);
    Configuration configuration =
        Configuration.unix().toBuilder().setBlockSize(512).setMaxSize(1 << 20).build();
    for (int freeBytes : new int[] {0, 1024, 4096, 70_000}) {
      try (FileSystem fileSystem = Jimfs.newFileSystem(configuration)) {
        Path fillerFile =
            Files.write(fileSystem.getPath("/ballast"), new byte[(1 << 20) - freeBytes]);
        Path outputDirectory = fileSystem.getPath("/out");

        assertThatIOException()
            .isThrownBy(() -> Dataset.write(DatasetFixtures.SMALL_RECIPE, outputDirectory))
            .withMessageContainingAll("cannot write /out/", "out of disk space");

        Map<String, String> remainingContents = DatasetFixtures.computeChecksums(outputDirectory);
        remainingContents.keySet().removeIf(name -> name.startsWith(".synfp-journal-"));
        assertThat(expectedContents.entrySet()).containsAll(remainingContents.entrySet());
        Files.delete(fillerFile);
        Dataset.write(DatasetFixtures.SMALL_RECIPE, outputDirectory);
        assertThat(DatasetFixtures.computeChecksums(outputDirectory)).isEqualTo(expectedContents);
      }
    }
  }

  private static boolean isIntact(Entry entry) {
    try {
      return entry.isImageIntact();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void assertMatchesFreshDataset(Path dataset, Recipe recipe) throws IOException {
    Dataset.write(recipe, directory.resolve("fresh"));
    assertThat(DatasetFixtures.computeChecksums(dataset))
        .isEqualTo(DatasetFixtures.computeChecksums(directory.resolve("fresh")));
  }
}
