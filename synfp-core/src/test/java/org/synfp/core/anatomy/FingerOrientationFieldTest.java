package org.synfp.core.anatomy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.synfp.core.math.FastTrigonometry.TWO_PI;
import static org.synfp.core.math.FastTrigonometry.wrap;

import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.synfp.api.Chance;
import org.synfp.api.Point;
import org.synfp.core.math.FloatGrid;
import org.synfp.core.synthesis.MasterPrint;

class FingerOrientationFieldTest {
  private static final int SIZE = 640;
  private static final int STEP = MasterPrint.STEP;
  private static final int SAMPLE_COUNT = 12;
  private static final Point PAD_RADII = new Point(140, 234);

  @ParameterizedTest
  @EnumSource(RidgePattern.class)
  void listedCoresAndDeltasAreTheSingularitiesOfTheField(RidgePattern pattern) {
    for (int seed = 0; seed < SAMPLE_COUNT; seed++) {
      FingerOrientationField field = sampleField(pattern, seed % 2 == 0, seed, seed);
      assertSamePoints(findSingularPoints(field.orientations(), 1), field.cores());
      assertSamePoints(findSingularPoints(field.orientations(), -1), field.deltas());
    }
  }

  /** The ridges of a zero-pole core diverge by 0.55 radians at these two points. */
  @Test
  void sidesOfLoopAreParallelBelowCore() {
    double divergence =
        computeMean(
            RidgePattern.RIGHT_LOOP,
            field -> {
              Point core = field.cores().get(0);
              return wrap(
                      2 * getOrientation(field, core.x() + 38, core.y() + 30)
                          - 2 * getOrientation(field, core.x() - 10, core.y() + 47))
                  / 2;
            });
    assertThat(Math.abs(divergence)).isLessThan(0.16);
  }

  @Test
  void pitchIncreasesFromConcentricWhorlToDoubleLoop() {
    assertThat(computeMean(RidgePattern.WHORL, this::measurePitch)).isBetween(-0.03, 0.08);
    assertThat(computeMean(RidgePattern.SPIRAL, this::measurePitch)).isBetween(0.09, 0.2);
    assertThat(computeMean(RidgePattern.DOUBLE_LOOP, this::measurePitch)).isBetween(0.22, 0.45);
  }

  @Test
  void centralPocketLoopHasOneDeltaCloseToItsCores() {
    ToDoubleFunction<FingerOrientationField> nearestDeltaDistance =
        field ->
            field.deltas().stream().mapToDouble(field.cores().get(1)::distance).min().orElseThrow();
    assertThat(computeMean(RidgePattern.CENTRAL_POCKET_LOOP, nearestDeltaDistance)).isLessThan(70);
    assertThat(computeMean(RidgePattern.WHORL, nearestDeltaDistance)).isGreaterThan(110);
  }

  @Test
  void fieldsWithOnePairSequenceAreApproximateMirrorImages() {
    double pairDifference = 0;
    double unrelatedDifference = 0;
    for (int seed = 0; seed < SAMPLE_COUNT; seed++) {
      FingerOrientationField right = sampleField(RidgePattern.SPIRAL, true, seed, seed);
      pairDifference +=
          computeMirrorDifference(right, sampleField(RidgePattern.SPIRAL, false, seed, seed + 100));
      unrelatedDifference +=
          computeMirrorDifference(
              right, sampleField(RidgePattern.SPIRAL, false, seed + 100, seed + 100));
    }
    assertThat(pairDifference / unrelatedDifference).isBetween(0.3, 0.8);
  }

  @Test
  void fingersWithOnePairSequenceHaveIndependentMinutiae() {
    List<Point> right = synthesizeMinutiaOffsets(true, 1);
    List<Point> left = synthesizeMinutiaOffsets(false, 2);
    assertThat(right).hasSizeGreaterThan(40);
    assertThat(right)
        .filteredOn(point -> left.stream().anyMatch(other -> other.distance(point) < 4))
        .hasSizeLessThan(right.size() / 8);
  }

  /** Returns the offsets of a spiral's minutiae from its upper core, mirrored on a left hand. */
  private static List<Point> synthesizeMinutiaOffsets(boolean rightHand, int fingerSeed) {
    MasterPrint master =
        MasterPrint.synthesize(
            new FingerParameters(RidgePattern.SPIRAL, rightHand, false, PAD_RADII, 9, 0, 1),
            new Chance(0),
            new Chance(fingerSeed));
    Point core = master.cores().get(0);
    return master.minutiaeById().values().stream()
        .map(m -> new Point((rightHand ? 1 : -1) * (m.x() - core.x()), m.y() - core.y()))
        .toList();
  }

  @Test
  void ridgesAreNearlyHorizontalAtJointCrease() {
    double slope =
        computeMean(
            RidgePattern.RIGHT_LOOP,
            field -> {
              double jointY = field.computeJointY(PAD_RADII, SIZE);
              return Math.abs(wrap(2 * getOrientation(field, SIZE / 2.0 + 60, jointY)) / 2);
            });
    assertThat(slope).isLessThan(0.12);
  }

  private static FingerOrientationField sampleField(
      RidgePattern pattern, boolean rightHand, int pairSeed, int fingerSeed) {
    return FingerOrientationField.sample(
        new FingerParameters(pattern, rightHand, false, PAD_RADII, 9, 0, 1),
        SIZE,
        SIZE,
        STEP,
        new Chance(pairSeed).derive("pair"),
        new Chance(fingerSeed));
  }

  private static double computeMean(
      RidgePattern pattern, ToDoubleFunction<FingerOrientationField> measure) {
    return IntStream.range(0, SAMPLE_COUNT)
        .mapToObj(seed -> sampleField(pattern, true, seed, seed))
        .mapToDouble(measure)
        .average()
        .orElseThrow();
  }

  private static double getOrientation(FingerOrientationField field, double x, double y) {
    return field.orientations().at((int) Math.round(x / STEP), (int) Math.round(y / STEP));
  }

  /** Returns the mean clockwise angle from a circle around the cores to the ridges. */
  private double measurePitch(FingerOrientationField field) {
    Point upper = field.cores().get(0);
    Point lower = field.cores().get(1);
    double radius = upper.distance(lower) / 2 + 50;
    double sum = 0;
    for (int i = 0; i < 36; i++) {
      double angle = i * TWO_PI / 36;
      double orientation =
          getOrientation(
              field,
              (upper.x() + lower.x()) / 2 + radius * Math.cos(angle),
              (upper.y() + lower.y()) / 2 - radius * Math.sin(angle));
      sum += wrap(2 * (angle - orientation) + Math.PI) / 2;
    }
    return sum / 36;
  }

  private static double computeMirrorDifference(
      FingerOrientationField right, FingerOrientationField left) {
    double sum = 0;
    for (int y = SIZE / 4; y < 3 * SIZE / 4; y += STEP) {
      for (int x = SIZE / 4; x < 3 * SIZE / 4; x += STEP) {
        sum +=
            Math.abs(wrap(2 * (getOrientation(right, x, y) + getOrientation(left, SIZE - x, y))));
      }
    }
    return sum;
  }

  /** Returns the centres of the cells whose Poincaré index is {@code indexSign} / 2. */
  private static List<Point> findSingularPoints(FloatGrid orientations, int indexSign) {
    List<Point> points = new ArrayList<>();
    for (int y = 0; y < orientations.height - 1; y++) {
      for (int x = 0; x < orientations.width - 1; x++) {
        double[] corners = {
          orientations.at(x, y),
          orientations.at(x, y + 1),
          orientations.at(x + 1, y + 1),
          orientations.at(x + 1, y)
        };
        double rotation = 0;
        for (int i = 0; i < corners.length; i++) {
          rotation += wrap(2 * (corners[(i + 1) % corners.length] - corners[i]));
        }
        if (Math.round(rotation / TWO_PI) == indexSign) {
          points.add(new Point((x + 0.5) * STEP, (y + 0.5) * STEP));
        }
      }
    }
    return points;
  }

  private static void assertSamePoints(List<Point> actual, List<Point> listed) {
    List<Point> expected =
        listed.stream()
            .filter(p -> Math.min(p.x(), p.y()) > 0 && Math.max(p.x(), p.y()) < SIZE)
            .toList();
    assertThat(actual).hasSameSizeAs(expected);
    for (Point point : expected) {
      assertThat(actual).anyMatch(found -> found.distance(point) < 10);
    }
  }
}
