package org.synfp.core.dataset;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.within;
import static org.synfp.core.dataset.DatasetFixtures.SMALL_RECIPE;
import static org.synfp.core.dataset.DatasetFixtures.computeChecksums;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.synfp.api.Minutia;
import org.synfp.core.GroundTruth;
import org.synfp.core.Population;
import org.synfp.core.Recipe;
import org.synfp.core.Reconstructor;
import org.synfp.core.Slap;
import org.synfp.encoding.Format;
import org.synfp.encoding.Images;
import org.synfp.encoding.PrintReader;
import org.synfp.encoding.support.Json;

class LabelDatasetTest {
  private static final int NPY_DATA_OFFSET = 128;
  private static final Set<GroundTruthMap> ALL_LABELS = GroundTruthMap.parseLabels(List.of("all"));
  private static final Population POPULATION = Population.of(SMALL_RECIPE.withImpressions(1));
  private static final GroundTruth FIRST_TRUTH =
      POPULATION.subject(1).fingers().get(0).impression(1).truth();
  private static final DatasetWriter WRITER =
      Dataset.writer(POPULATION)
          .withOutput(Output.STANDARD.withLabels(ALL_LABELS).withTruth(List.of(Format.JSON)));

  @TempDir Path directory;

  @Test
  void filesContainGroundTruthAndAreNotReadAsPrints() throws IOException {
    WRITER.write(directory);

    assertThat(directory.resolve("ridges/000/1_2_1.png"))
        .hasBinaryContent(Images.png(FIRST_TRUTH.ridges()));
    assertThat(directory.resolve("skeleton/000/1_2_1.png"))
        .hasBinaryContent(Images.png(FIRST_TRUTH.skeleton()));
    assertThat(directory.resolve("quality/000/1_2_1.png"))
        .hasBinaryContent(Images.png(FIRST_TRUTH.quality()));
    assertThat(directory.resolve("period/000/1_2_1.npy")).hasSize(NPY_DATA_OFFSET + 2 * 160 * 200);
    byte[] skinFile = Files.readAllBytes(directory.resolve("skin/000/1_2_1.npy"));
    int centreIndex = 100 * 160 + 80;
    assertThat(readFloat(skinFile, 2 * centreIndex + 1))
        .isPositive()
        .isEqualTo(FIRST_TRUTH.skinY().toArray()[centreIndex]);
    assertThat(PrintReader.standard().images(directory)).hasSize(2);
  }

  @Test
  void jsonTemplateHasIdsQualitiesAndPores() throws IOException {
    Dataset dataset = WRITER.write(directory);
    Json json = Json.read(directory.resolve("images/000/1_2_1.json"));

    assertThat(json.get("minutiae").asList())
        .map(minutia -> (int) minutia.get("id").asDouble())
        .isNotEmpty()
        .isEqualTo(FIRST_TRUTH.minutiaIds());
    assertThat(json.get("cores").asList()).hasSameSizeAs(FIRST_TRUTH.cores());
    assertThat(json.get("pores").asList().get(0).asList().get(1).asDouble())
        .isCloseTo(FIRST_TRUTH.pores().get(0).y(), within(0.001));
    assertThat(DatasetFixtures.readEntries(dataset).get(0).template().minutiae())
        .map(Minutia::quality)
        .isEqualTo(FIRST_TRUTH.template().minutiae().stream().map(Minutia::quality).toList());
  }

  @Test
  void labelsAreJoinedVerifiedAndRepaired() throws IOException {
    Path joinedDirectory = directory.resolve("joined");
    WRITER.write(directory.resolve("whole"));
    Map<String, String> expectedChecksums = computeChecksums(directory.resolve("whole"));
    WRITER.writeShard(new Shard(1, 2), directory.resolve("a"));
    WRITER.writeShard(new Shard(2, 2), directory.resolve("b"));

    Dataset joined =
        Dataset.join(joinedDirectory, List.of(directory.resolve("a"), directory.resolve("b")));
    assertThat(computeChecksums(joinedDirectory)).isEqualTo(expectedChecksums);

    Files.delete(joinedDirectory.resolve("period/000/1_2_1.npy"));
    Files.write(joinedDirectory.resolve("skin/000/2_2_1.npy"), new byte[1]);
    assertThat(joined.verify().firstFaults()).hasSize(2);

    WRITER.write(joinedDirectory);
    assertThat(computeChecksums(joinedDirectory)).isEqualTo(expectedChecksums);
  }

  @Test
  void labelsKeyIsWrittenOnlyForLabelsWithoutTheirOwnKey() throws IOException {
    assertThat(RecipeFile.parse("{\"labels\": [\"masks\", \"overlays\"]}").json())
        .isEqualTo(RecipeFile.parse("{\"masks\": true, \"overlays\": true}").json())
        .doesNotContain("labels");
    assertThat(RecipeFile.parse(RecipeFile.parse("{\"labels\": [\"all\"]}").json()).output())
        .isEqualTo(Output.STANDARD.withLabels(ALL_LABELS));
    assertThatIOException()
        .isThrownBy(() -> RecipeFile.parse("{\"labels\": [\"ridge\"]}"))
        .withMessageContaining("unknown label 'ridge'; known: masks");
  }

  @Test
  void skinOfSlapHasPositionChannel() {
    Slap slap = Population.of(Recipe.preset("slap")).subject(1).slaps().get(0);
    Minutia minutia = slap.truth().template().minutiae().get(0);
    int pixelIndex = (int) minutia.y() * slap.profile().imageWidth() + (int) minutia.x();

    byte[] skinFile = GroundTruthMap.SKIN.encodeFile(slap);

    assertThat(new String(skinFile, 10, 100, US_ASCII)).contains("(1500, 1600, 3)");
    assertThat(readFloat(skinFile, 3 * pixelIndex + 2))
        .isEqualTo((float) slap.minutiaPositions().get(0).code());
    assertThat(readFloat(skinFile, 2)).isNaN();
  }

  @Test
  void rebuiltPrintHasLabelsThatAreNotReadAsPrints() throws IOException {
    Path templatePath =
        Files.write(directory.resolve("a.json"), Format.JSON.encode(FIRST_TRUTH.template()));
    Path outputDirectory = directory.resolve("rebuilt");
    Reconstructor reconstructor = Reconstructor.of(POPULATION.recipe());
    GroundTruth expectedTruth =
        reconstructor.rebuild(PrintReader.standard().template(templatePath)).impression(1).truth();

    RebuiltWriter.of(reconstructor)
        .withLabels(ALL_LABELS)
        .write(PrintReader.standard().templates(templatePath), outputDirectory);

    assertThat(outputDirectory.resolve("ridges/a.png"))
        .hasBinaryContent(Images.png(expectedTruth.ridges()));
    assertThat(outputDirectory.resolve("skin/a.npy")).isNotEmptyFile();
    assertThat(PrintReader.standard().images(outputDirectory)).hasSize(1);
  }

  private static float readFloat(byte[] npyFile, int valueIndex) {
    return ByteBuffer.wrap(npyFile)
        .order(ByteOrder.LITTLE_ENDIAN)
        .getFloat(NPY_DATA_OFFSET + Float.BYTES * valueIndex);
  }
}
