package org.synfp.eval.extraction;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.Stream;
import org.synfp.api.Minutia;
import org.synfp.api.Template;
import org.synfp.eval.extraction.MinutiaPairing.Tolerance;

/** Detects templates with another origin or angle convention, by pairing them under each. */
final class ConventionCheck {
  /** A correction is reported if it multiplies the number of pairs by more than this. */
  private static final int MIN_GAIN = 2;

  private static final int MIN_PAIR_COUNT = 10;

  /** The fractions of the possible pairs that chance does not reach, with and without angles. */
  private static final double MIN_FRACTION = 0.25;

  private static final double MIN_FRACTION_WITH_ANY_ANGLE = 0.5;

  enum Axes {
    UNCHANGED(""),
    FLIPPED_Y("the y axis is flipped"),
    SWAPPED("x and y are swapped");

    private final String description;

    Axes(String description) {
      this.description = description;
    }
  }

  @SuppressWarnings("ImmutableEnumChecker") // The operators are stateless.
  enum Angles {
    UNCHANGED("", angle -> angle),
    OPPOSITE("the directions are rotated by 180 degrees", angle -> angle + Math.PI),
    CLOCKWISE("the directions run clockwise", angle -> -angle),
    CLOCKWISE_OPPOSITE(
        "the directions run clockwise and are rotated by 180 degrees", angle -> Math.PI - angle),
    HALVED("the directions are in units of 2 degrees", angle -> 2 * angle),
    UNKNOWN("the directions are missing or in an unknown convention", angle -> angle);

    private final String description;
    private final DoubleUnaryOperator correction;

    Angles(String description, DoubleUnaryOperator correction) {
      this.description = description;
      this.correction = correction;
    }
  }

  /** One hypothesis about the detections. */
  record Convention(Axes axes, Angles angles) {
    private Minutia correctMinutia(Minutia minutia, int height) {
      double direction = angles.correction.applyAsDouble(minutia.direction());
      return switch (axes) {
        case UNCHANGED -> Minutia.of(minutia.x(), minutia.y(), direction, minutia.type());
        case FLIPPED_Y ->
            Minutia.of(minutia.x(), height - 1 - minutia.y(), direction, minutia.type());
        case SWAPPED -> Minutia.of(minutia.y(), minutia.x(), direction, minutia.type());
      };
    }
  }

  private static final List<Convention> CONVENTIONS =
      Stream.of(Axes.values())
          .flatMap(axes -> Stream.of(Angles.values()).map(angles -> new Convention(axes, angles)))
          .toList();

  private final Multiset<Convention> pairCounts = HashMultiset.create();
  private long possiblePairCount;

  /** Pairs one print under every convention. */
  void addPrint(Template truth, List<Minutia> detections, Tolerance tolerance) {
    possiblePairCount += Math.min(truth.minutiae().size(), detections.size());
    for (Convention convention : CONVENTIONS) {
      MinutiaPairing pairing =
          MinutiaPairing.of(
              truth.minutiae(),
              detections.stream()
                  .map(minutia -> convention.correctMinutia(minutia, truth.height()))
                  .toList(),
              convention.angles() == Angles.UNKNOWN ? tolerance.withAnyAngle() : tolerance);
      pairCounts.add(convention, pairing.pairs().size());
    }
  }

  void addAll(ConventionCheck other) {
    pairCounts.addAll(other.pairCounts);
    possiblePairCount += other.possiblePairCount;
  }

  /** Returns a warning if another convention explains the detections much better. */
  Optional<String> findWarning() {
    return findBestCorrection(false, MIN_FRACTION)
        .or(() -> findBestCorrection(true, MIN_FRACTION_WITH_ANY_ANGLE))
        .map(this::formatWarning);
  }

  private int getActualPairCount() {
    return pairCounts.count(new Convention(Axes.UNCHANGED, Angles.UNCHANGED));
  }

  private Optional<Convention> findBestCorrection(boolean hasUnknownAngles, double minFraction) {
    double minCount =
        Math.max(
            Math.max(MIN_PAIR_COUNT, minFraction * possiblePairCount),
            MIN_GAIN * (double) getActualPairCount());
    return CONVENTIONS.stream()
        .filter(convention -> (convention.angles() == Angles.UNKNOWN) == hasUnknownAngles)
        .max(Comparator.comparingInt(pairCounts::count))
        .filter(convention -> pairCounts.count(convention) > minCount);
  }

  private String formatWarning(Convention convention) {
    return String.format(
        Locale.ROOT,
        "It appears that %s: allowing for that gives %,d pairs instead of %,d. Check the templates'"
            + " convention; an .xyt file has mindtct's default one, or with --xyt its m1.",
        String.join(
            " and ",
            Stream.of(convention.axes().description, convention.angles().description)
                .filter(description -> !description.isEmpty())
                .toList()),
        pairCounts.count(convention),
        getActualPairCount());
  }
}
