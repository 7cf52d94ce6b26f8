package org.synfp.core.parameter;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.synfp.api.Chance;
import org.synfp.api.Options;
import org.synfp.encoding.support.EnumLabels;

/**
 * A numeric parameter of finger anatomy or of presentation to the sensor. The defaults model
 * cooperative subjects on an optical sensor.
 */
public enum RecipeParameter {
  /** A scale factor for the pad width. */
  WIDTH(Group.BUILD, 1, 0.5, 1.6),
  /** A scale factor for the pad height. */
  HEIGHT(Group.BUILD, 1, 0.5, 1.4),
  /** A scale factor for the ridge period. */
  PERIOD(Group.BUILD, 1, 0.75, 1.5),
  /** A scale factor for the variation in size and ridge period between subjects. */
  VARIETY(Group.BUILD, 1, 0, 2),
  /** A scale factor for the number of creases, scars and worn patches. */
  WEAR(Group.BUILD, 1, 0, 10),
  /** A scale factor for the number of short ridges, lakes and spurs. */
  PAIRS(Group.BUILD, 1, 0, 4),

  /** The mean offset of the print to the right of the frame centre, in pixels. */
  AIM_X(Group.PHYSICAL, 0, -500, 500),
  /** The mean offset of the print below the frame centre, in pixels. */
  AIM_Y(Group.PHYSICAL, 26, -500, 500),
  /** The standard deviation of the print's position in the frame, in pixels. */
  SHIFT(Group.PHYSICAL, 21, 0, 200),
  /** The standard deviation of the finger's rotation, in degrees. */
  ROTATION(Group.PHYSICAL, 2.2, 0, 180),
  /** The standard deviation of the contact area's lateral position on the pad, in pixels. */
  ROLL(Group.PHYSICAL, 12, 0, 100),
  /** The standard deviation of the contact area's position between tip and joint, in pixels. */
  PITCH(Group.PHYSICAL, 16.5, 0, 100),
  /** The mean offset of the contact area towards the tip, in pixels. */
  TILT(Group.PHYSICAL, 26, -60, 80),
  /** The contact area relative to the nominal area. */
  AREA(Group.PHYSICAL, 0.95, 0.05, 1.5),
  /** A scale factor for the width of the contact area. */
  CONTACT_WIDTH(Group.PHYSICAL, 1, 0.25, 2),
  /** A scale factor for the height of the contact area. */
  CONTACT_HEIGHT(Group.PHYSICAL, 1, 0.25, 2),
  /** The standard deviation of the log contact area, excluding the effect of pressure. */
  AREA_SPREAD(Group.PHYSICAL, 0.01, 0, 0.6),
  /** The root mean square drag of the skin at the boundary of the contact area, in pixels. */
  STRETCH(Group.PHYSICAL, 7.5, 0, 40),
  /** The standard deviation of the log pressure. */
  PRESSURE(Group.PHYSICAL, 0.18, 0, 1),
  /** The standard deviation of the moisture. */
  MOISTURE(Group.PHYSICAL, 0.37, 0, 1),
  /**
   * The share of the variance of pressure, moisture, soil and sweat that is constant for a finger.
   */
  PERSISTENCE(Group.PHYSICAL, 0.8, 0, 1),
  /** The typical amount of contamination: flakes, dirt and droplets. */
  SOIL(Group.PHYSICAL, 0.005, 0, 1),
  /** The typical share of the skin's fine relief that a film of sweat and loose skin replaces. */
  SWEAT(Group.PHYSICAL, 0.14, 0, 1),
  /** The probability that a ridge ending appears as a bifurcation, or the reverse. */
  TYPE_CHANGE(Group.PHYSICAL, 0.125, 0, 0.5),
  /**
   * The standard deviation of the logarithm of a per-impression factor that scales all these
   * variations.
   */
  CARELESSNESS(Group.PHYSICAL, 0.68, 0, 1),
  /** A scale factor for the sensor noise. */
  NOISE(Group.PHYSICAL, 1, 0, 50);

  /** The section of a recipe that holds a parameter. */
  public enum Group {
    /** The recipe's {@code build} options. */
    BUILD,
    /** The options of the {@code physical} perturbation. */
    PHYSICAL;

    /** Returns {@code options}; throws if one is not in this group or is out of range. */
    public Options validate(Options options) {
      List<String> keys = new ArrayList<>();
      for (RecipeParameter parameter : RecipeParameter.values()) {
        if (parameter.group == this) {
          keys.add(parameter.key());
          parameter.getValue(options);
        }
      }
      options.allowOnly(() -> EnumLabels.of(this), keys.toArray(new String[0]));
      return options;
    }

    /**
     * Returns this group's parameters that differ from their defaults, in one number format. Two
     * results are equal exactly when all effective values are.
     */
    public Options canonicalize(Options options) {
      Options canonical = Options.NONE;
      for (RecipeParameter parameter : listOverridden(options)) {
        canonical = canonical.with(parameter.key(), parameter.getValue(options));
      }
      return canonical;
    }

    /**
     * Derives a stream from {@code random} and the effective values in {@code options}: the same
     * for equal values, and otherwise independent. Default values do not contribute, so a new
     * parameter changes no existing stream.
     */
    public Chance deriveRandom(Chance random, Options options) {
      Chance derived = random;
      for (RecipeParameter parameter : listOverridden(options)) {
        derived =
            derived
                .derive(parameter.key())
                .derive(Double.doubleToLongBits(parameter.getValue(options)));
      }
      return derived;
    }

    private List<RecipeParameter> listOverridden(Options options) {
      return Stream.of(RecipeParameter.values())
          .filter(
              parameter ->
                  parameter.group == this && parameter.getValue(options) != parameter.defaultValue)
          .toList();
    }
  }

  public final Group group;
  public final double min;
  public final double max;
  private final double defaultValue;

  RecipeParameter(Group group, double defaultValue, double min, double max) {
    this.group = group;
    this.defaultValue = defaultValue;
    this.min = min;
    this.max = max;
  }

  /** The option key. */
  public String key() {
    return EnumLabels.of(this);
  }

  /** Returns this parameter's value in {@code options}, or its default if absent. */
  public double getValue(Options options) {
    return options.number(key(), defaultValue, min, max);
  }

  /**
   * Returns {@code options} with this parameter set to {@code value}, clamped to its range and
   * rounded to three significant digits.
   */
  public Options withValue(Options options, double value) {
    BigDecimal clamped = BigDecimal.valueOf(Math.max(min, Math.min(max, value)));
    return options.with(key(), clamped.round(new MathContext(3)).doubleValue());
  }
}
