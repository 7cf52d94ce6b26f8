package org.synfp.core.synthesis;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.synfp.api.Chance;
import org.synfp.api.Minutia;
import org.synfp.api.Point;
import org.synfp.core.anatomy.FingerOrientationField;
import org.synfp.core.anatomy.FingerParameters;
import org.synfp.core.math.FloatGrid;
import org.synfp.core.synthesis.RidgeHeightMap.Region;

/**
 * The skin of one fingertip that can contact a sensor, flat and undistorted, at 500 ppi. Positions
 * are in pixels of the master print.
 *
 * @param padRadii half the width and half the height of the nominal contact area
 * @param centre the centre of the pad, at whole pixels if the skin is synthesised
 * @param sideMargin the width of the skin that a whole fingertip has on each side of its pad
 * @param jointOffset the distance from {@code centre} down to the crease of the distal joint
 * @param orientations the orientation field in radians, at nodes {@link #STEP} pixels apart
 * @param minutiaeById the minutiae that no defect occludes, each at the tip of its ridge or valley,
 *     in ascending ID order. IDs are assigned on the undamaged skin, so a defect changes no other
 *     minutia's ID.
 */
public record MasterPrint(
    Point padRadii,
    Point centre,
    int sideMargin,
    double jointOffset,
    SkinSurface surface,
    CleanRidges cleanRidges,
    FloatGrid orientations,
    Map<Integer, Minutia> minutiaeById,
    List<Point> cores,
    List<Point> deltas,
    List<Pore> pores) {
  /**
   * The spacing in pixels of the nodes on which ridges are synthesised: less than half a ridge
   * period.
   */
  public static final int STEP = 4;

  /** The distance from the finger's axis to a nail fold, relative to half the pad's width. */
  public static final double NAIL_DISTANCE = 2.02;

  /** Synthesises the master print of a finger that is independent of all others. */
  public static MasterPrint synthesize(FingerParameters parameters, Chance random) {
    return synthesize(parameters, random.derive("pair"), random);
  }

  /**
   * Synthesises the pad of a finger, which is all that a plain print shows. Takes a few
   * milliseconds.
   *
   * @param pairRandom the sequence that the finger shares with the same digit of the other hand. It
   *     affects only the smooth part of the orientation field.
   */
  public static MasterPrint synthesize(
      FingerParameters parameters, Chance pairRandom, Chance random) {
    return fromPad(PadRidges.synthesize(parameters, pairRandom, random), parameters, random);
  }

  /**
   * Synthesises the skin from nail to nail, and down to the middle of the next phalanx. It contains
   * the pad that {@link #synthesize} gives for the same arguments, with the same minutia IDs, and
   * takes about three times as long.
   */
  public static MasterPrint synthesizeWhole(
      FingerParameters parameters, Chance pairRandom, Chance random) {
    return new FingertipExtension(parameters, pairRandom, random).synthesize();
  }

  /** Consumes the height map of {@code pad}. */
  static MasterPrint fromPad(PadRidges pad, FingerParameters parameters, Chance random) {
    return fromHeightMap(
        parameters.padRadii(),
        pad.heightMap(),
        pad.field(),
        pad.defects(),
        parameters.wear(),
        random);
  }

  /**
   * Detects the minutiae in the undamaged {@code heightMap}, then adds the fine relief and {@code
   * defects}.
   *
   * @param wear scales the number of wrinkles and weak spots, where 1 is nominal
   */
  public static MasterPrint fromHeightMap(
      Point padRadii,
      RidgeHeightMap heightMap,
      FingerOrientationField orientationField,
      List<SkinDefect> defects,
      double wear,
      Chance random) {
    return fromHeightMap(
        padRadii,
        new Point(heightMap.width / 2.0, heightMap.height / 2.0),
        heightMap,
        Region.EMPTY,
        orientationField,
        defects,
        wear,
        random);
  }

  /** The surface is undefined in {@code hiddenRegion}, which the caller overwrites. */
  static MasterPrint fromHeightMap(
      Point padRadii,
      Point centre,
      RidgeHeightMap heightMap,
      Region hiddenRegion,
      FingerOrientationField orientationField,
      List<SkinDefect> defects,
      double wear,
      Chance random) {
    List<RidgeSkeleton> skeletons = RidgeSkeleton.ofRidgesAndValleys(heightMap);
    List<Minutia> minutiae =
        SkeletonMinutiaeDetector.detectMinutiae(skeletons.get(0), skeletons.get(1));
    Map<Integer, Minutia> minutiaeById = new LinkedHashMap<>();
    for (Minutia minutia : minutiae) {
      SkeletonMinutiaeDetector.reinforceType(minutia, heightMap);
      minutiaeById.put(minutiaeById.size(), minutia);
    }
    CleanRidges cleanRidges = new CleanRidges(heightMap);
    RidgeHeightMap visibleHeights = heightMap.withHiddenRegion(hiddenRegion);
    FineRelief relief =
        FineRelief.sample(
            visibleHeights,
            skeletons,
            wear,
            FineRelief.samplePoreScores(centre, padRadii, random.derive("porosity")),
            random.derive("relief"));
    for (SkinDefect defect : defects) {
      defect.applyTo(visibleHeights);
      minutiaeById.values().removeIf(defect::occludesMinutia);
    }
    return new MasterPrint(
        padRadii,
        centre,
        0,
        orientationField.computeJointY(padRadii, (int) (2 * centre.y())) - centre.y(),
        new SkinSurface(heightMap, relief.texture()),
        cleanRidges,
        orientationField.orientations(),
        Collections.unmodifiableMap(minutiaeById),
        orientationField.cores(),
        orientationField.deltas(),
        relief.pores());
  }

  /** The width and the height of the skin, in pixels. */
  public Point size() {
    return new Point(surface.width, surface.height);
  }

  /**
   * Returns a copy with additional damage, whose coordinates are relative to {@link #centre}. The
   * minutiae that it does not occlude keep their IDs.
   */
  public MasterPrint withDefects(List<? extends SkinDefect> defects) {
    RidgeHeightMap heightMap = surface.copyHeights();
    Map<Integer, Minutia> remaining = new LinkedHashMap<>(minutiaeById);
    for (SkinDefect defect : defects) {
      SkinDefect translated = new TranslatedDefect(defect, (int) centre.x(), (int) centre.y());
      translated.applyTo(heightMap);
      remaining.values().removeIf(translated::occludesMinutia);
    }
    return new MasterPrint(
        padRadii,
        centre,
        sideMargin,
        jointOffset,
        surface.withHeights(heightMap),
        cleanRidges,
        orientations,
        Collections.unmodifiableMap(remaining),
        cores,
        deltas,
        pores);
  }

  static Minutia translate(Minutia minutia, double dx, double dy) {
    return Minutia.of(minutia.x() + dx, minutia.y() + dy, minutia.direction(), minutia.type());
  }
}
