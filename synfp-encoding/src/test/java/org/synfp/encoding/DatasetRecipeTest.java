package org.synfp.encoding;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DatasetRecipeTest {
  private static final String RECIPE =
      """
      {"identity": "0", "image_format": "raw", "profiles": [
        {"impressions": 1, "width": 40, "height": 32, "capture": {"name": "slap"},
         "generator": {"name": "ink"}},
        {"impressions": 2, "width": 41, "height": 32, "capture": {"name": "rolled"},
         "generator": {"name": "ink"}},
        {"impressions": 1, "width": 42, "height": 32, "capture": {"name": "slap"},
         "generator": {"name": "gabor"}},
        {"impressions": 1, "width": 43, "height": 32, "capture": {"name": "rolled"},
         "generator": {"name": "gabor"}}]}
      """;

  @ParameterizedTest
  @CsvSource({"1_13_1, 40, 2", "13_2_1, 41, 3", "1_10_2, 41, 3", "1_15_2, 42, 0", "1_1_3, 43, 1"})
  void slapsAndFingersFindTheirOwnProfiles(
      String name, int expectedWidth, int expectedTypeCode, @TempDir Path dataset)
      throws IOException {
    Files.writeString(dataset.resolve("recipe.json"), RECIPE);
    Path file = Files.createDirectory(dataset.resolve("images")).resolve(name + ".raw");
    Files.write(file, new byte[expectedWidth * 32]);

    PrintReader reader =
        DatasetRecipe.configureReaders(PrintReader.standard(), dataset).apply(file);

    assertThat(reader.image(file).width()).isEqualTo(expectedWidth);
    assertThat(DatasetRecipe.readImpressionTypes(dataset).orElseThrow().apply(file).code())
        .isEqualTo(expectedTypeCode);
  }
}
