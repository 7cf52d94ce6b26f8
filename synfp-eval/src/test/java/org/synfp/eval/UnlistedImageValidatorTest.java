package org.synfp.eval;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.synfp.core.Recipe;
import org.synfp.core.Reconstructor;
import org.synfp.core.dataset.Dataset;
import org.synfp.core.dataset.GroundTruthMap;
import org.synfp.core.dataset.Output;
import org.synfp.core.dataset.RebuiltWriter;
import org.synfp.core.dataset.SampleStream;
import org.synfp.encoding.FingerRepresentation;
import org.synfp.encoding.Format;
import org.synfp.encoding.Images;
import org.synfp.encoding.PrintReader;
import org.synfp.encoding.record.Compression;

@EnabledIfSystemProperty(named = "synfp.slow", matches = "true")
class UnlistedImageValidatorTest {
  @TempDir Path root;
  private Path dataset;

  @BeforeEach
  void writeDataset() throws IOException {
    dataset = root.resolve("set");
    Dataset.write(
        Recipe.preset("easy").withGenerator("gabor").withSubjects(1).withImpressions(1), dataset);
  }

  @Test
  void rejectsUnlistedImageInDataset() throws IOException {
    assertThat(Prints.images(dataset).size()).isEqualTo(2);
    Files.copy(dataset.resolve("contact-sheet.png"), dataset.resolve("9_1.png"));
    assertThatIOException()
        .isThrownBy(() -> Prints.images(dataset))
        .withMessageContaining("9_1.png");
  }

  @Test
  void rejectsReconstructionWithLabelsButAcceptsItsImages() throws IOException {
    Path rebuilt = root.resolve("rebuilt");
    RebuiltWriter.of(
            Reconstructor.of(Recipe.preset("easy").withGenerator("gabor").withImpressions(1)))
        .withLabels(Set.of(GroundTruthMap.RIDGES))
        .write(PrintReader.standard().templates(dataset), rebuilt);

    assertThat(Prints.images(rebuilt.resolve("images")).size()).isEqualTo(2);
    assertThatIOException()
        .isThrownBy(() -> Prints.images(rebuilt))
        .withMessageContaining("may show another print");
  }

  @Test
  void acceptsLabelsButNoOtherArrays() throws IOException {
    Path labelledDataset = root.resolve("labelled");
    Dataset.writer(Dataset.open(dataset).population())
        .withOutput(Output.STANDARD.withLabels(GroundTruthMap.parseLabels(List.of("all"))))
        .write(labelledDataset);

    assertThat(Prints.images(labelledDataset).size()).isEqualTo(2);
    Files.createFile(labelledDataset.resolve("images/9_1.npy"));
    assertThatIOException()
        .isThrownBy(() -> Prints.images(labelledDataset))
        .withMessageContaining("9_1.npy");
  }

  @ParameterizedTest
  @CsvSource({
    "masks/000/1_2_1.png, may show other prints",
    "masks/000/9_2_1.png, may show other prints",
    "ridges/000/1_2_1.png, not one of the dataset's images",
    "photos/000/1_2_1.png, not one of the dataset's images"
  })
  void rejectsImageInPlaceOfLabelOrPhoto(String path, String expectedMessage) throws IOException {
    Path labelledDataset = root.resolve("labelled");
    Dataset.writer(Dataset.open(dataset).population())
        .withOutput(Output.STANDARD.with(GroundTruthMap.MASKS))
        .write(labelledDataset);
    Path file = labelledDataset.resolve(path);
    Files.createDirectories(file.getParent());
    Files.write(file, Files.readAllBytes(dataset.resolve("images/000/1_2_1.png")));

    assertThatIOException()
        .isThrownBy(() -> Prints.images(labelledDataset))
        .withMessageContaining(expectedMessage);
  }

  @ParameterizedTest
  @ValueSource(strings = {"samples/all-000000.tar", "images/000/notes", ".hidden", "set.TAR.gz"})
  void rejectsTarFileInDatasetAndInPlainDirectory(String path) throws IOException {
    Path file = dataset.resolve(path);
    Files.createDirectories(file.getParent());
    try (OutputStream fileStream = Files.newOutputStream(file);
        OutputStream out = path.endsWith(".gz") ? new GZIPOutputStream(fileStream) : fileStream) {
      SampleStream.of(Dataset.open(dataset).population()).withLimit(1).writeTo(out);
    }

    assertThatIOException()
        .isThrownBy(() -> Prints.images(dataset))
        .withMessageContaining(file + ": the images in an archive");
    Files.delete(dataset.resolve("recipe.json"));
    assertThatIOException()
        .isThrownBy(() -> Prints.images(dataset))
        .withMessageContaining(file + ": the images in an archive");
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void followsDirectoryLinksAndToleratesCycles() throws IOException {
    Path images = dataset.resolve("images");
    Path linkTarget = Files.createDirectory(root.resolve("elsewhere"));
    Files.createSymbolicLink(images.resolve("more"), linkTarget);
    Files.createSymbolicLink(images.resolve("again"), images);
    assertThat(Prints.images(images).size()).isEqualTo(2);
    Files.createFile(linkTarget.resolve("7_1.npz"));
    assertThatIOException()
        .isThrownBy(() -> Prints.images(images))
        .withMessageContaining("7_1.npz");
  }

  @ParameterizedTest
  @CsvSource({"15, , false", "19, , false", "10, TATTOO, false", "10, FACE, true", "17, , true"})
  void auditsTransactionOnlyIfOtherRecordsCannotContainRidges(
      int recordType, String imageType, boolean isAudited) throws IOException {
    Path real = Files.createDirectory(root.resolve("real"));
    Files.write(real.resolve("card.an2"), createMixedTransaction(recordType, imageType));
    Evaluation evaluation = Evaluation.of("sourceafis").withThreads(1);
    List<String> notices = new ArrayList<>();

    // A palm record is listed as a separate, unreadable print.
    int printCount = recordType == 15 || recordType == 19 ? 2 : 1;
    assertThat(PrintReader.standard().withNotices(notices::add).images(real)).hasSize(printCount);
    assertThat(notices).hasSize("TATTOO".equals(imageType) ? 1 : 0);
    assertThat(evaluation.audit(Prints.images(real), Prints.images(dataset)).entries())
        .map(Audit.Entry::status)
        .containsExactly(isAudited ? Audit.Status.LINKABLE : Audit.Status.NOT_COMPARED);
    if (!isAudited) {
      assertThatIOException()
          .isThrownBy(() -> evaluation.audit(Prints.images(dataset), Prints.images(real)))
          .withMessageContaining("card.an2: its Type-" + recordType);
    }
  }

  /**
   * Returns a transaction of two records: a finger image, and a record of {@code recordType} whose
   * field 3 is {@code imageType}.
   */
  private byte[] createMixedTransaction(int recordType, String imageType) throws IOException {
    FingerRepresentation finger =
        FingerRepresentation.of(Images.read(dataset.resolve("images/000/1_2_1.png")));
    String transaction =
        new String(Format.AN2.encode(List.of(finger, finger), Compression.DEFAULT), ISO_8859_1);
    int secondRecordOffset = transaction.lastIndexOf("\03414.001:") + 1;
    String fields =
        "\035%d.003:%s\035%1$d.999:pixels\034"
            .formatted(recordType, imageType == null ? "0" : imageType);
    String record = recordType + ".001:" + (9 + fields.length()) + fields;
    return (transaction
                .substring(0, secondRecordOffset)
                .replace("\03614\03702", "\036" + recordType + "\03702")
            + record)
        .getBytes(ISO_8859_1);
  }
}
