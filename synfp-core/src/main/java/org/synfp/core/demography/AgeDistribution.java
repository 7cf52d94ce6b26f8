package org.synfp.core.demography;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.Splitter;
import com.google.common.primitives.ImmutableLongArray;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.synfp.api.Chance;

/**
 * A distribution of ages in whole years. Two notations of one distribution give equal objects.
 *
 * @param weights for each age from 0, its probability in parts per billion
 */
record AgeDistribution(ImmutableLongArray weights) {
  static final int MIN_AGE = 5;
  static final int MAX_AGE = 90;

  private static final Pattern RANGE_PATTERN =
      Pattern.compile("(\\d{1,9})(?:-(\\d{1,9}))?(?::(\\d{1,9}(?:\\.\\d{0,9})?|\\.\\d{1,9}))?");

  /**
   * Parses comma-separated ages or inclusive ranges, each with an optional weight, such as {@code
   * 5-17:0.3,18-90:0.7}. The default weight is 1, and ages are uniform within a range.
   */
  static AgeDistribution parse(String text) {
    double[] weights = new double[MAX_AGE + 1];
    double totalWeight = 0;
    for (String range : Splitter.on(',').trimResults().split(text)) {
      Matcher matcher = RANGE_PATTERN.matcher(range);
      checkArgument(
          matcher.matches(),
          "option 'age' must be ages or ranges with optional weights, such as 18-65 or"
              + " 5-17:0.3,18-90:0.7, not '%s'",
          text);
      int first = Integer.parseInt(matcher.group(1));
      int last = matcher.group(2) == null ? first : Integer.parseInt(matcher.group(2));
      checkArgument(
          MIN_AGE <= first && first <= last && last <= MAX_AGE,
          "option 'age' must have ascending ranges from %s to %s years, not '%s'",
          MIN_AGE,
          MAX_AGE,
          range);
      double weight = matcher.group(3) == null ? 1 : Double.parseDouble(matcher.group(3));
      totalWeight += weight;
      for (int age = first; age <= last; age++) {
        weights[age] += weight / (last - first + 1);
      }
    }
    checkArgument(totalWeight > 0, "option 'age' must have a weight above 0, not '%s'", text);
    double scale = 1e9 / totalWeight;
    return new AgeDistribution(
        ImmutableLongArray.copyOf(
            Arrays.stream(weights).mapToLong(weight -> Math.round(scale * weight))));
  }

  int sampleAge(Chance random) {
    long remainder = (long) (random.uniform() * weights.stream().sum());
    int age = 0;
    for (; remainder >= weights.get(age); age++) {
      remainder -= weights.get(age);
    }
    return age;
  }
}
