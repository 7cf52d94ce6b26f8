package org.synfp.core.dataset;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.synfp.core.Recipe;
import org.synfp.core.dataset.index.SlotGrid;
import org.synfp.core.dataset.index.SubjectTables;

/**
 * One of the contiguous, near-equal ranges of subjects into which a population is partitioned, so
 * that each can be generated or searched independently. With more shards than subjects, some are
 * empty.
 *
 * @param number the shard number, from 1
 * @param count the number of shards, at most {@link #MAX_COUNT}
 */
public record Shard(int number, int count) {
  /** The maximum number of shards of a population. */
  public static final int MAX_COUNT = 100_000;

  /** The single shard that contains all subjects. */
  public static final Shard ALL = new Shard(1, 1);

  private static final Pattern TEXT_PATTERN =
      Pattern.compile("\\h*0*([0-9]{1,9})\\h*/\\h*0*([0-9]{1,9})\\h*");

  /**
   * Throws an {@link IllegalArgumentException} if {@code number} or {@code count} is out of range.
   */
  public Shard {
    checkArgument(
        count >= 1 && count <= MAX_COUNT,
        "there must be from 1 to %s shards, not %s",
        MAX_COUNT,
        count);
    checkArgument(
        number >= 1 && number <= count,
        "shards count from 1/%s to %s/%s, so there is no %s/%s",
        count,
        count,
        count,
        number,
        count);
  }

  /**
   * Parses a string such as {@code 2/8}.
   *
   * @throws IllegalArgumentException if {@code text} is not a valid shard
   */
  public static Shard parse(String text) {
    Matcher matcher = TEXT_PATTERN.matcher(text.strip());
    checkArgument(matcher.matches(), "'%s' is not a shard such as 2/8", text);
    return new Shard(Integer.parseInt(matcher.group(1)), Integer.parseInt(matcher.group(2)));
  }

  /** Returns the subject numbers of this shard, in ascending order. */
  public IntStream subjects(Recipe recipe) {
    return IntStream.rangeClosed(countSubjectsBefore(number, recipe) + 1, getLastSubject(recipe));
  }

  /** Whether this shard contains {@code subject}. */
  public boolean has(int subject, Recipe recipe) {
    return subject > countSubjectsBefore(number, recipe) && subject <= getLastSubject(recipe);
  }

  /** Returns the number of images in this shard, without those of missing fingers. */
  public long images(Recipe recipe) {
    if (recipe.people().isEmpty()) {
      return getEndIndex(recipe) - getStartIndex(recipe);
    }
    return new SlotGrid(recipe, false, new SubjectTables(recipe)::sampleMissingFingers)
        .countImages(getStartIndex(recipe), getEndIndex(recipe));
  }

  long getStartIndex(Recipe recipe) {
    return (long) countSubjectsBefore(number, recipe) * SlotGrid.countSlotsPerSubject(recipe);
  }

  /** Returns the exclusive end of this shard's slot index range. */
  long getEndIndex(Recipe recipe) {
    return (long) getLastSubject(recipe) * SlotGrid.countSlotsPerSubject(recipe);
  }

  private int getLastSubject(Recipe recipe) {
    return countSubjectsBefore(number + 1, recipe);
  }

  private int countSubjectsBefore(int shardNumber, Recipe recipe) {
    return (int) ((shardNumber - 1L) * recipe.subjects() / count);
  }

  /** Returns the format that {@link #parse} accepts. */
  @Override
  public String toString() {
    return number + "/" + count;
  }
}
