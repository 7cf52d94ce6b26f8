package org.synfp.eval.quality;

import static org.assertj.core.api.Assertions.assertThatIOException;

import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class ObliviousTreeEnsembleTest {
  @Test
  void readRejectsInvalidFiles() {
    byte[] bytes =
        new ObliviousTreeEnsemble(50, List.of(new ObliviousTreeEnsemble.Tree())).toBytes();
    assertThatIOException()
        .isThrownBy(() -> ObliviousTreeEnsemble.read(Arrays.copyOf(bytes, bytes.length - 1)))
        .withMessageContaining("length");
    bytes[7] = 2;
    assertThatIOException()
        .isThrownBy(() -> ObliviousTreeEnsemble.read(bytes))
        .withMessageContaining("format 2");
    assertThatIOException()
        .isThrownBy(() -> ObliviousTreeEnsemble.read(new byte[99]))
        .withMessageContaining("not a quality model");
  }
}
