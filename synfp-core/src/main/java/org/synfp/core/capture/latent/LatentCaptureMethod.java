package org.synfp.core.capture.latent;

import com.google.common.base.Suppliers;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.synfp.api.Chance;
import org.synfp.api.Options;
import org.synfp.core.anatomy.FingerParameters;
import org.synfp.core.anatomy.RidgePattern;
import org.synfp.core.capture.Capture;
import org.synfp.core.capture.CaptureMethod;
import org.synfp.core.contact.FingerTouch;
import org.synfp.core.contact.TouchProjection;
import org.synfp.core.math.FloatGrid;
import org.synfp.core.math.ImageFrame;
import org.synfp.core.synthesis.MasterPrint;

/** Leaves, develops and photographs latent prints. */
public final class LatentCaptureMethod implements CaptureMethod {
  /** A latent print with fewer visible minutiae is of no value, and would not be searched. */
  private static final int MIN_MINUTIA_COUNT = 8;

  private static final int MAX_ATTEMPTS = 30;

  /** Sampling a touch costs much less than rendering it, so one with few minutiae is replaced. */
  private static final int MAX_TOUCHES_PER_ATTEMPT = 4;

  private final Options build;
  private final LatentOptions options;
  private final @Nullable BackgroundImages backgrounds;

  /** Reads the user's photos, if {@code rawOptions} has the option {@code backgrounds}. */
  public LatentCaptureMethod(Options rawOptions, Options build) {
    this.build = build;
    options = LatentOptions.of(rawOptions);
    backgrounds = options.backgrounds().map(BackgroundImages::new).orElse(null);
  }

  /** Returns the SHA-256 of the cropped background photos, if there are any. */
  public Optional<String> getBackgroundsChecksum() {
    return Optional.ofNullable(backgrounds).map(BackgroundImages::getChecksum);
  }

  @Override
  public Capture capture(Supplier<FingerTouch> initialTouch, ImageFrame frame, Chance random) {
    return new LatentCapture(
        Suppliers.memoize(() -> createLatentPrint(initialTouch.get(), frame, random)), frame);
  }

  @Override
  public boolean preservesGroundTruth() {
    return true;
  }

  @Override
  public boolean usesWholeFingertip() {
    return true;
  }

  /**
   * Creates a developed latent print. A finger's latent prints target the requested grades in
   * rotation, but the actual grade is measured on the final image. The touch is therefore resampled
   * until the print has at least {@link #MIN_MINUTIA_COUNT} clear minutiae and any requested grade,
   * and an overlaid finger overlaps it. After {@link #MAX_ATTEMPTS} attempts, as in a very small
   * frame, the last candidate is returned with its actual grade.
   */
  private LatentPrint createLatentPrint(FingerTouch baseTouch, ImageFrame frame, Chance random) {
    List<LatentGrade> grades = options.grades();
    int firstGradeIndex = baseTouch.fingerChance().derive("grades").integer(0, grades.size() - 1);
    LatentGrade targetGrade =
        grades.get((firstGradeIndex + baseTouch.impression() % grades.size()) % grades.size());
    LatentConditions conditions = sampleConditions(frame, random.derive("scene"));
    MasterPrint overlayMaster =
        random.derive("overlay").uniform() < options.overlay()
            ? generateOverlayMaster(random.derive("stranger"))
            : null;
    for (int attempt = 1; ; attempt++) {
      LatentPrint latent =
          sampleCandidate(
              baseTouch, overlayMaster, conditions, targetGrade, frame, random.derive(attempt));
      if (attempt == MAX_ATTEMPTS
          || (grades.contains(latent.getGrade())
              && latent.getClearMinutiaCount() >= MIN_MINUTIA_COUNT
              && !latent.hasDisjointOverlay())) {
        return latent;
      }
    }
  }

  private LatentPrint sampleCandidate(
      FingerTouch baseTouch,
      @Nullable MasterPrint overlayMaster,
      LatentConditions conditions,
      LatentGrade grade,
      ImageFrame frame,
      Chance random) {
    LatentTouchSampler touchSampler;
    TouchProjection projection;
    int touchCount = 0;
    do {
      touchSampler =
          new LatentTouchSampler(
              grade, options.rotation(), frame, random.derive("handling").derive(touchCount));
      projection = projectTouch(frame, touchSampler.sampleTouch(baseTouch));
    } while (++touchCount < MAX_TOUCHES_PER_ATTEMPT && !touchSampler.hasEnoughMinutiae(projection));
    TouchProjection overlay =
        overlayMaster == null
            ? null
            : projectTouch(
                frame,
                touchSampler.sampleOverlayTouch(
                    new FingerTouch(overlayMaster, 1, random.derive("stranger"))));
    return new LatentPrint(projection, overlay, conditions, touchSampler.getDegradation(), random);
  }

  private TouchProjection projectTouch(ImageFrame frame, FingerTouch touch) {
    return new TouchProjection(touch, frame.standardWidth(), frame.standardHeight());
  }

  /**
   * Samples a surface and a development method that is typical for it, or any allowed method if the
   * options allow no typical one.
   */
  private LatentConditions sampleConditions(ImageFrame frame, Chance random) {
    SurfaceType surface = sampleElement(options.surfaces(), random);
    FloatGrid photo =
        backgrounds != null && surface == SurfaceType.PHOTO
            ? backgrounds.sampleCrop(frame.standardWidth(), frame.standardHeight(), random)
            : null;
    List<DevelopmentMethod> typicalDevelopments =
        LatentConditions.getTypicalDevelopments(surface, photo).stream()
            .filter(options.developments()::contains)
            .toList();
    return new LatentConditions(
        surface,
        sampleElement(
            typicalDevelopments.isEmpty() ? options.developments() : typicalDevelopments, random),
        photo);
  }

  private MasterPrint generateOverlayMaster(Chance random) {
    FingerParameters parameters =
        FingerParameters.sample(
            build,
            random.integer(1, 10),
            sampleElement(
                List.of(RidgePattern.LEFT_LOOP, RidgePattern.RIGHT_LOOP, RidgePattern.WHORL),
                random),
            random.derive("subject"),
            random.derive("finger"));
    return MasterPrint.synthesize(parameters, random.derive("master"));
  }

  private static <T> T sampleElement(List<T> choices, Chance random) {
    return choices.get(random.integer(0, choices.size() - 1));
  }
}
