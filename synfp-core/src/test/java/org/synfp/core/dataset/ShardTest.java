package org.synfp.core.dataset;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.synfp.core.Recipe;

class ShardTest {
  @Property(tries = 50, seed = "8")
  void shardsAreBalancedAndContiguous(
      @ForAll @IntRange(min = 1, max = Recipe.MAX_SUBJECTS) int subjectCount,
      @ForAll @IntRange(min = 1, max = Shard.MAX_COUNT) int shardCount) {
    Recipe recipe =
        DatasetFixtures.SMALL_RECIPE
            .withSubjects(subjectCount)
            .withFingers(10)
            .withImpressions(1000);
    long endIndex = 0;
    long maxImageCount = 0;
    long minImageCount = Long.MAX_VALUE;
    boolean hasGap = false;
    for (int number = 1; number <= shardCount; number++) {
      Shard shard = new Shard(number, shardCount);
      hasGap |= shard.getStartIndex(recipe) != endIndex;
      endIndex = shard.getEndIndex(recipe);
      maxImageCount = Math.max(maxImageCount, shard.images(recipe));
      minImageCount = Math.min(minImageCount, shard.images(recipe));
    }
    assertThat(hasGap).isFalse();
    assertThat(endIndex).isEqualTo(subjectCount * 10_000L);
    assertThat(maxImageCount - minImageCount).isIn(0L, 10_000L);
  }

  @ParameterizedTest
  @ValueSource(strings = {"2/4", "2 / 4", " 002/004\r", "2\u00a0/\u00a04"})
  void parseAcceptsWhitespaceAndLeadingZeros(String text) {
    assertThat(Shard.parse(text)).isEqualTo(new Shard(2, 4));
  }

  @ParameterizedTest
  @CsvSource({
    "0/4, count from 1/4 to 4/4",
    "5/4, there is no 5/4",
    "1/0, from 1 to 100000 shards",
    "1/100001, from 1 to 100000 shards",
    "1/99999999999, not a shard such as 2/8",
    "-1/4, not a shard",
    "/4, not a shard",
    "1, not a shard",
    "1.5/4, not a shard",
    "1/2/3, not a shard"
  })
  void parseRejectsInvalidShard(String text, String expectedMessage) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Shard.parse(text))
        .withMessageContaining(expectedMessage);
  }
}
