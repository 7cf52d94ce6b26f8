package org.synfp.core.demography;

import java.util.OptionalInt;
import java.util.TreeSet;
import org.synfp.api.Chance;

/**
 * Decides which subjects are re-enrolments of earlier ones, in constant time for any subject.
 *
 * <p>Subject numbers are divided into blocks of 1 / fraction, and each block has one duplicate, so
 * any prefix has the stated fraction to within one subject. A block also has two originals, which
 * the duplicates of blocks 2k - 1 and 2k repeat, so nobody is enrolled three times. Blocks of two
 * subjects have room for one original only, which their own duplicate repeats.
 */
public final class DuplicatePlan {
  /** The fraction at which every person is enrolled twice. */
  public static final double MAX_FRACTION = 0.5;

  private static final long BILLION = 1_000_000_000;

  private final long partsPerBillion;
  private final Chance random;

  /** Creates the plan in which {@code fraction} of the subjects are duplicates. */
  public DuplicatePlan(double fraction, Chance random) {
    this.partsPerBillion = Math.round(fraction * BILLION);
    this.random = random;
  }

  /** Returns the earlier subject that {@code subject} repeats, which is never a duplicate. */
  public OptionalInt findOriginal(int subject) {
    long block = computeBlock(subject);
    int originalCount = getOriginalsPerBlock();
    if (partsPerBillion == 0 || sampleMembers(block)[originalCount] != subject) {
      return OptionalInt.empty();
    }
    long[] sourceMembers = sampleMembers((block - 1) / originalCount + 1);
    return OptionalInt.of((int) sourceMembers[(int) ((block - 1) % originalCount)]);
  }

  /** Returns the number of different people among the subjects from 1 to {@code subject}. */
  public int countPeople(int subject) {
    if (partsPerBillion == 0) {
      return subject;
    }
    long block = computeBlock(subject);
    boolean includesDuplicate = sampleMembers(block)[getOriginalsPerBlock()] <= subject;
    return (int) (subject - (includesDuplicate ? block : block - 1));
  }

  private long computeBlock(int subject) {
    return (subject * partsPerBillion + BILLION - 1) / BILLION;
  }

  private int getOriginalsPerBlock() {
    return 3 * partsPerBillion <= BILLION ? 2 : 1;
  }

  /** Returns the originals of {@code block} and then its duplicate, in ascending order. */
  private long[] sampleMembers(long block) {
    long previousEnd = (block - 1) * BILLION / partsPerBillion;
    int size = (int) (block * BILLION / partsPerBillion - previousEnd);
    Chance blockRandom = random.derive(block);
    TreeSet<Long> members = new TreeSet<>();
    while (members.size() <= getOriginalsPerBlock()) {
      members.add(previousEnd + blockRandom.integer(1, size));
    }
    return members.stream().mapToLong(Long::longValue).toArray();
  }
}
