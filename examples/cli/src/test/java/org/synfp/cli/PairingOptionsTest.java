package org.synfp.cli;

import static org.assertj.core.api.Assertions.assertThat;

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
import org.synfp.encoding.Images;

class PairingOptionsTest {
  @TempDir Path directory;

  @BeforeEach
  void writePrints() throws IOException {
    Path prints = Files.createDirectories(directory.resolve("prints"));
    for (String name : List.of("1-a", "1-b", "2-a", "2-b")) {
      Images.write(GreyImage.of(1, 1, new byte[1]), prints.resolve(name + ".png"));
    }
    Files.writeString(directory.resolve("mates.csv"), "file,finger\n1-a,a\n2-a,a\n1-b,b\n2-b,b");
    Files.writeString(directory.resolve("incomplete.csv"), "file,finger\n1-a,a");
  }

  @ParameterizedTest
  @ValueSource(strings = {"--mates @mates.csv", "--name-pattern \\d-(.)"})
  void exportsThePairsOfTheStatedFingers(String option) {
    String command = "evaluate @prints --protocol closed-set --export-pairs @pairs.csv ";
    assertThat(CommandResult.of(directory, command + option).status()).isZero();
    assertThat(directory.resolve("pairs.csv"))
        .content()
        .hasLineCount(5)
        .contains("2-a,1-a", "2-a,1-b", "2-b,1-a", "2-b,1-b");
  }

  @ParameterizedTest
  @ValueSource(strings = {"evaluate @prints", "compare @prints @prints", "audit @prints @prints"})
  void reportsMissingRow(String command) {
    CommandResult result = CommandResult.of(directory, command + " --mates @incomplete.csv");
    assertThat(result.status()).isEqualTo(1);
    assertThat(result.err()).contains("no row for 3 of 4 prints");
  }

  @Test
  void rejectsBothOptions() {
    CommandResult result =
        CommandResult.of(directory, "evaluate @prints --mates @mates.csv --name-pattern (.)");
    assertThat(result.err()).contains("not both");
  }
}
