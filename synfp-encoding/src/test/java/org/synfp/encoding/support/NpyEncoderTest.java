package org.synfp.encoding.support;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.synfp.api.ScalarField;

class NpyEncoderTest {
  @Test
  void float32ChannelsAreInterleaved() {
    byte[] file =
        NpyEncoder.encodeFloat32(
            List.of(
                ScalarField.of(1, 2, new float[] {1, Float.NaN}),
                ScalarField.of(1, 2, new float[] {-2, 0.5f})));

    assertThat(HexFormat.of().formatHex(file, 0, 10)).isEqualTo("934e554d505901007600");
    assertThat(new String(file, 10, 118, ISO_8859_1))
        .startsWith("{'descr': '<f4', 'fortran_order': False, 'shape': (2, 1, 2), }")
        .endsWith(" \n");
    assertThat(formatData(file)).isEqualTo("0000803f" + "000000c0" + "0000c07f" + "0000003f");
  }

  @Test
  void float16IsRoundedAndClamped() {
    byte[] file =
        NpyEncoder.encodePositiveFloat16(
            ScalarField.of(5, 1, new float[] {9.3f, 15.999f, Float.NaN, 0, 1e9f}));

    assertThat(new String(file, 10, 118, ISO_8859_1)).contains("'<f2'", "(1, 5)");
    assertThat(formatData(file)).isEqualTo("a648" + "004c" + "007e" + "0004" + "ff7b");
  }

  private static String formatData(byte[] file) {
    return HexFormat.of().formatHex(file, 128, file.length);
  }
}
