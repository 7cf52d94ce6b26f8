package org.synfp.core.dataset;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.synfp.core.Impression;
import org.synfp.core.Population;
import org.synfp.core.Recipe;
import org.synfp.encoding.Format;

class PhotoDatasetTest {
  private static final String RECIPE_JSON =
      """
      {"subjects": 1, "fingers": 1, "impressions": 1, "width": 96, "height": 96,
       "profiles": [{"preset": "optical", "generator": "gabor"}, "contactless"]}
      """;

  @TempDir Path directory;

  @Test
  void contactlessPhotoIsWrittenVerifiedAndRepaired() throws IOException {
    Recipe recipe = RecipeFile.parse(RECIPE_JSON).recipe();
    Impression contactless = Population.of(recipe).subject(1).fingers().get(0).impression(2);
    byte[] expectedPng = contactless.photo().orElseThrow().toPng();
    Path photoPath = directory.resolve("photos/000/1_2_2.png");

    Dataset dataset = Dataset.write(recipe, directory);
    assertThat(photoPath).hasBinaryContent(expectedPng);
    assertThat(photoPath.resolveSibling("1_2_1.png")).doesNotExist();

    Files.move(photoPath, photoPath.resolveSibling("1_2_1.png"));
    assertThat(dataset.verify().firstFaults())
        .anyMatch(error -> error.endsWith("1_2_2.png is missing"))
        .anyMatch(error -> error.endsWith("1_2_1.png is not part of the dataset"));

    Files.delete(photoPath.resolveSibling("1_2_1.png"));
    assertThat(Dataset.write(recipe, directory).verify().firstFaults()).isEmpty();
    assertThat(photoPath).hasBinaryContent(expectedPng);
  }

  @Test
  void datasetWithoutImagesHasNoPhotos() throws IOException {
    Dataset.writer(Population.of(RecipeFile.parse(RECIPE_JSON).recipe()))
        .withOutput(Output.STANDARD.withFormat(Format.ISO_2005))
        .write(directory);

    assertThat(directory.resolve("photos")).doesNotExist();
  }
}
