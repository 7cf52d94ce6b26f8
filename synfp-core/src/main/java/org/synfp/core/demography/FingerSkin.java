package org.synfp.core.demography;

import com.google.common.base.Suppliers;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.synfp.api.Chance;
import org.synfp.api.Options;
import org.synfp.core.anatomy.FingerParameters;
import org.synfp.core.anatomy.RidgePattern;
import org.synfp.core.contact.FingerTouch;
import org.synfp.core.synthesis.AcquiredDefects;
import org.synfp.core.synthesis.MasterPrint;
import org.synfp.core.synthesis.SkinDefect;

/**
 * The skin of one finger over time: the one source of the touches of all capture methods.
 * Thread-safe.
 *
 * <p>The master print always has the adult size, and a touch scales it for a child. The ridges are
 * then the same at every age, and no child's period has to fit the lattice that they grow on.
 */
public final class FingerSkin {

  private final Physique physique;
  private final double referenceWear;
  private final FingerParameters parameters;
  private final Chance random;
  private final Chance familyRandom;
  private final Supplier<MasterPrint> pad;
  private final Supplier<MasterPrint> wholeFingertip;
  private final Map<Double, MasterPrint> padsByElapsedYears = new ConcurrentHashMap<>();
  private final Map<Double, MasterPrint> fingertipsByElapsedYears = new ConcurrentHashMap<>();

  /** Samples the parameters of the finger with the ISO {@code positionCode}. */
  public FingerSkin(
      Enrolment enrolment, Options build, int positionCode, int digit, RidgePattern pattern) {
    random = enrolment.personRandom().derive(positionCode).derive("finger");
    familyRandom = enrolment.familyRandom();
    FingerParameters reference =
        FingerParameters.sample(
            build, positionCode, pattern, familyRandom.derive("build"), random.derive("build"));
    Optional<Physique> sampledPhysique = enrolment.samplePhysique();
    physique = sampledPhysique.orElse(Physique.REFERENCE);
    referenceWear = reference.wear();
    parameters = sampledPhysique.map(present -> present.applyTo(reference)).orElse(reference);
    Chance flowRandom = familyRandom.derive("flow").derive(digit);
    Chance masterRandom = random.derive("master");
    pad = Suppliers.memoize(() -> MasterPrint.synthesize(parameters, flowRandom, masterRandom));
    wholeFingertip =
        Suppliers.memoize(() -> MasterPrint.synthesizeWhole(parameters, flowRandom, masterRandom));
  }

  /**
   * Returns an upright, centred touch of the skin as it is after {@code elapsedYears}.
   *
   * @param profileRandom the same in all impressions of the finger in one capture profile
   */
  public FingerTouch createTouch(
      boolean isWholeFingertip, double elapsedYears, int impression, Chance profileRandom) {
    MasterPrint master =
        (isWholeFingertip ? fingertipsByElapsedYears : padsByElapsedYears)
            .computeIfAbsent(elapsedYears, years -> createMaster(isWholeFingertip, years));
    FingerTouch touch =
        new FingerTouch(master, impression, random, profileRandom)
            .withPersonRandom(familyRandom)
            .withScale(physique.computeGrowth(elapsedYears));
    double dryness = physique.computeDryness(elapsedYears);
    return dryness == 0 ? touch : (FingerTouch) touch.moisten((x, y) -> -dryness);
  }

  private MasterPrint createMaster(boolean isWholeFingertip, double elapsedYears) {
    MasterPrint master = (isWholeFingertip ? wholeFingertip : pad).get();
    List<SkinDefect> defects =
        AcquiredDefects.sample(
            parameters,
            physique.computeWear(referenceWear, elapsedYears) - parameters.wear(),
            elapsedYears,
            random.derive("acquired"));
    return defects.isEmpty() ? master : master.withDefects(defects);
  }
}
