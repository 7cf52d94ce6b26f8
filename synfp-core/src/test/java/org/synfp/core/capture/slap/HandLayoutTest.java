package org.synfp.core.capture.slap;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.google.common.math.PairedStatsAccumulator;
import java.util.Collections;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.synfp.api.Chance;
import org.synfp.api.Options;
import org.synfp.api.Point;
import org.synfp.core.math.ImageFrame;

class HandLayoutTest {
  private static final List<Point> PAD_RADII = Collections.nCopies(4, new Point(140, 230));

  private static ScoreSampler createSampler(HandKind kind, int person, int capture) {
    Chance random = new Chance(person);
    return new ScoreSampler(
        random.derive("person"), random.derive(kind.name()), random.derive(capture));
  }

  private static HandLayout sampleLayout(HandKind kind, int person, int capture) {
    return HandLayout.sampleLayout(kind, PAD_RADII, 55, createSampler(kind, person, capture));
  }

  private static Point getPadCentre(HandLayout layout, int index) {
    return layout.fingers().get(index).getTranslation();
  }

  private static double computeRowDifference(HandLayout layout, int index, int referenceIndex) {
    return getPadCentre(layout, index).y() - getPadCentre(layout, referenceIndex).y();
  }

  @Test
  void fingerLengthsPersistAndAreMirroredBetweenHands() {
    PairedStatsAccumulator sameHand = new PairedStatsAccumulator();
    PairedStatsAccumulator otherHand = new PairedStatsAccumulator();
    for (int person = 0; person < 200; person++) {
      double littleOffset =
          computeRowDifference(sampleLayout(HandKind.RIGHT_FINGERS, person, 1), 3, 1);
      sameHand.add(
          littleOffset,
          computeRowDifference(sampleLayout(HandKind.RIGHT_FINGERS, person, 2), 3, 1));
      otherHand.add(
          littleOffset, computeRowDifference(sampleLayout(HandKind.LEFT_FINGERS, person, 3), 0, 2));
    }

    assertThat(sameHand.pearsonsCorrelationCoefficient()).isBetween(0.92, 0.99);
    assertThat(otherHand.pearsonsCorrelationCoefficient()).isBetween(0.7, 0.9);
    assertThat(otherHand.yStats().mean()).isCloseTo(560, within(15.0));
  }

  @Test
  void handScalesWithPadRadii() {
    HandKind kind = HandKind.RIGHT_FINGERS;
    List<Point> halfRadii = Collections.nCopies(4, new Point(70, 115));
    HandLayout adult = sampleLayout(kind, 1, 1);
    HandLayout child = HandLayout.sampleLayout(kind, halfRadii, 55, createSampler(kind, 1, 1));

    assertThat(getPadCentre(child, 3).x()).isCloseTo(getPadCentre(adult, 3).x() / 2, within(1e-6));
    assertThat(getPadCentre(child, 3).y()).isCloseTo(getPadCentre(adult, 3).y() / 2, within(1e-6));
  }

  @Property(seed = "1", tries = 200)
  void padCentresAreInFrameAndInOrder(
      @ForAll HandKind kind, @ForAll @IntRange(min = 1, max = 100_000) int person) {
    ScoreSampler scores = createSampler(kind, person, 1);
    HandLayout layout =
        HandPlacement.placeHand(
            kind,
            sampleLayout(kind, person, 1),
            SlapOptions.parseOptions(Options.NONE.with("shift", 400)),
            ImageFrame.ofStandardSize(1600, 1500, 500),
            scores);

    for (int i = 0; i < layout.fingers().size(); i++) {
      Point centre = getPadCentre(layout, i);
      assertThat(centre.x()).isBetween(0.0, 1600.0);
      assertThat(centre.y()).isBetween(0.0, 1500.0);
      for (int k = 0; k < layout.boundaries().size(); k++) {
        double distance = layout.boundaries().get(k).computeInverse().mapX(centre.x(), centre.y());
        assertThat(i <= k ? -distance : distance).isGreaterThan(90);
      }
    }
  }
}
