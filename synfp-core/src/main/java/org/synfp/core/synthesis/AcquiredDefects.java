package org.synfp.core.synthesis;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.synfp.api.Chance;
import org.synfp.api.Point;
import org.synfp.core.anatomy.FingerParameters;

/**
 * Samples the creases and scars that a finger acquires after its master print. Each kind is a
 * Poisson process, so the defects at a later time include those at every earlier time.
 */
public final class AcquiredDefects {
  /** The age in years by which a finger has acquired the scars of its master print. */
  private static final double NOMINAL_SCAR_YEARS = 25;

  /** The size of the region in which defects are centred, relative to the pad radii. */
  private static final double REGION_SCALE = 2.6;

  private static final Point PAD_CENTRE = new Point(0, 0);

  private AcquiredDefects() {}

  /**
   * Returns the defects for {@link MasterPrint#withDefects}.
   *
   * @param addedWear the increase of {@code parameters.wear()} in {@code elapsedYears}
   */
  public static List<SkinDefect> sample(
      FingerParameters parameters, double addedWear, double elapsedYears, Chance random) {
    Point radii = parameters.padRadii();
    Point size = new Point(REGION_SCALE * radii.x(), REGION_SCALE * radii.y());
    CreaseSampler creases = new CreaseSampler(radii, PAD_CENTRE, size.x(), random.derive("side"));
    List<SkinDefect> defects = new ArrayList<>();
    addArrivals(
        CreaseSampler.NOMINAL_CREASE_COUNT * addedWear,
        defectRandom -> creases.sampleWearCrease(0, 1, defectRandom),
        random.derive("creases"),
        defects);
    addArrivals(
        Scar.computeProbability(parameters.wear()) * elapsedYears / NOMINAL_SCAR_YEARS,
        defectRandom -> Scar.sampleGroove(PAD_CENTRE, size, defectRandom),
        random.derive("scars"),
        defects);
    return defects;
  }

  /** Adds the arrivals of a unit-rate Poisson process up to {@code expectedCount}. */
  private static void addArrivals(
      double expectedCount,
      Function<Chance, SkinDefect> sampler,
      Chance random,
      List<SkinDefect> defects) {
    for (double arrival = sampleInterval(random);
        arrival < expectedCount;
        arrival += sampleInterval(random)) {
      defects.add(sampler.apply(random));
    }
  }

  private static double sampleInterval(Chance random) {
    return -StrictMath.log(1 - random.uniform());
  }
}
