package org.synfp.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.DoubleSummaryStatistics;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class ChanceTest {
  @Property(seed = "1", tries = 100)
  void derivedSequenceIsIndependentOfParentState(@ForAll long seed, @ForAll long key) {
    Chance advanced = new Chance(seed);
    advanced.normal();
    assertThat(advanced.derive(key).bits()).isEqualTo(new Chance(seed).derive(key).bits());
  }

  @Property(seed = "2", tries = 300)
  void integerStaysWithinBounds(
      @ForAll long seed, @ForAll int firstBound, @ForAll int secondBound) {
    int min = Math.min(firstBound, secondBound);
    int max = Math.max(firstBound, secondBound);
    assertThat(new Chance(seed).integer(min, max)).isBetween(min, max);
  }

  @Test
  void smallSeedsAndKeysProduceDistinctSequences() {
    LongStream firstValues =
        LongStream.range(0, 40_000).map(i -> new Chance(i / 200).derive(i % 200).bits());
    assertThat(firstValues.distinct().count()).isEqualTo(40_000);
  }

  @Test
  void normalHasZeroMeanAndUnitVariance() {
    Chance random = new Chance(3);
    double[] values = DoubleStream.generate(random::normal).limit(40_000).toArray();
    DoubleSummaryStatistics squares = DoubleStream.of(values).map(v -> v * v).summaryStatistics();
    assertThat(DoubleStream.of(values).average().orElseThrow()).isCloseTo(0, within(0.02));
    assertThat(squares.getAverage()).isCloseTo(1, within(0.03));
  }
}
