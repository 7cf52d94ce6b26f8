package org.synfp.core.capture.latent;

import java.util.function.DoubleBinaryOperator;
import org.synfp.api.Chance;
import org.synfp.api.Point;
import org.synfp.api.Pose;
import org.synfp.api.Touch;
import org.synfp.core.contact.ContactOutline;
import org.synfp.core.contact.FingerTouch;
import org.synfp.core.contact.TouchProjection;
import org.synfp.core.math.FastTrigonometry;
import org.synfp.core.math.FloatGrid;
import org.synfp.core.math.ImageFrame;
import org.synfp.core.math.SmoothNoise;
import org.synfp.core.perturbation.ElasticDistortion;

/**
 * Samples the touch of a finger that grips or brushes an object: any part of the fingertip, at any
 * angle and anywhere in the frame, with distortion and uneven pressure.
 */
final class LatentTouchSampler {
  /**
   * The distance in pixels inside the outline at which the pressure reaches its full value; nearer
   * to the outline, the ridges fragment.
   */
  private static final double RIM_WIDTH = 45;

  /** The least distance of a contact's centre from the frame's edge, as a fraction of the frame. */
  private static final double FRAME_MARGIN = 0.16;

  private final ImageFrame frame;
  private final Chance random;
  private final double degradation;

  /**
   * The number of minutiae that the contact region should contain, before smudges and the surface
   * obscure some.
   */
  private final int targetMinutiaCount;

  /** The rotation of the finger, and the offset of its contact from the centre of the frame. */
  private final Pose placement;

  LatentTouchSampler(LatentGrade grade, double rotationSigma, ImageFrame frame, Chance random) {
    this.frame = frame;
    this.random = random;
    int gradeIndex =
        switch (grade) {
          case GOOD -> 0;
          case BAD -> 1;
          case UGLY -> 2;
        };
    degradation = 0.15 * gradeIndex + random.uniform(0, 0.4);
    targetMinutiaCount = 29 - 3 * gradeIndex + random.integer(-1, 1);
    placement =
        new Pose(
            random.normal(0, Math.toRadians(rotationSigma)),
            frame.standardWidth() * (0.5 - FRAME_MARGIN) * random.uniform(-1, 1),
            frame.standardHeight() * (0.5 - FRAME_MARGIN) * random.uniform(-1, 1));
  }

  /** Returns the overall degradation of this latent print, from 0 to 1. */
  double getDegradation() {
    return degradation;
  }

  /** Whether {@code projection} contains enough minutiae to be worth rendering for the grade. */
  boolean hasEnoughMinutiae(TouchProjection projection) {
    return projection.tips().size() >= 0.65 * targetMinutiaCount;
  }

  /** Samples a touch of {@code baseTouch}, which must have the whole fingertip. */
  FingerTouch sampleTouch(FingerTouch baseTouch) {
    return sampleTouch(baseTouch, FingertipRegion.sample(random), placement, targetMinutiaCount);
  }

  /**
   * Samples the touch of a second finger's pad on one side of the first finger, with its ridges at
   * an angle.
   */
  FingerTouch sampleOverlayTouch(FingerTouch baseTouch) {
    double direction = random.uniform(0, FastTrigonometry.TWO_PI);
    double distance = random.uniform(115, 170) - 30 * degradation;
    Pose overlayPlacement =
        new Pose(
            placement.rotation() + random.uniform(0.5, FastTrigonometry.TWO_PI - 0.5),
            offsetWithinFrame(
                placement.shiftX(),
                distance * FastTrigonometry.cos(direction),
                frame.standardWidth()),
            offsetWithinFrame(
                placement.shiftY(),
                distance * FastTrigonometry.sin(direction),
                frame.standardHeight()));
    return sampleTouch(baseTouch, FingertipRegion.PAD, overlayPlacement, random.integer(20, 32));
  }

  /** Adds {@code offset} to {@code shift}, or subtracts it if the sum is outside the frame. */
  private static double offsetWithinFrame(double shift, double offset, int frameLength) {
    return Math.abs(shift + offset) < frameLength / 2.0 ? shift + offset : shift - offset;
  }

  private FingerTouch sampleTouch(
      FingerTouch baseTouch, FingertipRegion region, Pose contactPlacement, int minutiaCount) {
    Point centre = region.sampleCentre(baseTouch.padRadii(), baseTouch.getJointOffset(), random);
    double cos = FastTrigonometry.cos(contactPlacement.rotation());
    double sin = FastTrigonometry.sin(contactPlacement.rotation());
    Pose pose =
        new Pose(
            contactPlacement.rotation(),
            contactPlacement.shiftX() - cos * centre.x() - sin * centre.y(),
            contactPlacement.shiftY() + sin * centre.x() - cos * centre.y());
    FingerTouch touch = (FingerTouch) applyDistortion(baseTouch, centre).move(pose);
    DoubleBinaryOperator depth = sampleContactRegion(touch, region, centre, minutiaCount);
    return (FingerTouch) applyPressureAndMoisture(touch.outline(depth), centre, depth);
  }

  /**
   * Drags and twists the skin. A lateral force also compresses the ridges ahead of {@code centre}
   * and expands those behind it, and a curved object is foreshortened in the photograph.
   */
  private Touch applyDistortion(Touch touch, Point centre) {
    SmoothNoise noiseX = new SmoothNoise(110, random);
    SmoothNoise noiseY = new SmoothNoise(110, random);
    double noiseAmplitude = random.uniform(2.5, 5);
    double direction = random.uniform(0, FastTrigonometry.TWO_PI);
    double cos = FastTrigonometry.cos(direction);
    double sin = FastTrigonometry.sin(direction);
    double shearAmplitude = random.uniform(9, 22);
    double foreshortening = random.uniform(-0.04, 0.16);
    DoubleBinaryOperator axialDisplacement =
        (x, y) -> {
          double axialOffset = (x - centre.x()) * cos + (y - centre.y()) * sin;
          return foreshortening * axialOffset
              + shearAmplitude
                  * axialOffset
                  * axialOffset
                  / (axialOffset * axialOffset + 100 * 100);
        };
    return ElasticDistortion.apply(touch, random.uniform(14, 28), random)
        .stretch(
            (x, y) ->
                noiseAmplitude * noiseX.applyAsDouble(x, y)
                    + cos * axialDisplacement.applyAsDouble(x, y),
            (x, y) ->
                noiseAmplitude * noiseY.applyAsDouble(x, y)
                    + sin * axialDisplacement.applyAsDouble(x, y));
  }

  /**
   * Returns the signed distance function of a contact, which is sized so that its part in the frame
   * contains {@code minutiaCount} minutiae if the finger is large enough.
   */
  private DoubleBinaryOperator sampleContactRegion(
      FingerTouch touch, FingertipRegion region, Point centre, int minutiaCount) {
    double padWidth = 2 * touch.padRadii().x();
    LatentShape shape = new LatentShape(region, centre, padWidth, degradation, random);
    DoubleBinaryOperator objectGaps = ContactGaps.sampleObjectGaps(centre, random);
    DoubleBinaryOperator jointGap =
        ContactGaps.sampleJointGap(touch.locateJoint(), padWidth, random);
    DoubleBinaryOperator fingerOutline = createFingerOutline(touch);
    DoubleBinaryOperator maxDepth =
        (x, y) ->
            Math.min(
                Math.min(objectGaps.applyAsDouble(x, y), jointGap.applyAsDouble(x, y)),
                Math.min(fingerOutline.applyAsDouble(x, y), 3 * shape.computeEdgeDepth(x, y)));
    double maxMinutiaRadius =
        touch.outline(maxDepth).visibleMinutiae().stream()
            .filter(position -> isInFrame(position, touch.pose()))
            .mapToDouble(position -> shape.computeRadiusAt(position.x(), position.y()))
            .sorted()
            .limit(minutiaCount)
            .max()
            .orElse(0);
    double maxRadius = Math.min(0.75 * padWidth, shape.computeRadiusForWidth(0.78 * padWidth));
    double radius = FloatGrid.clamp(maxMinutiaRadius + 12, 0.32 * padWidth, maxRadius);
    return (x, y) -> {
      double depth = radius - shape.computeRadiusAt(x, y);
      // Most of the frame is far outside, where the gaps have no effect.
      return depth < -RIM_WIDTH ? depth : Math.min(depth, maxDepth.applyAsDouble(x, y));
    };
  }

  /** Returns the limit of the ridged skin: the nail folds, joined by an arc around the tip. */
  private static DoubleBinaryOperator createFingerOutline(FingerTouch touch) {
    Point radii = new Point(1.95 * touch.padRadii().x(), 1.15 * touch.padRadii().y());
    ContactOutline outline = new ContactOutline(new Point(0, 0), radii, 0.5, 0, 0, 0);
    return (x, y) -> outline.applyAsDouble(x, Math.min(0, y));
  }

  private boolean isInFrame(Point pad, Pose pose) {
    double cos = FastTrigonometry.cos(pose.rotation());
    double sin = FastTrigonometry.sin(pose.rotation());
    return Math.abs(pose.shiftX() + cos * pad.x() + sin * pad.y()) < frame.standardWidth() / 2.0
        && Math.abs(pose.shiftY() - sin * pad.x() + cos * pad.y()) < frame.standardHeight() / 2.0;
  }

  private Touch applyPressureAndMoisture(Touch touch, Point centre, DoubleBinaryOperator depth) {
    double force = StrictMath.exp(random.normal(0, 0.1 + 0.1 * degradation));
    double meanMoisture = random.normal(0, 0.15 + 0.2 * degradation);
    // On the side with less load, the pressure falls off over a wider rim.
    double gradientX = random.normal(0, 0.0045);
    double gradientY = random.normal(0, 0.003);
    DoubleBinaryOperator rimFactor =
        (x, y) -> {
          double weight = 1 + gradientX * (x - centre.x()) + gradientY * (y - centre.y());
          return FloatGrid.clamp(
              Math.max(0.4, weight) * depth.applyAsDouble(x, y) / RIM_WIDTH, 0, 1);
        };

    SmoothNoise pressureNoise = new SmoothNoise(70, random);
    SmoothNoise moistureNoise = new SmoothNoise(50, random);
    return touch
        .press(
            (x, y) ->
                force
                    * (0.5 + 0.55 * rimFactor.applyAsDouble(x, y))
                    * (1 + 0.13 * pressureNoise.applyAsDouble(x, y)))
        .moisten(
            (x, y) ->
                meanMoisture + (0.15 + 0.15 * degradation) * moistureNoise.applyAsDouble(x, y));
  }
}
