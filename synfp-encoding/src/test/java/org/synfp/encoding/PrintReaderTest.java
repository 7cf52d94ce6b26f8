package org.synfp.encoding;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.synfp.api.GreyImage;
import org.synfp.api.Minutia;
import org.synfp.api.Template;
import org.synfp.encoding.standard.FingerView;

class PrintReaderTest {
  private final List<String> notices = new ArrayList<>();
  private final PrintReader reader = PrintReader.standard().withNotices(notices::add);

  @TempDir Path directory;

  @Test
  void listsPrintsInNumericOrderAndSkipsOtherFiles() throws IOException {
    createEmptyFiles("10_1.png", "sub directory/2_10.TIF", "2_2.jpg", "a_3_1.bmp", "2_2.xyt");
    createEmptyFiles("readme.txt", "Thumbs.db", ".DS_Store", "._2_2.jpg", ".cache/9_1.png");
    Files.writeString(directory.resolve("report.json"), "{\"minutiae\": 48.5}");
    Files.createSymbolicLink(directory.resolve("sub directory/up"), directory);

    assertThat(reader.mated(directory))
        .extracting(print -> print.name() + " " + print.finger() + " " + print.hasTemplate())
        .containsExactly("2_2 2 true", "2_10 2 false", "10_1 10 false", "a_3_1 a_3 false");
  }

  @Test
  void readsOnlyDatasetImagesAndTakesMetadataFromRecipe() throws IOException {
    FingerRepresentation view =
        FingerRepresentation.of(PrintFixtures.createRidgeImage(200, 160, 1000))
            .with(PrintFixtures.createTemplate(1, 5, 200, 160, 1000));
    createEmptyFiles("contact-sheet.png", "masks/000/1_2_1.png");
    PrintFixtures.writeFile(directory.resolve("images/000/1_2_1.raw"), Format.RAW, view);
    PrintFixtures.writeFile(directory.resolve("images/000/1_2_1.xyt"), Format.XYT_M1, view);
    Files.writeString(
        directory.resolve("recipe.json"),
        "{'width':100,'height':80,'ppi':1000,'image_format':'raw','truth':['xyt-m1']}"
            .replace('\'', '"'));

    List<StoredPrint> prints = reader.withoutResampling().prints(directory);

    assertThat(prints).hasSize(1);
    assertThat(prints.get(0).image()).isEqualTo(view.image().orElseThrow());
    PrintFixtures.assertClose(prints.get(0).template(), view.template().orElseThrow(), 0.5, 1);
    assertThat(notices).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          raw     | 508  | 'width':100,'height':80           | 102 | 82
          raw     | 363  | 'image_width':101,'image_height':83 | 101 | 83
          j2k     | 1000 | 'width':50,'height':40            | 100 | 80
          iso2011 | 512  | 'width':100,'height':80           | 103 | 82
          """)
  void takesAnyResolutionAndImageSizeFromRecipe(
      String formatName, int ppi, String sizeMembers, int width, int height) throws IOException {
    Format format = Format.named(formatName);
    FingerRepresentation view =
        FingerRepresentation.of(PrintFixtures.createRidgeImage(width, height, ppi))
            .with(PrintFixtures.createTemplate(1, 5, width, height, ppi));
    PrintFixtures.writeFile(directory.resolve("images/1_2_1." + formatName), format, view);
    PrintFixtures.writeFile(directory.resolve("images/1_2_1.xyt"), Format.XYT, view);
    String recipe = "{%s,'ppi':%s,'image_format':'%s'}".formatted(sizeMembers, ppi, formatName);
    Files.writeString(directory.resolve("recipe.json"), recipe.replace('\'', '"'));

    StoredPrint print = reader.withoutResampling().prints(directory).get(0);

    PrintFixtures.assertClose(print.template(), view.template().orElseThrow(), 0.5, 1);
  }

  @ParameterizedTest
  @ValueSource(ints = {250, 363, 400, 500, 508, 600, 700, 1000})
  void minutiaeRecordKeepsCommonResolutions(int ppi) {
    byte[] record = Templates.iso(PrintFixtures.createTemplate(1, 5, 100, 100, ppi));

    assertThat(Templates.fromIso(record).ppi()).isEqualTo(ppi);
  }

  @Test
  void takesGeometryAndImpressionTypeFromTheProfileOfEachImpression(@TempDir Path output)
      throws IOException {
    GreyImage inked = PrintFixtures.createRidgeImage(40, 30, 500);
    GreyImage latent = PrintFixtures.createRidgeImage(30, 40, 1000);
    List<GreyImage> images = List.of(inked, inked, latent);
    for (int i = 0; i < images.size(); i++) {
      PrintFixtures.writeFile(
          directory.resolve("images/1_2_" + (i + 1) + ".raw"),
          Format.RAW,
          FingerRepresentation.of(images.get(i)));
    }
    String recipe =
        """
        {"identity": "0", "image_format": "raw", "profiles": [
          {"impressions": 2, "width": 40, "height": 30, "ppi": 500, "generator": {"name": "ink"}},
          {"impressions": 1, "image_width": 30, "image_height": 40, "ppi": 1000,
           "generator": {"name": "ink"}, "latents": {}}]}
        """;
    Files.writeString(directory.resolve("recipe.json"), recipe);

    Conversion.of(reader.withoutResampling())
        .to(List.of(Format.FIR))
        .run(directory, output, ProgressListener.NONE);

    List<FingerView> views = new ArrayList<>();
    for (StoredPrint print : reader.withoutResampling().prints(output)) {
      views.add(print.readView(true, false));
    }
    assertThat(views).map(FingerView::requireImage).isEqualTo(images);
    assertThat(views).map(view -> view.impressionType().code()).containsExactly(2, 2, 4);
  }

  @Test
  void readsAllImagesOfCollectionWithThirdPartyManifest() throws IOException {
    createEmptyFiles("manifest.csv", "images/1_1.png", "rolled/2_1.png");
    assertThat(reader.images(directory))
        .extracting(StoredPrint::name)
        .containsExactly("1_1", "2_1");
  }

  @ParameterizedTest
  @EnumSource(names = {"PNG", "TIFF", "BMP", "JPEG", "PGM", "WSQ"})
  void detectsImageWithoutKnownExtension(Format format) throws IOException {
    for (String name : List.of("1_1", "1_2.dat", "1_2.dat.bak")) {
      PrintFixtures.writeFile(
          directory.resolve(name),
          format,
          FingerRepresentation.of(PrintFixtures.createRidgeImage(100, 120, 500)));
    }
    Files.writeString(directory.resolve("README"), "BMP and PNG files of two fingers");

    List<StoredPrint> prints = reader.images(directory);

    assertThat(prints).extracting(StoredPrint::name).containsExactly("1_1", "1_2");
    assertThat(prints.get(0).image().height()).isEqualTo(120);
  }

  @ParameterizedTest
  @CsvSource({
    "a/1_1.png, b/1_1.tif, two files are named 1_1",
    "a/1_1.xyt, b/1_1.xyt, two files are named 1_1",
    "1_1.png, thumb.png, thumb.png: the name does not identify the finger",
    "1_1.png, 7.an2, 7.an2: is empty",
    "notes.txt, a.pdf, contains no images or templates"
  })
  void rejectsAmbiguousDirectory(String first, String second, String message) throws IOException {
    createEmptyFiles(first, second);
    assertThatIOException()
        .isThrownBy(() -> reader.mated(directory))
        .withMessageContaining(message);
  }

  @ParameterizedTest
  @EnumSource(names = {"XYT", "ISO_2005", "JSON"})
  void imageAndMinutiaeAreResampledTogether(Format format) throws IOException {
    Minutia minutia = Minutia.of(41, 101, 1, Minutia.Type.OTHER);
    FingerRepresentation view =
        FingerRepresentation.of(PrintFixtures.createRidgeImage(200, 240, 1000))
            .with(Template.of(200, 240, 1000, List.of(minutia)));
    PrintFixtures.writeFile(directory.resolve("scans/1_1.tif"), Format.TIFF, view);
    PrintFixtures.writeFile(directory.resolve("minutiae/1_1." + format), format, view);

    StoredPrint print = reader.mated(directory).get(0);

    assertThat(
            PrintFixtures.computePsnr(print.image(), PrintFixtures.createRidgeImage(100, 120, 500)))
        .isGreaterThan(40);
    Template expectedTemplate =
        Template.of(100, 120, List.of(Minutia.of(20.25, 50.25, 1, minutia.type())));
    PrintFixtures.assertClose(print.template(), expectedTemplate, 1e-9, 0.8);
    assertThat(notices).singleElement().asString().contains("1_1.tif is at 1000 ppi");
  }

  @Test
  void missingOrScreenPpiIsReportedOnceAndCanBeOverridden() throws IOException {
    Path screenPpiFile =
        PrintFixtures.writeFile(
            directory.resolve("a.png"),
            Format.PNG,
            FingerRepresentation.of(PrintFixtures.createRidgeImage(90, 90, 72)));
    Path untagged =
        PrintFixtures.writeFile(
            directory.resolve("b.pgm"), Format.PGM, PrintFixtures.createFinger(0));

    assertThat(reader.withPpi(1000).image(screenPpiFile).width()).isEqualTo(45);
    notices.clear();
    assertThat(List.of(reader.image(screenPpiFile), reader.image(untagged)))
        .allMatch(image -> image.width() == 90 && image.ppi() == 500);
    assertThat(notices).singleElement().asString().contains("a.png", "500 ppi");
  }

  @Test
  void matesTransactionsOfOneSubjectButNotUnknownPositions() throws IOException {
    for (String name : List.of("7_1.an2", "7_2.EFT")) {
      PrintFixtures.writeFile(
          directory.resolve(name),
          Format.AN2,
          PrintFixtures.createFinger(2),
          PrintFixtures.createFinger(7));
    }
    PrintFixtures.writeFile(
        directory.resolve("b.dat"),
        Format.FIR,
        PrintFixtures.createFinger(0),
        PrintFixtures.createFinger(0));

    assertThat(reader.mated(directory))
        .map(StoredPrint::name)
        .containsExactly("7_2_1", "7_2_2", "7_7_1", "7_7_2", "b-1_1", "b-2_1");
  }

  @Test
  void multiPrintFileRequiresViewSelection() throws IOException {
    Path file =
        PrintFixtures.writeFile(
            directory.resolve("a.an2"),
            Format.AN2,
            PrintFixtures.createFinger(2),
            PrintFixtures.createFinger(7));

    assertThatIOException().isThrownBy(() -> reader.image(file)).withMessageContaining("2 prints");
    assertThat(reader.withView(2).image(file).width()).isEqualTo(97);
    assertThat(reader.withView(2).templateOf(file).width()).isEqualTo(97);
    assertThatIOException()
        .isThrownBy(() -> reader.withView(3).image(file))
        .withMessageContaining("no view 3");
  }

  @Test
  void wrongContentTypeIsRejectedWithFileName() throws IOException {
    Path image =
        PrintFixtures.writeFile(
            directory.resolve("a.iso"), Format.PNG, PrintFixtures.createFinger(1));
    Path template =
        PrintFixtures.writeFile(
            directory.resolve("b.png"), Format.ISO_2005, PrintFixtures.createFinger(1));
    Path raw =
        PrintFixtures.writeFile(
            directory.resolve("c.raw"), Format.RAW, PrintFixtures.createFinger(1));

    assertThatIOException()
        .isThrownBy(() -> reader.template(image))
        .withMessage(image + ": contains no minutiae");
    assertThatIOException()
        .isThrownBy(() -> reader.image(template))
        .withMessage(template + ": contains no image");
    assertThatIOException().isThrownBy(() -> reader.image(raw)).withMessageContaining("--size");
  }

  @Test
  void reportsXytFileThatAppearsToUseM1Convention() throws IOException {
    FingerRepresentation view =
        FingerRepresentation.of(PrintFixtures.createTemplate(1, 40, 300, 400, 500));
    reader
        .withSize(300, 400)
        .template(PrintFixtures.writeFile(directory.resolve("a.xyt"), Format.XYT, view));
    assertThat(notices).isEmpty();

    reader
        .withSize(300, 400)
        .template(PrintFixtures.writeFile(directory.resolve("a.xyt"), Format.XYT_M1, view));
    assertThat(notices).singleElement().asString().contains("--xyt m1");
  }

  private void createEmptyFiles(String... names) throws IOException {
    for (String name : names) {
      Files.createDirectories(directory.resolve(name).getParent());
      Files.createFile(directory.resolve(name));
    }
  }
}
