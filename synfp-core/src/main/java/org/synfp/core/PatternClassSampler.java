package org.synfp.core;

import static com.google.common.base.Preconditions.checkArgument;
import static org.synfp.core.PatternClassSampler.AnatomicalClass.AR;
import static org.synfp.core.PatternClassSampler.AnatomicalClass.RL;
import static org.synfp.core.PatternClassSampler.AnatomicalClass.TA;
import static org.synfp.core.PatternClassSampler.AnatomicalClass.UL;
import static org.synfp.core.PatternClassSampler.AnatomicalClass.WH;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.synfp.api.Chance;
import org.synfp.core.demography.Enrolment;

/** Samples each finger's pattern class, and the shape of a whorl. */
final class PatternClassSampler {
  /** Arch, tented arch, radial loop, ulnar loop and whorl: the classes independent of the hand. */
  enum AnatomicalClass {
    AR,
    TA,
    RL,
    UL,
    WH;

    PatternClass toPatternClass(FingerPosition position) {
      return switch (this) {
        case AR -> PatternClass.ARCH;
        case TA -> PatternClass.TENTED_ARCH;
        case RL -> position.isRight() ? PatternClass.LEFT_LOOP : PatternClass.RIGHT_LOOP;
        case UL -> position.isRight() ? PatternClass.RIGHT_LOOP : PatternClass.LEFT_LOOP;
        case WH -> PatternClass.WHORL;
      };
    }
  }

  /**
   * Typical frequencies per thousand. Rows are thumb to little finger; columns follow {@link
   * AnatomicalClass}.
   */
  private static final int[][] NATURAL_FREQUENCIES = {
    {30, 5, 5, 575, 385},
    {60, 75, 180, 370, 315},
    {50, 35, 20, 715, 180},
    {15, 10, 10, 560, 405},
    {10, 5, 2, 838, 145},
  };

  /** Table 1 of Makrushin et al. (2023): index to little finger, the same on both hands. */
  private static final AnatomicalClass[][] PAPER_TABLE = {
    {UL, UL, UL, UL},
    {RL, UL, UL, UL},
    {WH, UL, UL, UL},
    {WH, WH, WH, WH},
    {UL, UL, WH, UL},
    {AR, UL, UL, UL},
    {WH, WH, UL, UL},
    {AR, AR, UL, UL},
    {AR, TA, TA, TA},
    {RL, TA, UL, UL},
  };

  private static final List<WhorlShape> WHORL_SHAPES = List.of(WhorlShape.values());

  /**
   * Typical frequencies per thousand whorls. Rows are thumb to little finger; columns follow {@link
   * WhorlShape}.
   */
  private static final int[][] WHORL_SHAPE_FREQUENCIES = {
    {150, 370, 440, 35, 5},
    {220, 420, 200, 120, 40},
    {250, 450, 140, 145, 15},
    {280, 430, 60, 225, 5},
    {200, 400, 80, 315, 5},
  };

  /**
   * The probability that a finger uses the quantile of its digit on both hands, and not its own.
   */
  private static final double PAIR_QUANTILE_PROBABILITY = 0.8;

  /** The probability that a digit's quantile is the one that the subject and a twin share. */
  private static final double SUBJECT_QUANTILE_PROBABILITY = 0.78;

  /**
   * The probability that twins share a digit's quantile. With the two probabilities above, it gives
   * 74% of their fingers the same class (Tao et al., PLoS ONE 2012).
   */
  private static final double TWIN_QUANTILE_PROBABILITY = 0.36;

  private PatternClassSampler() {}

  /** Rejects an unknown {@linkplain Recipe#patterns() rule}. */
  static void validateRule(String rule) {
    List<String> rules = new ArrayList<>(List.of("natural", "paper"));
    for (PatternClass pattern : PatternClass.values()) {
      rules.add(pattern.label());
    }
    for (WhorlShape shape : WHORL_SHAPES) {
      rules.add(shape.label());
    }
    checkArgument(
        rules.contains(rule), "unknown patterns '%s'; known: %s", rule, String.join(", ", rules));
  }

  /** Returns a finger's class under a {@linkplain Recipe#patterns() rule}. */
  static PatternClass sampleClass(String rule, FingerPosition position, Enrolment enrolment) {
    return switch (rule) {
      case "natural" -> sampleNaturalClass(position, enrolment);
      case "paper" ->
          position.digit() == 0 // The table has no thumbs.
              ? sampleNaturalClass(position, enrolment)
              : PAPER_TABLE[(enrolment.family() - 1) % PAPER_TABLE.length][position.digit() - 1]
                  .toPatternClass(position);
      default -> findWhorlShape(rule).isPresent() ? PatternClass.WHORL : PatternClass.of(rule);
    };
  }

  /** Returns the shape that a finger has if it is a whorl. */
  static WhorlShape sampleWhorlShape(String rule, FingerPosition position, Enrolment enrolment) {
    int shapeIndex = sampleIndex(WHORL_SHAPE_FREQUENCIES, position, enrolment, "shape");
    return findWhorlShape(rule).orElse(WHORL_SHAPES.get(shapeIndex));
  }

  private static Optional<WhorlShape> findWhorlShape(String label) {
    return WHORL_SHAPES.stream().filter(shape -> shape.label().equals(label)).findAny();
  }

  private static PatternClass sampleNaturalClass(FingerPosition position, Enrolment enrolment) {
    int classIndex = sampleIndex(NATURAL_FREQUENCIES, position, enrolment, "class");
    return AnatomicalClass.values()[classIndex].toPatternClass(position);
  }

  /**
   * Selects a column of the digit's row by a random quantile. Sharing quantiles correlates a
   * subject's fingers, and since each is uniformly distributed the marginal frequencies stay exact.
   */
  private static int sampleIndex(
      int[][] frequenciesByDigit, FingerPosition position, Enrolment enrolment, String label) {
    Chance personRandom = enrolment.personRandom().derive(label);
    Chance familyRandom = enrolment.familyRandom().derive(label);
    Chance quantileRandom = personRandom.derive(position.code());
    if (quantileRandom.uniform() < PAIR_QUANTILE_PROBABILITY) {
      boolean isInherited =
          personRandom.derive("twin").derive(position.digit()).uniform()
              < TWIN_QUANTILE_PROBABILITY;
      quantileRandom = (isInherited ? familyRandom : personRandom).derive(-position.digit());
      if (quantileRandom.uniform() < SUBJECT_QUANTILE_PROBABILITY) {
        quantileRandom = familyRandom.derive("leaning");
      }
    }
    int remainder = quantileRandom.integer(0, 999);
    int index = 0;
    for (int[] frequencies = frequenciesByDigit[position.digit()];
        remainder >= frequencies[index];
        index++) {
      remainder -= frequencies[index];
    }
    return index;
  }
}
