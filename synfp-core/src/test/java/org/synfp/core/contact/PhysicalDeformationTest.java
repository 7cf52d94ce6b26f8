package org.synfp.core.contact;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.synfp.api.Chance;
import org.synfp.api.Options;
import org.synfp.api.Point;
import org.synfp.core.anatomy.FingerParameters;
import org.synfp.core.anatomy.RidgePattern;
import org.synfp.core.math.Quantiles;
import org.synfp.core.perturbation.PhysicalPerturbation;
import org.synfp.core.synthesis.MasterPrint;

/** Tests the mapping between pad and skin that the {@code physical} perturbation samples. */
class PhysicalDeformationTest {
  private static final MasterPrint MASTER =
      MasterPrint.synthesize(
          new FingerParameters(RidgePattern.ARCH, true, false, new Point(140, 234), 9, 0, 1),
          new Chance(1));

  @Property(seed = "1", tries = 200)
  void mappingIsInvertibleAtMaximumStretch(@ForAll long seed) {
    FingerTouch touch =
        sampleTouch(Options.NONE.with("stretch", 40).with("carelessness", 1), seed, 1);
    for (int y = 0; y < 2 * MASTER.centre().y(); y += 48) {
      for (int x = 0; x < 2 * MASTER.centre().x(); x += 48) {
        Point skin = new Point(x, y);
        assertThat(touch.toSkin(touch.toPad(skin)).distance(skin)).isLessThan(0.1);
      }
    }
  }

  /** Real mates differ by a median of about 2.4% over this distance. */
  @Test
  void defaultStrainBetweenMatesIsThatOfRealSkin() {
    double medianStrain =
        Quantiles.computeMedian(
            IntStream.range(0, 300)
                .mapToDouble(
                    seed -> Math.abs(measureBaseline(seed, 1) / measureBaseline(seed, 2) - 1)));
    assertThat(medianStrain).isBetween(0.018, 0.032);
  }

  @Test
  void zeroStretchIsRigid() {
    Point skin = sampleTouch(Options.NONE.with("stretch", 0), 1, 1).toSkin(new Point(90, -120));
    assertThat(skin).isEqualTo(new Point(MASTER.centre().x() + 90, MASTER.centre().y() - 120));
  }

  /**
   * Returns the distance on the sensor between two points that are 100 pixels apart on the skin.
   */
  private static double measureBaseline(long seed, int impression) {
    FingerTouch touch = sampleTouch(Options.NONE, seed, impression);
    Point start = MASTER.centre();
    Point end = new Point(start.x() + 100 * Math.cos(seed), start.y() + 100 * Math.sin(seed));
    return touch.toPad(start).distance(touch.toPad(end));
  }

  private static FingerTouch sampleTouch(Options options, long seed, int impression) {
    Chance random = new Chance(seed);
    return (FingerTouch)
        new PhysicalPerturbation()
            .with(options)
            .apply(new FingerTouch(MASTER, impression, random), random.derive(impression));
  }
}
