package org.synfp.core.calibration;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** The matchers whose genuine scores a calibration reproduces. Immutable. */
public final class CalibrationMatchers {
  private final Map<CalibrationStatistic, MatcherProvider> providers;

  private CalibrationMatchers(Map<CalibrationStatistic, MatcherProvider> providers) {
    this.providers = providers;
  }

  /** Returns the set that holds only the main matcher. */
  public static CalibrationMatchers of(MatcherProvider mainMatcher) {
    return new CalibrationMatchers(Map.of(CalibrationStatistic.GENUINE, mainMatcher));
  }

  /** Returns a copy with a matcher whose scores depend on the skin's fine detail. */
  public CalibrationMatchers withTextureMatcher(MatcherProvider textureMatcher) {
    Map<CalibrationStatistic, MatcherProvider> extended = new EnumMap<>(providers);
    extended.put(CalibrationStatistic.TEXTURE_GENUINE, textureMatcher);
    return new CalibrationMatchers(extended);
  }

  /**
   * Creates and closes each matcher, so that invalid options fail before a long computation, and
   * returns their names.
   */
  public List<String> validateMatchers() {
    List<String> names = new ArrayList<>();
    runWithMatchers(matchers -> matchers.values().forEach(matcher -> names.add(matcher.getName())));
    return names;
  }

  Set<CalibrationStatistic> getStatistics() {
    return providers.keySet();
  }

  /** Passes {@code task} the current thread's matchers, by the statistic that each measures. */
  void runWithMatchers(Consumer<Map<CalibrationStatistic, ThreadSafeMatcher<?>>> task) {
    openRemaining(
        List.copyOf(providers.entrySet()), new EnumMap<>(CalibrationStatistic.class), task);
  }

  private static void openRemaining(
      List<Map.Entry<CalibrationStatistic, MatcherProvider>> remaining,
      Map<CalibrationStatistic, ThreadSafeMatcher<?>> opened,
      Consumer<Map<CalibrationStatistic, ThreadSafeMatcher<?>>> task) {
    if (remaining.isEmpty()) {
      task.accept(opened);
      return;
    }
    remaining
        .get(0)
        .getValue()
        .runWithMatcher(
            matcher -> {
              opened.put(remaining.get(0).getKey(), matcher);
              openRemaining(remaining.subList(1, remaining.size()), opened, task);
            });
  }
}
