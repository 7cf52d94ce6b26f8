package org.synfp.core.render;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.synfp.core.math.ImageFrame;

class RenderingMemoryTest {
  @Test
  void onlyLargeFramesReduceTheThreadCount() {
    ImageFrame typical = ImageFrame.ofStandardSize(400, 500, 1000);
    ImageFrame largest = ImageFrame.ofStandardSize(3200, 3200, 250);
    assertThat(RenderingMemory.limitThreadCount(16, typical, 4L << 30)).isEqualTo(16);
    assertThat(RenderingMemory.limitThreadCount(16, largest, 4L << 30)).isEqualTo(4);
    assertThat(RenderingMemory.limitThreadCount(16, largest, 1 << 20)).isEqualTo(1);
  }
}
