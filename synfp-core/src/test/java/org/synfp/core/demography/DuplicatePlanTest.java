package org.synfp.core.demography;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.synfp.api.Chance;

class DuplicatePlanTest {
  @Property(tries = 40, seed = "1")
  void everyPrefixHasFractionAndNoOriginalIsRepeatedTwice(
      @ForAll @IntRange(max = 500) int perThousand, @ForAll long seed) {
    double fraction = perThousand / 1000.0;
    DuplicatePlan plan = new DuplicatePlan(fraction, new Chance(seed));

    List<Integer> originals = new ArrayList<>();
    for (int subject = 1; subject <= 200; subject++) {
      OptionalInt original = plan.findOriginal(subject);
      if (original.isPresent()) {
        assertThat(original.getAsInt()).isBetween(1, subject - 1);
        assertThat(plan.findOriginal(original.getAsInt())).isEmpty();
        originals.add(original.getAsInt());
      }
      assertThat(plan.countPeople(subject)).isEqualTo(subject - originals.size());
      assertThat((double) originals.size()).isCloseTo(fraction * subject, within(1.0));
    }
    assertThat(originals).doesNotHaveDuplicates();
  }

  @Test
  void largestSubjectNumbersDoNotOverflow() {
    DuplicatePlan plan = new DuplicatePlan(0.25, new Chance(1));

    assertThat(
            IntStream.rangeClosed(999_999_897, 999_999_996)
                .flatMap(subject -> plan.findOriginal(subject).stream()))
        .hasSize(25)
        .allMatch(original -> original > 499_999_900 && original <= 500_000_000);
    assertThat(new DuplicatePlan(1e-9, new Chance(1)).countPeople(1000)).isEqualTo(1000);
  }
}
