package org.synfp.core.parameter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.synfp.core.parameter.RecipeParameter.Group.BUILD;

import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.synfp.api.Chance;
import org.synfp.api.Options;

class RecipeParameterTest {
  @Test
  void equalEffectiveValuesGiveSameStream() {
    assertThat(deriveBits(Options.NONE.with("wear", "2.00").with("period", "1e0")))
        .isEqualTo(deriveBits(Options.NONE.with("wear", 2)));
    assertThat(deriveBits(Options.NONE.with("wear", "-0")))
        .isEqualTo(deriveBits(Options.NONE.with("wear", 0)));
  }

  @Test
  void differentEffectiveValuesGiveDifferentStreams() {
    assertThat(
            Stream.of(
                    Options.NONE,
                    Options.NONE.with("wear", 0),
                    Options.NONE.with("wear", 1.0001),
                    Options.NONE.with("pairs", 1.0001),
                    Options.NONE.with("wear", 2).with("pairs", 3),
                    Options.NONE.with("wear", 3).with("pairs", 2))
                .map(RecipeParameterTest::deriveBits))
        .doesNotHaveDuplicates();
  }

  private static long deriveBits(Options build) {
    return BUILD.deriveRandom(new Chance(1), build).bits();
  }
}
