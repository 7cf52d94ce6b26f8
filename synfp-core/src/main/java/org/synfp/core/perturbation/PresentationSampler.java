package org.synfp.core.perturbation;

import java.util.Set;
import java.util.function.DoubleBinaryOperator;
import java.util.function.ToDoubleFunction;
import org.synfp.api.Chance;
import org.synfp.api.Point;
import org.synfp.api.Pose;
import org.synfp.api.Touch;
import org.synfp.core.contact.FingerTouch;
import org.synfp.core.math.FastTrigonometry;
import org.synfp.core.math.FloatGrid;
import org.synfp.core.math.SmoothNoise;
import org.synfp.core.parameter.RecipeParameter;

/**
 * Samples one presentation of a finger to the sensor. Each finger has persistent biases, and each
 * touch deviates from them, occasionally by a large amount, which gives real genuine scores their
 * long lower tail.
 *
 * <p>Biases of the skin (pad shape, moisture and contamination) come from {@code skinRandom}, and
 * are the same on every sensor. Biases of the placement come from {@code habitRandom}, and are
 * independent between sensors.
 */
final class PresentationSampler {
  /** The ratio of the between-finger to the within-finger standard deviation of the tilt. */
  private static final double TILT_BIAS_RATIO = 1.5;

  /** The maximum distance in pixels by which a touch extends beyond an unperturbed one. */
  private static final double MAX_OVERHANG = 40;

  /**
   * The cap, in standard deviations, on how poor a touch is; a subject would repeat a poorer one.
   */
  private static final double MAX_Z_SCORE = 1.7;

  /** The exponent with which the distortion grows with the variability of a touch. */
  private static final double DISTORTION_EXPONENT = 0.8;

  /**
   * The rate at which pressure decreases towards the rim, per unit of {@link
   * RecipeParameter#PRESSURE}.
   */
  private static final double PRESSURE_FALLOFF = 2;

  /** The ratio of the moisture variation within a print to that between prints. */
  private static final double MOISTURE_VARIATION_RATIO = 0.6;

  /**
   * The variation of the contamination between prints, relative to {@link
   * RecipeParameter#CARELESSNESS}, and its variation within one print.
   */
  private static final double CONTAMINATION_SIGMA_RATIO = 1.7;

  private static final double CONTAMINATION_VARIATION = 0.6;

  /** The standard deviation of the log thickness of the film of sweat and loose skin. */
  private static final double FILM_THICKNESS_SIGMA = 0.35;

  /** The parameters that are lengths on the skin, and so are shorter on a child's finger. */
  private static final Set<RecipeParameter> SKIN_LENGTHS =
      Set.of(
          RecipeParameter.ROLL,
          RecipeParameter.PITCH,
          RecipeParameter.TILT,
          RecipeParameter.STRETCH);

  private final ToDoubleFunction<RecipeParameter> parameters;
  private final double scale;
  private final Chance skinRandom;
  private final Chance habitRandom;
  private final Chance random;
  private final double variabilityFactor;
  private final double forceScore;
  private final double force;
  private final double moistureLevel;
  private final Point offsetScores;
  private final ContactShape contactShape;

  PresentationSampler(ToDoubleFunction<RecipeParameter> parameters, Touch touch, Chance random) {
    scale = touch instanceof FingerTouch finger ? finger.getScale() : 1;
    this.parameters =
        parameter ->
            (SKIN_LENGTHS.contains(parameter) ? scale : 1) * parameters.applyAsDouble(parameter);
    this.skinRandom = touch.fingerChance();
    this.habitRandom = touch.placementChance();
    this.random = random;
    variabilityFactor =
        StrictMath.exp(
            getParameter(RecipeParameter.CARELESSNESS)
                * Math.min(MAX_Z_SCORE, sampleCorrelatedNormal(habitRandom, 0.7)));
    forceScore = sampleConditionScore(habitRandom);
    force = StrictMath.exp(getParameter(RecipeParameter.PRESSURE) * forceScore);
    offsetScores = new Point(random.normal(), random.normal());
    contactShape = sampleShape(touch.padRadii());
    moistureLevel = getParameter(RecipeParameter.MOISTURE) * sampleConditionScore(skinRandom);
  }

  Touch applyTo(Touch touch) {
    Touch result = applyPlacement(touch);
    result = contactShape.applyTo(result);
    result = applyDistortion(result);
    return applySkinCondition(applyPressure(result));
  }

  /** Applies everything that does not depend on how the finger is placed. */
  Touch applySkinCondition(Touch touch) {
    Touch result = applyMoisture(touch);
    result = applyContamination(result);
    result = result.replaceRelief(sampleTransientShare());
    result =
        result.changeMinutiaTypes(
            Math.min(0.5, getParameter(RecipeParameter.TYPE_CHANGE) * variabilityFactor));
    return result.amplifyNoise(getParameter(RecipeParameter.NOISE));
  }

  /** Samples the contact outline: roll and pitch move it over the pad, and force enlarges it. */
  private ContactShape sampleShape(Point radii) {
    double area =
        getParameter(RecipeParameter.AREA)
            * StrictMath.exp(
                getParameter(RecipeParameter.AREA_SPREAD)
                    * (0.6 * forceScore + 0.8 * random.normal()));
    double size = Math.sqrt(area * StrictMath.cbrt(force));
    double pitchOffset = offsetScores.y() * getSigma(RecipeParameter.PITCH);
    double tilt =
        getParameter(RecipeParameter.TILT)
            + TILT_BIAS_RATIO * getParameter(RecipeParameter.PITCH) * habitRandom.normal();
    double roll =
        FloatGrid.clamp(
            offsetScores.x() * getSigma(RecipeParameter.ROLL), -0.55 * radii.x(), 0.55 * radii.x());
    double pitch = FloatGrid.clamp(pitchOffset - tilt, -0.6 * radii.y(), 0.4 * radii.y());
    double halfWidth =
        size * getParameter(RecipeParameter.CONTACT_WIDTH) * radii.x() * random.normal(1, 0.015);
    double halfHeight =
        size
            * (getParameter(RecipeParameter.CONTACT_HEIGHT) * radii.y() * random.normal(1, 0.015)
                - 0.15 * Math.abs(pitchOffset));
    // The fingertip curves away from the sensor, so a contact region near its side or tip is
    // smaller.
    return new ContactShape(
        new Point(roll, pitch),
        new Point(
            Math.min(halfWidth, radii.x() + MAX_OVERHANG - Math.abs(roll)),
            Math.min(Math.max(20, halfHeight), radii.y() + MAX_OVERHANG - Math.abs(pitch))),
        10 * sampleCorrelatedNormal(habitRandom, 0.65),
        scale,
        skinRandom,
        random);
  }

  /**
   * Subjects centre the contact region on the sensor, so the ridge pattern shifts when the finger
   * rolls.
   */
  private Touch applyPlacement(Touch touch) {
    double angle =
        Math.toRadians(
            getParameter(RecipeParameter.ROTATION) * habitRandom.normal()
                + random.normal(0, getSigma(RecipeParameter.ROTATION)));
    double cos = FastTrigonometry.cos(angle);
    double sin = FastTrigonometry.sin(angle);
    // The sensor's housing guides the finger, so even a poor touch is nearly centred.
    double shiftSigma = getParameter(RecipeParameter.SHIFT) * Math.sqrt(variabilityFactor);
    Point centre = contactShape.getCentre();
    return touch.move(
        new Pose(
            angle,
            getParameter(RecipeParameter.AIM_X)
                + random.normal(0, shiftSigma)
                - cos * centre.x()
                - sin * centre.y(),
            getParameter(RecipeParameter.AIM_Y)
                + random.normal(0, shiftSigma)
                + sin * centre.x()
                - cos * centre.y()));
  }

  private Touch applyDistortion(Touch touch) {
    double drag =
        getParameter(RecipeParameter.STRETCH)
            * StrictMath.pow(variabilityFactor, DISTORTION_EXPONENT);
    return new PadDeformation(
            contactShape.getCentre(), touch.padRadii(), offsetScores, drag, random)
        .applyTo(touch);
  }

  /**
   * Pressure peaks near the centre of the contact region, offset towards the side with more load.
   */
  private Touch applyPressure(Touch touch) {
    double pressureSigma = getParameter(RecipeParameter.PRESSURE);
    Point radii = contactShape.getRadii();
    double peakX =
        contactShape.getCentre().x()
            + radii.x() * 1.3 * pressureSigma * sampleConditionScore(habitRandom);
    double peakY =
        contactShape.getCentre().y()
            + radii.y() * pressureSigma * sampleConditionScore(habitRandom);
    double falloff =
        Math.min(1, PRESSURE_FALLOFF * pressureSigma)
            * (1 + 0.3 * sampleConditionScore(skinRandom));
    double noiseAmplitude = Math.min(0.3, 0.4 * pressureSigma);
    DoubleBinaryOperator pressureNoise = sampleConditionField(60);
    return touch.press(
        (x, y) -> {
          double normalizedX = (x - peakX) / radii.x();
          double normalizedY = (y - peakY) / radii.y();
          double radialProfile =
              (1.08 + falloff / 2)
                  / (1 + falloff * (normalizedX * normalizedX + normalizedY * normalizedY));
          return force * radialProfile * (1 + noiseAmplitude * pressureNoise.applyAsDouble(x, y));
        });
  }

  private Touch applyMoisture(Touch touch) {
    DoubleBinaryOperator moistureNoise = sampleConditionField(50);
    double noiseAmplitude = MOISTURE_VARIATION_RATIO * getParameter(RecipeParameter.MOISTURE);
    return touch.moisten(
        (x, y) -> moistureLevel + noiseAmplitude * moistureNoise.applyAsDouble(x, y));
  }

  /**
   * The level of contamination depends on the finger, and its spatial pattern is the same in each
   * touch.
   */
  private Touch applyContamination(Touch touch) {
    double level =
        getParameter(RecipeParameter.SOIL)
            * StrictMath.exp(
                CONTAMINATION_SIGMA_RATIO
                    * getParameter(RecipeParameter.CARELESSNESS)
                    * Math.min(MAX_Z_SCORE, sampleConditionScore(skinRandom)));
    SmoothNoise fingerNoise = new SmoothNoise(65, skinRandom);
    return touch.soil(
        (x, y) -> {
          double root = 1 + CONTAMINATION_VARIATION / 2 * fingerNoise.applyAsDouble(x, y);
          return level * root * root;
        });
  }

  /**
   * The film's thickness is log-normal, and greater in a poor, wet or dry touch. Each unit of
   * thickness replaces the fraction {@link RecipeParameter#SWEAT} of the remaining relief.
   */
  private double sampleTransientShare() {
    double thickness =
        Math.sqrt(variabilityFactor)
            * (0.9 + moistureLevel * moistureLevel)
            * StrictMath.exp(FILM_THICKNESS_SIGMA * sampleConditionScore(skinRandom));
    return 1 - StrictMath.pow(1 - getParameter(RecipeParameter.SWEAT), thickness);
  }

  private double getSigma(RecipeParameter sigmaParameter) {
    return getParameter(sigmaParameter) * variabilityFactor;
  }

  /** Samples a standard score of pressure or moisture, which partly persists with the finger. */
  private double sampleConditionScore(Chance biasRandom) {
    return sampleCorrelatedNormal(biasRandom, Math.sqrt(getParameter(RecipeParameter.PERSISTENCE)));
  }

  /** Samples a field of standard scores, which partly persists with the finger. */
  private DoubleBinaryOperator sampleConditionField(double featureSize) {
    SmoothNoise fingerNoise = new SmoothNoise(featureSize, skinRandom);
    SmoothNoise impressionNoise = new SmoothNoise(featureSize, random);
    double fingerWeight = Math.sqrt(getParameter(RecipeParameter.PERSISTENCE));
    double impressionWeight = Math.sqrt(1 - getParameter(RecipeParameter.PERSISTENCE));
    return (x, y) ->
        fingerWeight * fingerNoise.applyAsDouble(x, y)
            + impressionWeight * impressionNoise.applyAsDouble(x, y);
  }

  private double sampleCorrelatedNormal(Chance biasRandom, double correlation) {
    return ContactShape.sampleScore(biasRandom, correlation, random);
  }

  private double getParameter(RecipeParameter parameter) {
    return parameters.applyAsDouble(parameter);
  }
}
