package org.synfp.core.anatomy;

import java.util.ArrayList;
import java.util.List;
import org.synfp.api.Chance;
import org.synfp.api.Point;
import org.synfp.core.math.FastTrigonometry;
import org.synfp.core.math.FloatGrid;
import org.synfp.core.math.SmoothNoise;

/**
 * The orientation field of one finger, in master print coordinates.
 *
 * @param orientations radians counter-clockwise, at nodes a fixed number of pixels apart
 */
public record FingerOrientationField(
    FloatGrid orientations, List<Point> cores, List<Point> deltas) {
  /** Pixels between the points at which the smooth correction is computed. */
  private static final int CORRECTION_STEP = 16;

  /**
   * Noise that represents the residual between the smooth model and real orientation fields;
   * amplitudes are in radians and lengths in pixels. It makes the minutia density vary locally,
   * differently on every finger.
   */
  private static final double SINGULAR_NOISE_AMPLITUDE = 0.07;

  private static final double BASE_NOISE_AMPLITUDE = 0.024;
  private static final double NOISE_FALLOFF_RADIUS = 130;
  private static final double NOISE_PEAK_OFFSET_Y = 30;
  private static final double ARCH_NOISE_PEAK_Y = 90;
  private static final double NOISE_LENGTH_SCALE = 20;

  /** The position and extent of the right shoulder, relative to the pattern centre, in pixels. */
  private static final double SHOULDER_X = 105;

  private static final double SHOULDER_Y = -85;
  private static final double SHOULDER_HALF_HEIGHT = 170;

  /** The distance above the joint crease over which ridges become horizontal, in pixels. */
  private static final double BASE_HEIGHT = 65;

  /** The fraction of their slope that ridges lose at the joint crease and below it. */
  private static final double BASE_FLATTENING = 0.75;

  /** The distance from the pad centre to the joint crease, relative to half the pad height. */
  private static final double JOINT_DISTANCE = 0.98;

  /** The minimum distance from a core or a delta down to the joint crease, in pixels. */
  private static final double MIN_BASE_HEIGHT = 75;

  /**
   * Samples an orientation field of the finger's pattern, at nodes {@code step} pixels apart.
   *
   * @param step a divisor of 16
   * @param pairRandom the sequence that the finger shares with the same digit of the other hand,
   *     whose field is then correlated with the mirror image of this one
   */
  public static FingerOrientationField sample(
      FingerParameters parameters,
      int width,
      int height,
      int step,
      Chance pairRandom,
      Chance random) {
    return sampleExtended(
        parameters, new Extent(width, height, 0, height), step, pairRandom, random);
  }

  /**
   * A rectangle of skin that has the top edge of a pad's rectangle, and contains it.
   *
   * @param sideMargin the pixels on each side of the pad's rectangle: a multiple of 16
   */
  public record Extent(int padWidth, int padHeight, int sideMargin, int height) {
    /** The width in pixels. */
    public int width() {
      return padWidth + 2 * sideMargin;
    }
  }

  /** As {@link #sample}, whose field it continues over {@code extent}. */
  public static FingerOrientationField sampleExtended(
      FingerParameters parameters, Extent extent, int step, Chance pairRandom, Chance random) {
    int width = extent.width();
    int height = extent.height();
    CorrelatedNormalSampler sampler = new CorrelatedNormalSampler(pairRandom, random);
    OrientationModel model =
        OrientationModelSampler.sampleModel(parameters.pattern(), sampler.derive("model"));
    SingularPointBend[] bends =
        SingularPointBend.sample(model, sampler.derive("bends")).toArray(new SingularPointBend[0]);
    double mirrorSign = isMirrored(parameters) ? -1 : 1;
    Point offset = sampleCentreOffset(model, parameters, sampler.derive("offset"));
    Point centre =
        new Point(width / 2.0 + mirrorSign * offset.x(), extent.padHeight() / 2.0 + offset.y());

    FloatGrid correction =
        new FloatGrid(
            FloatGrid.countNodes(width, CORRECTION_STEP) + 1,
            FloatGrid.countNodes(height, CORRECTION_STEP) + 1);
    FloatGrid noiseAmplitude = new FloatGrid(correction.width, correction.height);
    double shoulderSlope = sampleShoulderSlope(parameters, sampler.derive("shoulders"));
    computeSmoothTerms(model, shoulderSlope, mirrorSign, centre, correction, noiseAmplitude);
    SmoothNoise noise = new SmoothNoise(NOISE_LENGTH_SCALE / step, random);

    FloatGrid orientations =
        new FloatGrid(FloatGrid.countNodes(width, step), FloatGrid.countNodes(height, step));
    int ratio = CORRECTION_STEP / step;
    int padColumn = extent.sideMargin() / step;
    float[] corrections =
        correction.upsample(ratio, orientations.width, orientations.height).toArray();
    float[] noiseAmplitudes =
        noiseAmplitude.upsample(ratio, orientations.width, orientations.height).toArray();
    for (int y = 0, i = 0; y < orientations.height; y++) {
      for (int x = 0; x < orientations.width; x++, i++) {
        double modelX = mirrorSign * (x * step - centre.x());
        double modelY = y * step - centre.y();
        double totalCorrection =
            corrections[i] + noiseAmplitudes[i] * noise.applyAsDouble(x - padColumn, y);
        double orientation = model.computeOrientation(modelX, modelY, totalCorrection);
        for (SingularPointBend bend : bends) {
          orientation += bend.computeRotation(modelX, modelY);
        }
        orientations.values[i] = (float) (mirrorSign * orientation);
      }
    }
    List<Point> cores = toMasterCoordinates(model.getCores(), mirrorSign, centre);
    List<Point> deltas = toMasterCoordinates(model.getDeltas(), mirrorSign, centre);
    FingerOrientationField field = new FingerOrientationField(orientations, cores, deltas);
    flattenBase(orientations, step, field.computeJointY(parameters.padRadii(), extent.padHeight()));
    return field;
  }

  /**
   * Returns the y coordinate of the joint crease, which can be below a pad of {@code padHeight}.
   */
  public double computeJointY(Point padRadii, int padHeight) {
    double jointY = padHeight / 2.0 + JOINT_DISTANCE * padRadii.y();
    for (List<Point> points : List.of(cores, deltas)) {
      for (Point point : points) {
        jointY = Math.max(jointY, point.y() + MIN_BASE_HEIGHT);
      }
    }
    return jointY;
  }

  /** Turns the ridges towards the horizontal as they approach the joint crease, in place. */
  private static void flattenBase(FloatGrid orientations, int step, double jointY) {
    for (int y = Math.max(0, (int) ((jointY - BASE_HEIGHT) / step)); y < orientations.height; y++) {
      double weight = BASE_FLATTENING * FloatGrid.smoothstep(1 - (jointY - y * step) / BASE_HEIGHT);
      for (int i = y * orientations.width; i < (y + 1) * orientations.width; i++) {
        orientations.values[i] -=
            (float) (weight * FastTrigonometry.wrap(2 * orientations.values[i]) / 2);
      }
    }
  }

  /**
   * Fills {@code correction} and {@code noiseAmplitude}, at nodes {@link #CORRECTION_STEP} pixels
   * apart.
   */
  private static void computeSmoothTerms(
      OrientationModel model,
      double shoulderSlope,
      double mirrorSign,
      Point centre,
      FloatGrid correction,
      FloatGrid noiseAmplitude) {
    double[][] columnBases = new double[correction.width][];
    for (int x = 0; x < columnBases.length; x++) {
      columnBases[x] =
          OrientationModel.evaluateBasis(
              mirrorSign * (x * CORRECTION_STEP - centre.x()), OrientationModel.BASIS_COLUMN_COUNT);
    }
    List<Point> singularPoints = new ArrayList<>(model.getCores());
    singularPoints.addAll(model.getDeltas());
    for (int y = 0, i = 0; y < correction.height; y++) {
      double modelY = y * CORRECTION_STEP - centre.y();
      double[] columnWeights =
          model.computeColumnWeights(
              OrientationModel.evaluateBasis(modelY, OrientationModel.BASIS_ROW_COUNT));
      for (int x = 0; x < correction.width; x++, i++) {
        double modelX = mirrorSign * (x * CORRECTION_STEP - centre.x());
        correction.values[i] =
            (float)
                (OrientationModel.computeCorrection(columnWeights, columnBases[x])
                    - shoulderSlope * computeShoulderWeight(modelX, modelY));
        noiseAmplitude.values[i] = (float) computeNoiseAmplitude(singularPoints, modelX, modelY);
      }
    }
  }

  /**
   * Samples the angle in radians by which the arcs above the core descend more steeply at the sides
   * than in the fitted model. It is larger on a narrow finger.
   */
  private static double sampleShoulderSlope(
      FingerParameters parameters, CorrelatedNormalSampler sampler) {
    double aspectRatio =
        FloatGrid.clamp(parameters.padRadii().x() / parameters.padRadii().y(), 0.5, 0.75);
    return sampler.sampleNormal(0.15 + 0.9 * (0.6 - aspectRatio), 0.06);
  }

  /** Returns a weight that peaks at 1 on the right shoulder, and at -1 on the left one. */
  private static double computeShoulderWeight(double x, double y) {
    double normalizedX = x / SHOULDER_X;
    double normalizedY = (y - SHOULDER_Y) / SHOULDER_HALF_HEIGHT;
    double falloff = Math.max(0, 1 - normalizedY * normalizedY);
    double squaredX = normalizedX * normalizedX;
    return 2 * normalizedX * squaredX / (1 + squaredX * squaredX) * falloff * falloff;
  }

  /** The noise is strongest where the ridge systems meet, and weakest in the arcs over the tip. */
  private static double computeNoiseAmplitude(List<Point> singularPoints, double x, double y) {
    double minSquaredDistance =
        singularPoints.isEmpty() ? squaredNorm(x, y - ARCH_NOISE_PEAK_Y) : Double.MAX_VALUE;
    for (Point point : singularPoints) {
      minSquaredDistance =
          Math.min(
              minSquaredDistance, squaredNorm(x - point.x(), y - point.y() - NOISE_PEAK_OFFSET_Y));
    }
    double attenuation = 1 + minSquaredDistance / (NOISE_FALLOFF_RADIUS * NOISE_FALLOFF_RADIUS);
    return BASE_NOISE_AMPLITUDE + SINGULAR_NOISE_AMPLITUDE / (attenuation * attenuation);
  }

  private static double squaredNorm(double x, double y) {
    return x * x + y * y;
  }

  /** The priors describe right hands, on which most loops open to the right. */
  private static boolean isMirrored(FingerParameters parameters) {
    return switch (parameters.pattern()) {
      case LEFT_LOOP -> true;
      case RIGHT_LOOP -> false;
      default -> !parameters.rightHand();
    };
  }

  /**
   * Samples the offset of the pattern centre on the pad: lower on thumbs, and higher for taller
   * patterns.
   */
  private static Point sampleCentreOffset(
      OrientationModel model, FingerParameters parameters, CorrelatedNormalSampler sampler) {
    List<Point> deltas = model.getDeltas();
    double meanDeltaY =
        deltas.isEmpty() ? 150 : (deltas.get(0).y() + deltas.get(deltas.size() - 1).y()) / 2;
    double y = 15 - 0.4 * (meanDeltaY - 150) + (parameters.thumb() ? 35 : 0);
    return new Point(
        FloatGrid.clamp(sampler.sampleNormal(5, 18), -40, 45),
        FloatGrid.clamp(sampler.sampleNormal(y, 24), -60, 90));
  }

  private static List<Point> toMasterCoordinates(
      List<Point> points, double mirrorSign, Point centre) {
    List<Point> transformed = new ArrayList<>();
    for (Point point : points) {
      transformed.add(new Point(centre.x() + mirrorSign * point.x(), centre.y() + point.y()));
    }
    return List.copyOf(transformed);
  }
}
