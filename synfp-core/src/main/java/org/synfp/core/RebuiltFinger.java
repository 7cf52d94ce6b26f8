package org.synfp.core;

import com.google.common.base.Suppliers;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.synfp.api.Chance;
import org.synfp.api.Point;
import org.synfp.api.Pose;
import org.synfp.api.Template;
import org.synfp.api.Touch;
import org.synfp.core.capture.CaptureMethod;
import org.synfp.core.capture.plain.PlainCaptureMethod;
import org.synfp.core.contact.FingerTouch;
import org.synfp.core.math.ImageFrame;
import org.synfp.core.reconstruction.MasterPrintReconstructor;
import org.synfp.core.reconstruction.MinutiaeHull;
import org.synfp.core.synthesis.MasterPrint;

/**
 * A finger from a {@link Reconstructor}. It has the biometric identity of its template, so it is
 * not a {@link Finger}, which is always synthetic. Its master print is reconstructed lazily for the
 * first impression that needs it, which takes tens of milliseconds, and is then cached.
 */
public final class RebuiltFinger {
  private static final double CLEAN_PRESSURE = 0.9;
  private static final double CLEAN_MOISTURE = 0.15;
  private static final double CLEAN_NOISE = 0.3;

  private final Population population;
  private final Template template;
  private final ImageFrame frame;
  private final Chance random;
  private final MinutiaeHull hull;
  private final Point frameCentre;
  private final Supplier<MasterPrint> masterPrint;

  RebuiltFinger(Population population, Template template, ImageFrame frame, Chance random) {
    this.population = population;
    this.template = template;
    this.frame = frame;
    this.random = random;
    frameCentre =
        new Point(Math.floor(template.width() / 2.0), Math.floor(template.height() / 2.0));
    hull = new MinutiaeHull(template.minutiae(), frameCentre);
    masterPrint =
        Suppliers.memoize(
            () ->
                MasterPrintReconstructor.reconstruct(
                    template.minutiae(), hull, random.derive("master")));
  }

  /** The source template, at 500 ppi and with its minutiae sorted from the top. */
  public Template template() {
    return template;
  }

  /**
   * Returns the impression with {@code number}, from 1, in the template's frame. In the first, the
   * minutiae are at their positions in the template. The others are mated impressions with the
   * recipe's perturbations.
   */
  public RebuiltImpression impression(int number) {
    Recipe.validateRange("impression number", number, 1, Integer.MAX_VALUE);
    CaptureProfile profile = population.recipe().profiles().get(0);
    CaptureMethod method =
        number == 1
            ? new PlainCaptureMethod(List.of(), population.generator())
            : population.getConfiguredProfile(profile.name()).method();
    return new RebuiltImpression(
        number, method.capture(() -> createTouch(number), frame, random.derive(number)));
  }

  /** The impressions from 1 to the recipe's impression count. */
  public List<RebuiltImpression> impressions() {
    return IntStream.rangeClosed(1, population.recipe().impressions())
        .mapToObj(this::impression)
        .toList();
  }

  private FingerTouch createTouch(int number) {
    Touch touch =
        new FingerTouch(masterPrint.get(), number, random).outline(hull::computeSignedDistance);
    return (FingerTouch) (number == 1 ? alignWithTemplate(touch) : touch);
  }

  /**
   * The template already contains the distortions of one capture, so this touch adds minimal
   * degradation.
   */
  private Touch alignWithTemplate(Touch touch) {
    Point hullCentre = hull.getCentre();
    return touch
        .move(new Pose(0, hullCentre.x() - frameCentre.x(), hullCentre.y() - frameCentre.y()))
        .press((x, y) -> CLEAN_PRESSURE)
        .moisten((x, y) -> CLEAN_MOISTURE)
        .amplifyNoise(CLEAN_NOISE);
  }
}
