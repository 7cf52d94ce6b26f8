package org.synfp.encoding.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CsvTest {
  private static final List<String> COLUMNS = List.of("name", "score");

  @TempDir Path directory;

  @Test
  void writerEscapesFormulasButNotNumbers() throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    Csv.Writer csv = Csv.createWriter(out, COLUMNS);
    csv.writeRow("=1+1", -1.5);
    csv.writeRow("a,\"b\"", null);
    csv.flush();
    assertThat(out.toString(UTF_8)).isEqualTo("name,score\n'=1+1,-1.5\n\"a,\"\"b\"\"\",\n");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "name,score\né,-1.5",
        "\uFEFFName;Score\r\né;-1,5\r\n;\r\n",
        "My scores\n\nscore\tnote\tname\n -1.50 \t\té\n",
        "\"name\",\"score\"\n\"é\",\"-15E-1\"\n"
      })
  void readerParsesSpreadsheetDialects(String text) throws IOException {
    try (Csv.Reader csv =
        Csv.openReader(Files.writeString(directory.resolve("a.csv"), text), COLUMNS)) {
      Csv.Row row = csv.readRow().orElseThrow();
      assertThat(row.getText("name")).isEqualTo("é");
      assertThat(row.getDouble("score")).isEqualTo(-1.5);
      assertThatIOException()
          .isThrownBy(() -> row.getInt("score"))
          .withMessageContaining("a.csv, line");
      assertThat(csv.readRow()).isEmpty();
    }
  }

  @Test
  void integerWithThreeZerosAfterASeparatorIsAmbiguous() throws IOException {
    Path file = Files.writeString(directory.resolve("a.csv"), "name;score\nx;1,000\n");
    try (Csv.Reader csv = Csv.openReader(file, COLUMNS)) {
      Csv.Row row = csv.readRow().orElseThrow();
      assertThatIOException()
          .isThrownBy(() -> row.getInt("score"))
          .withMessageContaining("thousands separator");
    }
  }

  @Test
  void readerRejectsMissingColumn() throws IOException {
    Path file = Files.writeString(directory.resolve("a.csv"), "name,grade\nx,1\n");
    assertThatIOException()
        .isThrownBy(() -> Csv.openReader(file, COLUMNS))
        .withMessageContaining("name, score");
  }
}
