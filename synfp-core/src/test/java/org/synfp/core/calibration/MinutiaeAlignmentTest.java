package org.synfp.core.calibration;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.synfp.api.Minutia;
import org.synfp.api.Point;
import org.synfp.api.Pose;
import org.synfp.core.Impression;
import org.synfp.core.Population;
import org.synfp.core.Recipe;

class MinutiaeAlignmentTest {
  private static final Recipe PAPER_RECIPE = Recipe.preset("paper");

  @Property(seed = "1", tries = 5)
  void alignmentRecoversRigidTransform(@ForAll long seed) {
    List<Impression> mates =
        Population.of(PAPER_RECIPE.withSeed(seed)).impressions().limit(2).toList();
    MinutiaeAlignment alignment =
        MinutiaeAlignment.of(getMinutiae(mates.get(0)), getMinutiae(mates.get(1))).orElseThrow();
    Pose pose = mates.get(1).pose();
    assertThat(alignment.rotation()).isCloseTo(pose.rotation(), within(0.01));
    assertThat(
            alignment
                .transformPoint(150, 210)
                .distance(new Point(150 + pose.shiftX(), 210 + pose.shiftY())))
        .isLessThan(1);
    assertThat(alignment.computeTypeChangeFraction()).isZero();
    int sharedId =
        mates.get(1).truth().minutiaIds().stream()
            .filter(mates.get(0).truth().minutiaIds()::contains)
            .findFirst()
            .orElseThrow();
    Minutia minutia =
        getMinutiae(mates.get(0)).get(mates.get(0).truth().minutiaIds().indexOf(sharedId));
    Point position = new Point(minutia.x(), minutia.y());
    assertThat(
            alignment
                .interpolatePosition(position)
                .orElseThrow()
                .distance(alignment.transformPoint(position.x(), position.y())))
        .isLessThan(1);
    assertThat(alignment.interpolatePosition(new Point(-200, 0))).isEmpty();
  }

  @Test
  void alignmentIsEmptyForTooFewMinutiae() {
    List<Minutia> fewMinutiae =
        getMinutiae(Population.of(PAPER_RECIPE).impressions().findFirst().orElseThrow())
            .subList(0, 5);
    assertThat(MinutiaeAlignment.of(fewMinutiae, fewMinutiae)).isEmpty();
    assertThat(MinutiaeAlignment.of(List.of(), fewMinutiae)).isEmpty();
  }

  private static List<Minutia> getMinutiae(Impression print) {
    return print.truth().template().minutiae();
  }
}
