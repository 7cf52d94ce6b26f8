package org.synfp.encoding;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ConversionTest {
  private final List<String> notices = new CopyOnWriteArrayList<>();
  private final Conversion defaultConversion =
      Conversion.of(PrintReader.standard().withNotices(notices::add));

  @TempDir Path directory;

  @Test
  void mirrorsDirectoryTreeAndContinuesAfterCorruptFile() throws IOException {
    writeSample("in/a/1_1.png", Format.PNG, 1);
    writeSample("in/a/1_1.iso", Format.ISO_2005, 1);
    writeSample("in/b.c.bmp", Format.BMP, 2);
    Files.writeString(directory.resolve("in/broken.png"), "text");

    Conversion.Result result =
        runConversion(defaultConversion.to(List.of(Format.WSQ, Format.ANSI_2004)), "in", "out");

    assertThat(listFiles("out")).containsExactly("a/1_1.ansi", "a/1_1.wsq", "b.c.wsq");
    assertThat(result.files()).isEqualTo(3);
    assertThat(result.failures()).singleElement().asString().contains("broken.png: not an image");
    assertThat(notices).filteredOn(notice -> notice.contains("wsq is lossy")).hasSize(1);
    assertThat(notices)
        .contains("ansi rounds minutiae to integer pixel coordinates and 180 directions");
  }

  @Test
  void rejectsOutputInsideInputDataset() throws IOException {
    writeSample("in/images/1_1.png", Format.PNG, 1);
    writeSample("in/masks/1_1.png", Format.PNG, 2);
    Files.writeString(directory.resolve("in/recipe.json"), "{}");

    assertThatIOException()
        .isThrownBy(
            () ->
                runConversion(
                    defaultConversion.to(List.of(Format.PNG)).replacing(), "in", "in/masks"))
        .withMessageContaining("is inside the input directory");
  }

  @Test
  void fingersOfOneSubjectRoundTripThroughTransaction() throws IOException {
    for (int position : new int[] {2, 7}) {
      writeSample("in/5_" + position + "_3.png", Format.PNG, position);
      writeSample("in/5_" + position + "_3.xyt", Format.XYT, position);
    }

    runConversion(defaultConversion.to(List.of(Format.AN2)), "in", "packed");
    runConversion(defaultConversion.to(List.of(Format.PNG, Format.XYT)), "packed", "back");

    assertThat(listFiles("packed")).containsExactly("5_3.an2");
    assertThat(listFiles("back")).isEqualTo(listFiles("in"));
    for (String name : listFiles("in")) {
      assertThat(directory.resolve("back/" + name))
          .hasSameBinaryContentAs(directory.resolve("in/" + name));
    }
  }

  @Test
  void preservesQualityAndPositionOrReportsTheirLoss() throws IOException {
    Files.writeString(
        directory.resolve("a.json"),
        "{'width':90,'height':90,'position':7,'minutiae':[{'x':1,'y':2,'direction':90,'quality':37}]}"
            .replace('\'', '"'));

    runConversion(defaultConversion, "a.json", "b.iso2011");
    assertThat(notices).isEmpty();
    runConversion(defaultConversion, "b.iso2011", "c.xyt");

    assertThat(directory.resolve("c.xyt")).hasContent("1 88 270 37");
    assertThat(notices)
        .anyMatch(notice -> notice.startsWith("xyt cannot store the finger position"));
  }

  @Test
  void inputIsNeverOverwritten() throws IOException {
    Path input = writeSample("in/a.png", Format.BMP, 1);
    byte[] originalBytes = Files.readAllBytes(input);
    Files.createSymbolicLink(directory.resolve("link"), directory.resolve("in"));
    Conversion replacingConversion = defaultConversion.to(List.of(Format.PNG)).replacing();

    for (String inputName : List.of("in/a.png", "in")) {
      for (String outputName : List.of("in/a.png", "link/a.png", "in", "link", "in/../in")) {
        assertThatIOException()
            .isThrownBy(() -> runConversion(replacingConversion, inputName, outputName))
            .withMessageContaining("input");
      }
    }
    assertThat(input).hasBinaryContent(originalBytes);
  }

  @Test
  void existingOutputIsReplacedOnlyOnRequest() throws IOException {
    writeSample("a.png", Format.PNG, 1);
    Path existingFile = Files.writeString(directory.resolve("b.tif"), "mine");

    assertThat(runConversion(defaultConversion, "a.png", "b.tif").failures())
        .singleElement()
        .asString()
        .contains("exists");
    assertThat(existingFile).hasContent("mine");
    assertThat(runConversion(defaultConversion.replacing(), "a.png", "b.tif").failures()).isEmpty();
    assertThat(runConversion(defaultConversion, "a.png", "b.tif").failures())
        .as("repeated conversion with identical output")
        .isEmpty();
    assertThat(Images.read(existingFile))
        .isEqualTo(PrintFixtures.createFinger(1).image().orElseThrow());
  }

  @Test
  void rejectsAmbiguousRequestBeforeWriting() throws IOException {
    writeSample("in/a.png", Format.PNG, 1);
    writeSample("in/a.tif", Format.TIFF, 2);

    assertThatIOException()
        .isThrownBy(() -> runConversion(defaultConversion.to(List.of(Format.BMP)), "in", "out"))
        .withMessageContaining("two files are named a");
    assertThatIOException()
        .isThrownBy(() -> runConversion(defaultConversion, "in", "b.bmp"))
        .withMessageContaining("2 prints");
    assertThatIOException()
        .isThrownBy(() -> runConversion(defaultConversion, "in/a.png", "b.iso"))
        .withMessageContaining("no minutiae");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> runConversion(defaultConversion, "in", "out"));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> runConversion(defaultConversion.withBitRate(1), "in/a.png", "b.bmp"));
    assertThatIllegalArgumentException()
        .isThrownBy(
            () -> runConversion(defaultConversion.to(List.of(Format.WSQ)), "in/a.png", "b.bmp"));
    assertThat(directory.toFile().list()).containsExactly("in");
  }

  private Conversion.Result runConversion(
      Conversion conversion, String inputName, String outputName) throws IOException {
    return conversion.run(
        directory.resolve(inputName), directory.resolve(outputName), ProgressListener.NONE);
  }

  private Path writeSample(String name, Format format, int position) throws IOException {
    return PrintFixtures.writeFile(
        directory.resolve(name), format, PrintFixtures.createFinger(position));
  }

  private List<String> listFiles(String name) throws IOException {
    Path root = directory.resolve(name);
    try (Stream<Path> files = Files.walk(root)) {
      return files
          .filter(Files::isRegularFile)
          .map(f -> root.relativize(f).toString())
          .sorted()
          .toList();
    }
  }
}
