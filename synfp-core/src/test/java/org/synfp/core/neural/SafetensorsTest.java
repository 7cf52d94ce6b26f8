package org.synfp.core.neural;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.google.common.io.ByteSource;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class SafetensorsTest {
  private static final ModelArchive MODEL =
      ModelArchive.of(
          "toy",
          Map.of("width", 3, "note", "é \"quoted\"\n"),
          Map.of(
              "a", new TensorData(new float[] {1, -2, 3, 4.5f, 5, 6}, 2, 3),
              "b", new TensorData(new float[] {Float.NaN}, 1)));

  private static byte[] serializeModel() throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    Safetensors.write(MODEL, out);
    return out.toByteArray();
  }

  private static ModelArchive readModel(byte[] bytes) throws IOException {
    return Safetensors.read(ByteSource.wrap(bytes), "toy.safetensors", "toy");
  }

  private static void assertRejected(String target, String replacement, String expectedMessage)
      throws IOException {
    byte[] changed =
        new String(serializeModel(), ISO_8859_1).replace(target, replacement).getBytes(ISO_8859_1);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> readModel(changed))
        .withMessageContainingAll("toy.safetensors", expectedMessage);
  }

  @Test
  void roundTripPreservesModel() throws IOException {
    ModelArchive model = readModel(serializeModel());
    assertThat(model.settings()).isEqualTo(MODEL.settings());
    assertThat(model.getTensor("a", 2, 3).getElements()).containsExactly(1, -2, 3, 4.5f, 5, 6);
  }

  @Test
  void readReportsEveryTruncation() throws IOException {
    byte[] complete = serializeModel();
    for (int length = 0; length < complete.length; length++) {
      byte[] truncated = Arrays.copyOf(complete, length);
      assertThatIllegalArgumentException()
          .isThrownBy(() -> readModel(truncated))
          .withMessageContaining(length == 0 ? "empty" : "truncated");
    }
  }

  @Test
  void readRejectsForeignAndMismatchedFiles() throws IOException {
    assertRejected("synfp.format", "other.format", "not a synfp model");
    assertRejected("format\":\"2", "format\":\"3", "model format 3");
    assertRejected("\"toy\"", "\"gan\"", "is a 'gan' model");
    assertRejected("F32", "F16", "is F16");
    assertRejected("[2,3]", "[9,3]", "invalid shape");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> readModel("<html>Sign in to download</html>".getBytes(ISO_8859_1)))
        .withMessageContaining("not a safetensors file");
  }

  @Test
  void errorDescribesInvalidTensorOrSetting() throws IOException {
    ModelArchive model = readModel(serializeModel());
    assertThat(catchThrowable(() -> model.getTensor("a", 3, 2)))
        .hasMessageContaining("shape [2, 3]");
    assertThat(catchThrowable(() -> model.getTensor("b", 1))).hasMessageContaining("NaN");
    assertThat(catchThrowable(() -> model.getTensor("c", 1))).hasMessageContaining("lacks");
    assertThat(catchThrowable(() -> model.getNumber("width", 4, 8))).hasMessageContaining("width");
  }

  @Property(seed = "1", tries = 2000)
  void corruptedFileIsReadOrRejectedWithFileName(
      @ForAll @IntRange(max = 9999) int index, @ForAll byte value) throws IOException {
    byte[] bytes = serializeModel();
    bytes[index % bytes.length] = value;
    Throwable thrown = catchThrowable(() -> readModel(bytes));
    if (thrown != null) {
      assertThat(thrown)
          .isInstanceOf(IllegalArgumentException.class)
          .hasMessageStartingWith("toy.safetensors");
    }
  }
}
