package org.synfp.core.dataset;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.synfp.core.dataset.DatasetFixtures.computeChecksums;
import static org.synfp.core.dataset.DatasetFixtures.copyDirectory;
import static org.synfp.core.dataset.DatasetFixtures.editFile;
import static org.synfp.core.dataset.DatasetFixtures.readEntries;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.synfp.api.GreyImage;
import org.synfp.api.Minutia;
import org.synfp.api.Options;
import org.synfp.api.Template;
import org.synfp.core.CaptureProfile;
import org.synfp.core.FingerPosition;
import org.synfp.core.Population;
import org.synfp.core.Recipe;
import org.synfp.core.Slap;
import org.synfp.core.SlapPosition;
import org.synfp.core.SlapSegment;
import org.synfp.encoding.Format;
import org.synfp.encoding.Images;
import org.synfp.encoding.Templates;

/** Datasets with slaps and rolled prints. */
class SlapDatasetTest {
  /** One rolled thumb and the slap of both thumbs. */
  private static final Recipe RECIPE =
      Recipe.preset("tenprint")
          .withGenerator("gabor")
          .withSubjects(1)
          .withFingers(List.of(FingerPosition.RIGHT_THUMB));

  private static final Output OUTPUT = Output.STANDARD.with(GroundTruthMap.MASKS);

  @TempDir static Path expectedDirectory;
  @TempDir Path directory;

  @BeforeAll
  static void writeExpectedDataset() throws IOException {
    Dataset.writer(Population.of(RECIPE)).withOutput(OUTPUT).write(expectedDirectory);
  }

  @Test
  void filesMatchSlapAndItsGroundTruth() throws IOException {
    Slap slap = Population.of(RECIPE).subject(1).slap(SlapPosition.THUMBS, 1);
    Dataset dataset = Dataset.open(expectedDirectory);
    SlapEntry entry = readSlaps(dataset).get(0);

    assertThat(dataset.verify()).isEqualTo(new VerificationResult(2, 0, List.of()));
    assertThat(readEntries(dataset)).extracting(Entry::name).containsExactly("1_1_1");
    assertThat(entry.file()).isEqualTo(expectedDirectory.resolve("images/000/1_15_1.png"));
    assertThat(entry.position()).isEqualTo(SlapPosition.THUMBS);
    assertThat(entry.profile()).isEqualTo(slap.profile());
    assertThat(entry.image()).isEqualTo(slap.image());
    assertThat(entry.template().minutiae()).hasSameSizeAs(slap.truth().template().minutiae());
    assertThat(entry.file().resolveSibling("1_15_1.xyt"))
        .hasContent(Templates.xyt(slap.truth().template()));
    assertThat(Images.read(expectedDirectory.resolve("masks/000/1_15_1.png")))
        .isEqualTo(slap.truth().mask());
    assertThat(entry.segments())
        .extracting(SlapEntry.Segment::position)
        .containsExactly(FingerPosition.RIGHT_THUMB, FingerPosition.LEFT_THUMB);
    List<String> expectedLines = new ArrayList<>(List.of("file,position,x1,y1,x2,y2,x3,y3,x4,y4"));
    for (SlapEntry.Segment stored : entry.segments()) {
      SlapSegment segment = findSegment(slap, stored.position());
      assertThat(stored.pattern()).isEqualTo(segment.finger().pattern());
      assertThat(stored.image()).isEqualTo(segment.image());
      assertSameMinutiae(stored.template(), segment.truth().template());
      expectedLines.add(
          segment.corners().stream()
              .map(corner -> (int) corner.x() + "," + (int) corner.y())
              .collect(
                  Collectors.joining(
                      ",", "images/000/1_15_1.png," + segment.position().code() + ",", "")));
    }
    assertThat(Files.readAllLines(expectedDirectory.resolve("segments.csv")))
        .isEqualTo(expectedLines);
  }

  @Test
  void contactSheetShowsSlapBelowFinger() throws IOException {
    GreyImage sheet = Images.read(expectedDirectory.resolve("contact-sheet.png"));

    assertThat(List.of(sheet.width(), sheet.height())).containsExactly(533 + 8, 250 + 8 + 500 + 8);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "segments.csv | png,1,\\d+ | png,1,7 | 'line 2: the row images/000/1_15_1.png,1,7,'",
        "segments.csv | .*png,6,.*\\n | '' | 'segments.csv lacks the row images/000/1_15_1.png,6,'",
        "segments/000/1_15_1.csv | png,1,\\d+ | png,1,7 | 1_15_1.png has changed",
        "manifest.csv | .*1_15_1.*\\n | '' | manifest.csv lacks 1_15_1",
      })
  void verifyReportsEditedRow(
      String fileName, String regex, String replacement, String expectedError) throws IOException {
    copyDirectory(expectedDirectory, directory);
    editFile(directory.resolve(fileName), text -> text.replaceFirst(regex, replacement));

    assertThat(Dataset.open(directory).verify().firstFaults())
        .anyMatch(error -> error.contains(expectedError));
  }

  @Test
  void verifyAcceptsTablesSavedBySpreadsheet() throws IOException {
    copyDirectory(expectedDirectory, directory);
    DatasetFixtures.resaveAsSpreadsheet(directory.resolve("segments.csv"));
    DatasetFixtures.resaveAsSpreadsheet(directory.resolve("manifest.csv"));

    assertThat(Dataset.open(directory).verify().firstFaults()).isEmpty();
  }

  @Test
  void fvcLayoutRejectsSlapsBeforeWriting() {
    DatasetWriter writer =
        Dataset.writer(Population.of(RECIPE))
            .withOutput(Output.STANDARD.withNaming(FileNamingScheme.FVC));

    assertThatIllegalArgumentException()
        .isThrownBy(() -> writer.write(directory))
        .withMessageContaining("layout fvc names single fingers only");
    assertThat(directory).isEmptyDirectory();
  }

  @ParameterizedTest
  @CsvSource({"gabor, 1, 0", "ink, 3, 2"})
  @EnabledIfSystemProperty(named = "synfp.slow", matches = "true")
  void templatesStateImpressionTypeAndOneViewPerFinger(
      String generator, int rolledCode, int slapCode) throws IOException {
    Dataset.writer(Population.of(RECIPE.withGenerator(generator)))
        .withOutput(Output.STANDARD.withFormat(Format.ISO_2005))
        .write(directory);

    assertThat(parseIsoViews(directory.resolve("images/000/1_1_1.iso")))
        .containsExactly(List.of(1, rolledCode));
    assertThat(parseIsoViews(directory.resolve("images/000/1_15_1.iso")))
        .containsExactly(List.of(1, slapCode), List.of(6, slapCode));
  }

  @Test
  @EnabledIfSystemProperty(named = "synfp.slow", matches = "true")
  void resumedExtendedAndJoinedDatasetsEqualSingleRun() throws IOException {
    CaptureProfile slapProfile = RECIPE.slapProfileOf(1).withImpressions(2);
    Recipe recipe =
        RECIPE
            .withSubjects(4)
            .withFingers(
                List.of(
                    FingerPosition.RIGHT_THUMB,
                    FingerPosition.RIGHT_RING,
                    FingerPosition.LEFT_THUMB))
            .withProfiles(List.of(slapProfile, RECIPE.profileOf(1)))
            .withPeople(Options.NONE.with("missing-hands", 0.4).with("bandaged", 0.2));
    Population population = Population.of(recipe);
    DatasetWriter writer = Dataset.writer(population).withOutput(OUTPUT).withThreads(3);
    Dataset single = writer.withThreads(1).write(directory.resolve("single"));
    assertThat(readSlaps(single))
        .extracting(SlapEntry::name)
        .isEqualTo(population.slaps().map(Slap::name).toList())
        .hasSizeLessThan(4 * 2 * 2);
    assertThat(single.verify().firstFaults()).isEmpty();

    Path resumed = directory.resolve("resumed");
    Path firstSlap =
        readSlaps(
                Dataset.writer(Population.of(recipe.withSubjects(2)))
                    .withOutput(OUTPUT)
                    .write(resumed))
            .get(0)
            .file();
    Files.setLastModifiedTime(firstSlap, FileTime.fromMillis(0));
    assertThatThrownBy(
            () -> writer.withProgress(count -> Thread.currentThread().interrupt()).write(resumed))
        .isInstanceOf(InterruptedIOException.class);
    assertThat(Thread.interrupted()).isTrue();
    writer.write(resumed);
    assertThat(Files.getLastModifiedTime(firstSlap).toMillis()).isZero();
    assertThat(computeChecksums(resumed)).isEqualTo(computeChecksums(single.folder()));

    writer.writeShard(new Shard(1, 2), directory.resolve("a"));
    writer.writeShard(new Shard(2, 2), directory.resolve("b"));
    Dataset joined = Dataset.join(directory.resolve("a"), List.of(directory.resolve("b")));
    assertThat(computeChecksums(joined.folder())).isEqualTo(computeChecksums(single.folder()));
  }

  @Test
  @EnabledIfSystemProperty(named = "synfp.slow", matches = "true")
  void onlyIsoRecordOfDenseRolledPrintIsTruncated() throws IOException {
    Recipe recipe =
        RECIPE
            .withProfiles(List.of(RECIPE.profileOf(1)))
            .withBuild(
                Options.NONE
                    .with("pairs", 4)
                    .with("period", 0.75)
                    .with("width", 1.4)
                    .with("height", 1.4))
            .withSize(1200, 1200);
    List<Minutia> all =
        Population.of(recipe).impressions().findFirst().orElseThrow().truth().template().minutiae();
    Dataset dataset =
        Dataset.writer(Population.of(recipe))
            .withOutput(Output.STANDARD.withFormat(Format.ISO_2005).withTruth(List.of(Format.XYT)))
            .write(directory);

    assertThat(readEntries(dataset).get(0).template().minutiae()).hasSize(255);
    assertThat(Files.readAllLines(directory.resolve("images/000/1_1_1.xyt")))
        .hasSameSizeAs(all)
        .hasSizeGreaterThan(255);
  }

  /** Returns the position and the impression type of each view of an ISO 19794-2:2005 record. */
  private static List<List<Integer>> parseIsoViews(Path file) throws IOException {
    byte[] bytes = Files.readAllBytes(file);
    List<List<Integer>> views = new ArrayList<>();
    for (int offset = 24; offset < bytes.length; offset += 6 + 6 * (bytes[offset + 3] & 0xff)) {
      views.add(List.of((int) bytes[offset], bytes[offset + 1] & 0xf));
    }
    return views;
  }

  /** A stored minutia is rounded to whole pixels, and so may cross the edge of the crop. */
  private static void assertSameMinutiae(Template stored, Template expected) {
    assertThat(stored.minutiae()).hasSizeGreaterThan(15);
    assertThat(stored.minutiae().size()).isCloseTo(expected.minutiae().size(), within(2));
    List<Minutia> unmatched =
        stored.minutiae().stream()
            .filter(
                a ->
                    expected.minutiae().stream()
                        .noneMatch(b -> Math.hypot(a.x() - b.x(), a.y() - b.y()) < 1))
            .toList();
    assertThat(unmatched).hasSizeLessThanOrEqualTo(1);
  }

  private static SlapSegment findSegment(Slap slap, FingerPosition position) {
    return slap.segments().stream()
        .filter(segment -> segment.position() == position)
        .findAny()
        .orElseThrow();
  }

  private static List<SlapEntry> readSlaps(Dataset dataset) throws IOException {
    try (Stream<SlapEntry> slaps = dataset.slaps()) {
      return slaps.toList();
    }
  }
}
