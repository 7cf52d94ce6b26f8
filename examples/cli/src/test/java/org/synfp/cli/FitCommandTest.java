package org.synfp.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.synfp.api.GreyImage;
import org.synfp.encoding.Images;

class FitCommandTest {

  @TempDir Path directory;

  @ParameterizedTest
  @CsvSource({"79, %d_1.png, fitting requires at least 80 prints", "80, IMG_%d.png, use --unmated"})
  void rejectsInsufficientDataAndWritesNoModel(
      int printCount, String nameFormat, String expectedMessage) throws IOException {
    for (int i = 0; i < printCount; i++) {
      Images.write(GreyImage.of(1, 1, new byte[1]), directory.resolve(nameFormat.formatted(i)));
    }
    Path model = directory.resolve("model.safetensors");
    CommandResult result = CommandResult.of(directory, "fit @ @model.safetensors");

    assertThat(result.status()).isEqualTo(2);
    assertThat(result.err()).hasLineCount(1).contains(expectedMessage);
    assertThat(model).doesNotExist();
  }

  @Test
  void existingModelIsNotOverwritten() throws IOException {
    Path model = Files.writeString(directory.resolve("model.safetensors"), "mine");
    CommandResult result = CommandResult.of(directory, "fit @ @model.safetensors");

    assertThat(result.status()).isEqualTo(2);
    assertThat(result.err()).contains("exists");
    assertThat(model).hasContent("mine");
  }
}
