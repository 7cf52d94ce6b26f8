package org.synfp.core.reconstruction;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;
import org.synfp.api.Chance;
import org.synfp.api.Point;
import org.synfp.core.math.FloatGrid;
import org.synfp.core.reconstruction.KrigingInterpolator.CovarianceKernel;
import org.synfp.core.reconstruction.KrigingInterpolator.Site;

class TiledKrigingInterpolatorTest {
  private static final CovarianceKernel KERNEL = new CovarianceKernel(1, 60);
  private static final int STEP = 20;

  @Test
  void fieldOverSeveralTilesIsCloseToDenseKriging() {
    Point origin = new Point(-450, -250);
    TiledKrigingInterpolator tiled = new TiledKrigingInterpolator(new Point(30, -20), KERNEL);
    KrigingInterpolator dense = new KrigingInterpolator(KERNEL);
    Chance random = new Chance(1);
    for (int i = 0; i < 250; i++) {
      double angle = random.uniform(0, Math.PI);
      Site site =
          new Site(
              random.uniform(-450, 450),
              random.uniform(-250, 250),
              Math.cos(angle),
              Math.sin(angle));
      double value =
          site.directionX() * Math.sin(site.x() / 70) + site.directionY() * Math.cos(site.y() / 90);
      tiled.addObservation(site, value, 0.1);
      dense.addObservation(site, value, 0.1);
    }

    FloatGrid zeros = new FloatGrid(46, 26);
    FloatGrid field =
        tiled.interpolateField(zeros.map(zero -> 0.6), zeros.map(zero -> 0.8), origin, STEP);

    for (int y = 0; y < field.height; y++) {
      for (int x = 0; x < field.width; x++) {
        Site site = new Site(origin.x() + x * STEP, origin.y() + y * STEP, 0.6, 0.8);
        double expected = dense.predictValue(site);
        assertThat((double) field.at(x, y)).isCloseTo(expected, within(0.08));
        assertThat(tiled.predictValue(site)).isCloseTo(expected, within(0.08));
      }
    }
  }

  @Test
  void observationDoesNotAffectDistantTiles() {
    TiledKrigingInterpolator tiled = new TiledKrigingInterpolator(new Point(0, 0), KERNEL);
    tiled.addObservation(Site.ofScalar(0, 0), 1, 0.01);

    assertThat(tiled.predictValue(Site.ofScalar(0, 0))).isCloseTo(1, within(0.01));
    assertThat(tiled.predictValue(Site.ofScalar(400, 0))).isZero();
  }
}
