package org.synfp.core.synthesis;

import static org.synfp.core.synthesis.MasterPrint.STEP;

import java.util.ArrayList;
import java.util.List;
import org.synfp.api.Chance;
import org.synfp.api.Point;
import org.synfp.core.anatomy.FingerOrientationField;
import org.synfp.core.anatomy.FingerOrientationField.Extent;
import org.synfp.core.anatomy.FingerParameters;
import org.synfp.core.math.FastTrigonometry;
import org.synfp.core.math.FloatGrid;

/**
 * Synthesises the skin around a pad. The pad is synthesised first and stays fixed while the ridges
 * grow outwards from it, so a plain print never needs the rest.
 */
final class FingertipExtension {
  /** The skin beyond a nail fold, relative to half the pad's width, for irregular outlines. */
  private static final double NAIL_MARGIN = 0.08;

  /** The distances from the pad within which no ridges are seeded and no pairs are centred. */
  private static final double SEED_CLEARANCE = 40;

  private static final double PAIR_CLEARANCE = 22;

  /** The densities of opposed minutia pairs, relative to the mean density on the pad. */
  private static final double FLANK_PAIR_DENSITY = 1.3;

  private static final double PHALANX_PAIR_DENSITY = 3.5;

  /** The phalanx's density begins this many pixels above the bottom of the pad's rectangle. */
  private static final double JOINT_ZONE_HEIGHT = 130;

  /** The distance from the pad over which a difference from its period decays, in nodes. */
  private static final double PERIOD_DECAY_LENGTH = 12;

  /** The mean slope of the ridges at the upper sides of the fingertip, in radians. */
  private static final double FLANK_SLOPE = 0.9;

  /** The distance from the pad over which ridges reach that slope, in pixels. */
  private static final double FLANK_WIDTH = 50;

  /** The slope fades over this many pixels, and ends {@link #FLANK_END} below the pad centre. */
  private static final double FLANK_FADE_LENGTH = 170;

  private static final double FLANK_END = 110;

  private final FingerParameters parameters;
  private final Chance pairRandom;
  private final Chance random;
  private final PadRidges pad;
  private final Extent extent;
  private final int padColumn;
  private final MiddlePhalanx phalanx;

  FingertipExtension(FingerParameters parameters, Chance pairRandom, Chance random) {
    this.parameters = parameters;
    this.pairRandom = pairRandom;
    this.random = random;
    pad = PadRidges.synthesize(parameters, pairRandom, random);
    int padWidth = pad.heightMap().width;
    int padHeight = pad.heightMap().height;
    double jointY = pad.field().computeJointY(parameters.padRadii(), padHeight);
    double halfWidth = (MasterPrint.NAIL_DISTANCE + NAIL_MARGIN) * parameters.padRadii().x();
    double sideMargin = Math.max(1, halfWidth - padWidth / 2.0);
    extent =
        new Extent(
            padWidth,
            padHeight,
            16 * (int) Math.ceil(sideMargin / 16),
            (int) jointY + MiddlePhalanx.LENGTH);
    padColumn = extent.sideMargin() / STEP;
    phalanx =
        new MiddlePhalanx(
            new Point(extent.width() / 2.0, jointY),
            padHeight,
            parameters,
            random.derive("phalanx"));
  }

  MasterPrint synthesize() {
    FingerOrientationField field = extendOrientations();
    FloatGrid periods = extendPeriods(field);
    RidgeHeightMap heightMap = growRidges(field, periods);
    SingularPointRelaxation.relaxRidges(
        heightMap, selectPeripheralPoints(field), periods, random.derive("relaxation"));
    PadOverlay overlay = new PadOverlay(extent);
    overlay.pasteHeights(pad.heightMap(), heightMap);

    List<SkinDefect> defects =
        new ArrayList<>(
            PeripheralCreaseSampler.sampleCreases(
                extent,
                phalanx.getStartY(),
                parameters.wear(),
                random.derive("peripheral creases")));
    pad.defects()
        .forEach(defect -> defects.add(new TranslatedDefect(defect, extent.sideMargin(), 0)));
    Point centre = new Point(extent.width() / 2.0, extent.padHeight() / 2.0);
    MasterPrint whole =
        MasterPrint.fromHeightMap(
            parameters.padRadii(),
            centre,
            heightMap,
            overlay.getInterior(),
            field,
            defects,
            parameters.wear(),
            random);
    return overlay.combine(MasterPrint.fromPad(pad, parameters, random), whole);
  }

  private FingerOrientationField extendOrientations() {
    FingerOrientationField field =
        FingerOrientationField.sampleExtended(
            parameters, extent, STEP, pairRandom, random.derive("flow"));
    FloatGrid whole = field.orientations();
    steepenFlanks(whole);
    phalanx.turnRidges(whole);
    FloatGrid inner = pad.field().orientations();
    for (int y = 0; y < inner.height; y++) {
      System.arraycopy(
          inner.values, y * inner.width, whole.values, y * whole.width + padColumn, inner.width);
    }
    return field;
  }

  /**
   * Makes the arcs over the tip descend to the nail folds, in place. Beyond the range of its fitted
   * correction, the model's field turns horizontal instead.
   */
  private void steepenFlanks(FloatGrid orientations) {
    double slope =
        FLANK_SLOPE
            * (pad.field().cores().isEmpty() ? 0.7 : 1)
            * pairRandom.derive("flanks").uniform(0.85, 1.15);
    for (int y = 0; y < orientations.height; y++) {
      double heightWeight =
          FloatGrid.smoothstep(
              (extent.padHeight() / 2.0 + FLANK_END - y * STEP) / FLANK_FADE_LENGTH);
      for (int x = 0, i = y * orientations.width;
          x < orientations.width && heightWeight > 0;
          x++, i++) {
        double side = Math.signum(extent.width() / 2.0 - x * STEP);
        double weight =
            heightWeight
                * FloatGrid.smoothstep(-PadOverlay.computeInset(extent, x * STEP, 0) / FLANK_WIDTH);
        double deficit = FastTrigonometry.wrap(2 * (slope - side * orientations.values[i])) / 2;
        orientations.values[i] +=
            (float) (side * weight * Math.max(0, Math.min(deficit, Math.PI / 2 - deficit)));
      }
    }
  }

  /** Each node adds the difference between the two maps at the pad's nearest node. */
  private FloatGrid extendPeriods(FingerOrientationField field) {
    FloatGrid inner = pad.periods();
    FloatGrid whole =
        RidgePeriodMap.sample(
            parameters.period(), field, inner.height / 2.0, random.derive("period"));
    return FloatGrid.of(
        whole.width,
        whole.height,
        (x, y) -> {
          int column = Math.max(0, Math.min(inner.width - 1, x - padColumn));
          int row = Math.min(inner.height - 1, y);
          int distance = Math.abs(x - padColumn - column) + y - row;
          double difference = inner.at(column, row) - whole.at(padColumn + column, row);
          return phalanx.computePeriodFactor(y * STEP)
              * (whole.at(x, y) + difference * Math.max(0, 1 - distance / PERIOD_DECAY_LENGTH));
        });
  }

  private RidgeHeightMap growRidges(FingerOrientationField field, FloatGrid periods) {
    RidgePatternSynthesizer synthesizer =
        new RidgePatternSynthesizer(field.orientations(), periods);
    synthesizer.growAround(
        pad.synthesizer(), padColumn, this::isPeripheral, random.derive("peripheral seeds"));
    OpposedPairSampler.addToPeriphery(
        synthesizer,
        this::computePairDensity,
        parameters.pairDensity(),
        extent.width(),
        extent.height(),
        random.derive("peripheral pairs"));
    synthesizer.smoothAround(pad.synthesizer(), padColumn);
    return synthesizer.toHeightMap(extent.width(), extent.height());
  }

  /** Returns the field with only the deltas whose relaxation leaves the pad unchanged. */
  private FingerOrientationField selectPeripheralPoints(FingerOrientationField field) {
    return new FingerOrientationField(
        field.orientations(),
        List.of(),
        field.deltas().stream()
            .filter(delta -> PadOverlay.computeInset(extent, delta.x(), delta.y()) < -20)
            .toList());
  }

  private double computePairDensity(Point point) {
    if (PadOverlay.computeInset(extent, point.x(), point.y()) > -PAIR_CLEARANCE) {
      return 0;
    }
    return point.y() > extent.padHeight() - JOINT_ZONE_HEIGHT
        ? PHALANX_PAIR_DENSITY
        : FLANK_PAIR_DENSITY;
  }

  private boolean isPeripheral(Point point) {
    return PadOverlay.computeInset(extent, point.x(), point.y()) < -SEED_CLEARANCE;
  }
}
