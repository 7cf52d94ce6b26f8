package org.synfp.core.synthesis;

import static org.synfp.core.synthesis.MasterPrint.STEP;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.synfp.api.Chance;
import org.synfp.core.anatomy.FingerOrientationField;
import org.synfp.core.anatomy.FingerParameters;
import org.synfp.core.math.FloatGrid;

/**
 * The undamaged ridges of a finger's pad, and the defects that its skin has.
 *
 * @param periods the ridge period in pixels, at the nodes of {@code field}
 */
record PadRidges(
    FingerOrientationField field,
    FloatGrid periods,
    RidgePatternSynthesizer synthesizer,
    RidgeHeightMap heightMap,
    List<SkinDefect> defects) {
  /** The margin around the nominal contact area that tilted or heavy touches use, in pixels. */
  private static final int MARGIN = 56;

  static PadRidges synthesize(FingerParameters parameters, Chance pairRandom, Chance random) {
    int width = 2 * ((int) parameters.padRadii().x() + MARGIN);
    int height = 2 * ((int) parameters.padRadii().y() + MARGIN);
    FingerOrientationField field =
        FingerOrientationField.sample(
            parameters, width, height, STEP, pairRandom, random.derive("flow"));
    FloatGrid periods =
        RidgePeriodMap.sample(
            parameters.period(), field, field.orientations().height / 2.0, random.derive("period"));
    Optional<Scar> scar = Scar.sample(parameters, width, height, random.derive("scar"));
    scar.ifPresent(present -> present.puckerOrientations(field.orientations()));

    RidgePatternSynthesizer synthesizer =
        new RidgePatternSynthesizer(field.orientations(), periods);
    synthesizer.growRidges(field.cores(), random.derive("seeds"));
    OpposedPairSampler.addToPad(
        synthesizer,
        field.cores(),
        parameters.pairDensity(),
        width,
        height,
        random.derive("pairs"));
    synthesizer.smoothRidges();
    scar.ifPresent(present -> present.shearRidges(synthesizer));
    RidgeHeightMap heightMap = synthesizer.toHeightMap(width, height);
    SingularPointRelaxation.relaxRidges(heightMap, field, periods, random.derive("relaxation"));

    List<SkinDefect> defects =
        new ArrayList<>(
            CreaseSampler.sampleCreases(
                parameters, field, width, height, random.derive("creases")));
    scar.ifPresent(present -> defects.add(present.groove()));
    defects.addAll(AreaDefect.sample(parameters, width, height, random.derive("patches")));
    return new PadRidges(field, periods, synthesizer, heightMap, defects);
  }
}
