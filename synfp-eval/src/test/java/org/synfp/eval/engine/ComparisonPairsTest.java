package org.synfp.eval.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ComparisonPairsTest {
  private static final int PRINT_COUNT = 40;

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void lookupsAgreeWithASortedList(boolean isConsecutive) {
    Random random = new Random(1);
    List<Integer> keys = new ArrayList<>();
    for (int probe = 0; probe < PRINT_COUNT; probe++) {
      for (int candidate = probe + 1; candidate < PRINT_COUNT - 3 && probe % 5 != 0; candidate++) {
        if (isConsecutive || random.nextBoolean()) {
          keys.add(probe * PRINT_COUNT + candidate);
        }
      }
    }
    List<Integer> shuffled = new ArrayList<>(keys);
    Collections.shuffle(shuffled, random);
    ComparisonPairs pairs =
        ComparisonPairs.of(
            sink -> shuffled.forEach(key -> sink.add(key / PRINT_COUNT, key % PRINT_COUNT)));

    assertThat(
            pairs.streamIndices().map(i -> pairs.getProbe(i) * PRINT_COUNT + pairs.getCandidate(i)))
        .isEqualTo(keys);
    for (int key = 0; key < PRINT_COUNT * PRINT_COUNT; key++) {
      int index = Collections.binarySearch(keys, key);
      assertThat(pairs.indexOf(key / PRINT_COUNT, key % PRINT_COUNT))
          .isEqualTo(Math.max(-1, index));
      assertThat(pairs.findLowerBound(key / PRINT_COUNT, key % PRINT_COUNT))
          .isEqualTo(index < 0 ? -index - 1 : index);
    }

    BitSet selection = new BitSet();
    pairs.streamIndices().filter(i -> i % 50 != 7).forEach(selection::set);
    List<Integer> visited = new ArrayList<>();
    pairs.forEachPair(
        selection, (i, probe, candidate) -> visited.add(probe * PRINT_COUNT + candidate));
    assertThat(visited).isEqualTo(selection.stream().mapToObj(keys::get).toList());
  }
}
