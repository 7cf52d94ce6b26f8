package org.synfp.core.calibration;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.synfp.api.Chance;
import org.synfp.api.GreyImage;
import org.synfp.api.Minutia;
import org.synfp.api.Point;
import org.synfp.api.Pose;
import org.synfp.api.Touch;
import org.synfp.core.Population;
import org.synfp.core.Recipe;
import org.synfp.core.anatomy.FingerParameters;
import org.synfp.core.anatomy.RidgePattern;
import org.synfp.core.contact.FingerTouch;
import org.synfp.core.contact.TouchProjection;
import org.synfp.core.math.FloatGrid;
import org.synfp.core.synthesis.MasterPrint;

class DenseAlignmentTest {
  private static final int SIZE = 240;
  private static final MasterPrint MASTER =
      MasterPrint.synthesize(
          new FingerParameters(RidgePattern.ARCH, true, false, new Point(120, 130), 9, 0, 3),
          new Chance(1));
  private static final RenderedPrint REFERENCE = renderPrint(createTouch(1));

  private record RenderedPrint(PrintTexture texture, List<Minutia> minutiae) {}

  @Test
  void rigidMotionHasNoStrain() {
    assertThat(alignToReference(createTouch(2).move(new Pose(0.4, 7.3, -4.6))).computeStrain())
        .isLessThan(0.004);
  }

  @Test
  void uniformStrainIsRecovered() {
    Touch stretched = createTouch(2).stretch((x, y) -> 0.04 * x, (x, y) -> 0.04 * y);
    assertThat(alignToReference(stretched).computeStrain()).isCloseTo(0.0385, within(0.004));
  }

  @Test
  void replacedReliefLowersDetailCorrelationMoreThanRidgeCorrelation() {
    DenseAlignment intact = alignToReference(createTouch(2));
    DenseAlignment replaced = alignToReference(createTouch(2).replaceRelief(1));

    double ridgeLoss = intact.computeRidgeCorrelation() - replaced.computeRidgeCorrelation();
    double detailLoss = intact.computeDetailCorrelation() - replaced.computeDetailCorrelation();
    assertThat(detailLoss).isGreaterThan(0.1).isGreaterThan(2 * ridgeLoss);
  }

  private static Touch createTouch(int impression) {
    return new FingerTouch(MASTER, impression, new Chance(2));
  }

  private static DenseAlignment alignToReference(Touch touch) {
    RenderedPrint mate = renderPrint(touch);
    MinutiaeAlignment minutiae =
        MinutiaeAlignment.of(REFERENCE.minutiae, mate.minutiae).orElseThrow();
    return DenseAlignment.of(REFERENCE.texture, mate.texture, minutiae).orElseThrow();
  }

  private static RenderedPrint renderPrint(Touch touch) {
    TouchProjection projection = new TouchProjection((FingerTouch) touch, SIZE, SIZE);
    GreyImage image =
        Population.of(Recipe.preset("optical"))
            .generator()
            .render(projection.createContact(), new Chance(touch.impression()));
    return new RenderedPrint(
        PrintTexture.of(
            FloatGrid.of(SIZE, SIZE, image::get),
            projection.createLabelFields().computeOrientations(),
            FloatGrid.of(SIZE, SIZE, projection.computeMask()::get)),
        projection.getTemplate().minutiae());
  }
}
