package org.synfp.core.dataset;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.synfp.core.Population;
import org.synfp.core.Recipe;
import org.synfp.encoding.Format;
import org.synfp.encoding.PrintReader;
import org.synfp.encoding.StoredPrint;
import org.synfp.encoding.record.Compression.Codec;

class OutputTest {
  private static final Recipe ONE_SUBJECT_RECIPE =
      DatasetFixtures.SMALL_RECIPE.withSubjects(1).withFingers(2).withImpressions(2);

  @TempDir Path directory;

  @ParameterizedTest
  @CsvSource({"raw, xyt-m1", "wsq, json", "fir, ansi2009"})
  void datasetOfAnyFormatIsOpenedAndReadWithNoOptions(String imageFormat, String truthFormat)
      throws IOException {
    Output output =
        Output.STANDARD
            .withFormat(Format.named(imageFormat))
            .withTruth(List.of(Format.named(truthFormat)));
    writeDataset(ONE_SUBJECT_RECIPE, output);

    Dataset dataset = Dataset.open(directory);

    assertThat(dataset.output()).isEqualTo(output);
    assertThat(dataset.verify().firstFaults()).isEmpty();
    Entry entry = DatasetFixtures.readEntries(dataset).get(3);
    StoredPrint print = PrintReader.standard().mated(directory).get(3);
    assertThat(entry.file()).hasFileName("1_7_2." + imageFormat);
    assertThat(print.image()).isEqualTo(entry.image());
    assertThat(print.template()).isEqualTo(entry.template());
  }

  @ParameterizedTest
  @CsvSource({"iso, iso, 1", "xyt-m1, xyt, 1", "xyt, xyt, 2"})
  void templateFormatReplacesImages(String name, String extension, int filesPerImpression)
      throws IOException {
    Output templateOnly = Output.STANDARD.withFormat(Format.named(name));
    Output output =
        filesPerImpression == 1
            ? templateOnly
            : templateOnly.withTruth(List.of(Format.XYT, Format.JSON));
    writeDataset(ONE_SUBJECT_RECIPE, output);

    Dataset dataset = Dataset.open(directory);

    assertThat(dataset.output()).isEqualTo(output);
    assertThat(dataset.verify().firstFaults()).isEmpty();
    assertThat(directory.resolve("images/000").toFile().list()).hasSize(4 * filesPerImpression);
    Entry entry = DatasetFixtures.readEntries(dataset).get(3);
    assertThat(entry.file()).hasFileName("1_7_2." + extension);
    assertThat(entry.template().minutiae())
        .hasSameSizeAs(
            dataset.population().impressions().toList().get(3).truth().template().minutiae());
    assertThat(PrintReader.standard().mated(directory).get(3).template())
        .isEqualTo(entry.template());
    assertThatIOException().isThrownBy(entry::image).withMessageContaining("without images");
  }

  @Test
  void fvcLayoutNumbersFingersFrom101AndGrowsButDoesNotShrink() throws IOException {
    Output fvc = Output.STANDARD.withNaming(FileNamingScheme.FVC).withTruth(List.of());
    writeDataset(ONE_SUBJECT_RECIPE, fvc);

    Dataset extended = writeDataset(ONE_SUBJECT_RECIPE.withSubjects(2), fvc);

    assertThat(directory.resolve("images").toFile().list())
        .hasSize(8)
        .contains("101_1.tif", "104_2.tif");
    assertThat(extended.verify().firstFaults()).isEmpty();
    assertThat(DatasetFixtures.readEntries(extended).get(4).subject()).isEqualTo(2);
    assertThatIOException()
        .isThrownBy(() -> writeDataset(ONE_SUBJECT_RECIPE, fvc))
        .withMessageContaining("shrink");
    assertThatIOException()
        .isThrownBy(() -> writeDataset(ONE_SUBJECT_RECIPE.withSubjects(2), Output.STANDARD))
        .withMessageContaining("layout fvc, not synfp");
  }

  @Test
  void transactionsContainAllFingersAndAreVerifiedAndRepaired() throws IOException {
    Output an2 = Output.STANDARD.withFormat(Format.AN2);
    Dataset dataset = writeDataset(ONE_SUBJECT_RECIPE, an2);
    Map<String, String> expectedContents = DatasetFixtures.computeChecksums(directory);
    Path secondTransaction = directory.resolve("transactions/000/1_2.an2");

    List<StoredPrint> prints = PrintReader.standard().prints(secondTransaction);
    assertThat(prints).map(StoredPrint::name).containsExactly("1_2_2", "1_7_2");
    Entry entry = DatasetFixtures.readEntries(dataset).get(3);
    assertThat(prints.get(1).image()).isEqualTo(entry.image());
    assertThat(prints.get(1).template().minutiae()).hasSameSizeAs(entry.template().minutiae());

    Files.writeString(secondTransaction, "damaged");
    assertThat(dataset.verify().firstFaults())
        .containsExactly(secondTransaction + " does not match its images");
    writeDataset(ONE_SUBJECT_RECIPE, an2);
    assertThat(DatasetFixtures.computeChecksums(directory)).isEqualTo(expectedContents);
  }

  @Test
  void jpeg2000RecordsKeepTheirCompressionInTheRecipe() throws IOException {
    Output output = Output.STANDARD.withFormat(Format.FIR).withCompression(Codec.JP2);
    writeDataset(ONE_SUBJECT_RECIPE, output);

    assertThat(Dataset.open(directory).output()).isEqualTo(output);
    assertThat(PrintReader.standard().images(directory).get(0).file())
        .content(StandardCharsets.ISO_8859_1)
        .contains("jp2c");
  }

  @Test
  void imageSizeTooSmallForWsqIsRejectedBeforeWriting() {
    assertThatIllegalArgumentException()
        .isThrownBy(
            () ->
                writeDataset(
                    ONE_SUBJECT_RECIPE.withSize(64, 64), Output.STANDARD.withFormat(Format.WSQ)));
    assertThat(directory).isEmptyDirectory();
  }

  private Dataset writeDataset(Recipe recipe, Output output) throws IOException {
    return Dataset.writer(Population.of(recipe)).withOutput(output).write(directory);
  }
}
