package org.synfp.core.dataset;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.synfp.api.GreyImage;
import org.synfp.api.Minutia;
import org.synfp.api.Template;
import org.synfp.core.Recipe;
import org.synfp.core.Reconstructor;
import org.synfp.encoding.FingerRepresentation;
import org.synfp.encoding.Format;
import org.synfp.encoding.PrintReader;
import org.synfp.encoding.StoredPrint;
import org.synfp.encoding.record.Compression;

class RebuiltWriterTest {
  private static final Recipe RECIPE = Recipe.preset("easy").withImpressions(2);

  @TempDir Path templateDirectory;
  @TempDir Path outputDirectory;

  @BeforeEach
  void writeTemplates() throws IOException {
    Files.writeString(templateDirectory.resolve("7_1.xyt"), "60 60 10 50\n90 110 200 50\n");
    Files.writeString(templateDirectory.resolve("8_1.xyt"), "70 50 80 50\n");
  }

  private void writeReconstructions(Recipe recipe, int threadCount) throws IOException {
    RebuiltWriter.of(Reconstructor.of(recipe))
        .withThreads(threadCount)
        .write(
            PrintReader.standard().withFittedFrames().templates(templateDirectory),
            outputDirectory);
  }

  @Test
  void outputIsMarkedNotAnonymousAndIsNotDataset() throws IOException {
    writeReconstructions(RECIPE, 1);
    assertThat(Files.readAllLines(outputDirectory.resolve("manifest.csv")))
        .containsExactly(
            "file,template,impression,anonymous",
            "images/7_1.png,7_1,1,false",
            "images/7_1-2.png,7_1,2,false",
            "images/8_1.png,8_1,1,false",
            "images/8_1-2.png,8_1,2,false");
    assertThat(outputDirectory.resolve("reconstruction.json"))
        .content()
        .contains("\"anonymous\": false");
    assertThat(Dataset.isDataset(outputDirectory)).isFalse();
    assertThat(PrintReader.standard().mated(outputDirectory))
        .extracting(StoredPrint::finger)
        .containsExactly("7", "7", "8", "8");
  }

  @Test
  void resumedRunWritesIdenticalBytes() throws IOException {
    writeReconstructions(RECIPE, 1);
    Path image = outputDirectory.resolve("images/7_1-2.png");
    byte[] expectedBytes = Files.readAllBytes(image);
    Files.delete(image);
    Files.delete(outputDirectory.resolve("manifest.csv"));
    writeReconstructions(RECIPE, 3);
    assertThat(image).hasBinaryContent(expectedBytes);
    assertThat(outputDirectory.resolve("manifest.csv")).exists();
  }

  @Test
  void writeRejectsDifferentTemplatesOrSettings() throws IOException {
    writeReconstructions(RECIPE.withImpressions(1), 1);
    assertThatIOException()
        .isThrownBy(() -> writeReconstructions(RECIPE, 1))
        .withMessageContaining("settings");
    Files.writeString(templateDirectory.resolve("8_1.xyt"), "70 50 81 50\n");
    assertThatIOException()
        .isThrownBy(() -> writeReconstructions(RECIPE.withImpressions(1), 1))
        .withMessageContaining("other templates");
  }

  @ParameterizedTest
  @ValueSource(ints = {13, 14, 15})
  void writeRejectsSlapInTransaction(int slapPosition) throws IOException {
    Template template = Template.of(200, 100, List.of(Minutia.of(50, 50, 1, Minutia.Type.ENDING)));
    FingerRepresentation print =
        FingerRepresentation.of(GreyImage.of(200, 100, new byte[200 * 100])).with(template);
    Files.write(
        templateDirectory.resolve("card.an2"),
        Format.AN2.encode(
            List.of(print.withPosition(2), print.withPosition(slapPosition)), Compression.DEFAULT));

    assertThatIOException()
        .isThrownBy(() -> writeReconstructions(RECIPE, 1))
        .withMessageContainingAll("card.an2", "card_" + slapPosition + "_1", "is a slap");
    assertThat(outputDirectory).isEmptyDirectory();
  }

  @Test
  void templateWithoutPositionIsSlapOnlyIfNamedAndSizedAsOne() throws IOException {
    Path template = templateDirectory.resolve("9_13_1.xyt");
    Files.writeString(template, "200 60 10 50\n1300 110 200 50\n");
    assertThatIOException()
        .isThrownBy(() -> writeReconstructions(RECIPE, 1))
        .withMessageContainingAll("9_13_1.xyt", "is a slap");

    Files.writeString(template, "60 60 10 50\n");
    writeReconstructions(RECIPE.withImpressions(1), 1);
    assertThat(outputDirectory.resolve("images/9_13_1.png")).exists();
  }

  @Test
  void validationFailsBeforeAnythingIsWritten() throws IOException {
    Path extraTemplate = Files.writeString(templateDirectory.resolve("7_1-2.xyt"), "");
    assertThatIOException()
        .isThrownBy(() -> writeReconstructions(RECIPE, 1))
        .withMessageContaining("would both be written to 7_1-2.png");
    Files.writeString(extraTemplate, "3201 10 0 50\n");
    assertThatIOException()
        .isThrownBy(() -> writeReconstructions(RECIPE.withImpressions(1), 1))
        .withMessageContainingAll("7_1-2.xyt", "maximum side length");
    assertThat(outputDirectory).isEmptyDirectory();

    Files.delete(extraTemplate);
    Files.writeString(outputDirectory.resolve("thesis.txt"), "keep");
    assertThatIOException()
        .isThrownBy(() -> writeReconstructions(RECIPE, 1))
        .withMessageContaining("other content");
    assertThat(outputDirectory.toFile().list()).containsExactly("thesis.txt");
  }
}
