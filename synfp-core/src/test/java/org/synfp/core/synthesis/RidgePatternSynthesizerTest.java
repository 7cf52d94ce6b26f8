package org.synfp.core.synthesis;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.DoubleRange;
import org.synfp.api.Chance;
import org.synfp.api.Minutia;
import org.synfp.api.Point;
import org.synfp.core.math.FloatGrid;

class RidgePatternSynthesizerTest {
  private static final int IMAGE_SIZE = 136;
  private static final Point CENTRE = new Point(68, 68);

  @Property(seed = "1", tries = 20)
  void parallelRidgesHaveNoMinutiae(@ForAll @DoubleRange(min = 0, max = 3.14) double angle) {
    assertThat(detectCentralMinutiae(createParallelRidges(angle))).isEmpty();
  }

  @Property(seed = "2", tries = 200)
  void addOpposedPairCreatesTwoMinutiaeWithOppositeDirections(
      @ForAll @DoubleRange(min = 0, max = 3.14) double angle) {
    RidgePatternSynthesizer synthesizer = createParallelRidges(angle);
    synthesizer.addOpposedPair(CENTRE, 40, 5);
    synthesizer.smoothRidges();
    List<Minutia> pair = detectCentralMinutiae(synthesizer);
    assertThat(pair)
        .hasSize(2)
        .allMatch(minutia -> Math.abs(Math.sin(minutia.direction() - angle)) < 0.45);
    assertThat(Math.cos(pair.get(0).direction() - pair.get(1).direction())).isLessThan(-0.7);
  }

  private static RidgePatternSynthesizer createParallelRidges(double angle) {
    int nodeCount = FloatGrid.countNodes(IMAGE_SIZE, MasterPrint.STEP);
    RidgePatternSynthesizer synthesizer =
        new RidgePatternSynthesizer(
            FloatGrid.of(nodeCount, nodeCount, (x, y) -> angle),
            FloatGrid.of(nodeCount, nodeCount, (x, y) -> 9));
    synthesizer.growRidges(List.of(), new Chance(1));
    synthesizer.smoothRidges();
    return synthesizer;
  }

  private static List<Minutia> detectCentralMinutiae(RidgePatternSynthesizer synthesizer) {
    List<RidgeSkeleton> skeletons =
        RidgeSkeleton.ofRidgesAndValleys(synthesizer.toHeightMap(IMAGE_SIZE, IMAGE_SIZE));
    return SkeletonMinutiaeDetector.detectMinutiae(skeletons.get(0), skeletons.get(1)).stream()
        .filter(minutia -> CENTRE.distance(new Point(minutia.x(), minutia.y())) < 50)
        .toList();
  }
}
