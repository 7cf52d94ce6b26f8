package org.synfp.core.capture.contactless;

import org.synfp.api.Chance;
import org.synfp.api.Point;
import org.synfp.api.Pose;
import org.synfp.core.capture.contactless.FingertipView.Vector;
import org.synfp.core.contact.FingerTouch;
import org.synfp.core.math.FastTrigonometry;
import org.synfp.core.math.FloatGrid;

/**
 * The conditions of one photo.
 *
 * @param touch the skin as {@code view} shows it
 * @param ppi the photo's resolution on the nearest skin, which falls with the distance
 * @param light the unit vector towards the light, in the axes of {@link
 *     FingertipView#computeNormal}
 * @param blur the standard deviation of the defocus on the nearest skin, in pixels at 500 ppi
 * @param blurPerDepth its growth per pixel of depth
 * @param skinTone from 0 for the lightest skin to 1 for the darkest
 */
record PhotoScene(
    FingerTouch touch,
    FingertipView view,
    int ppi,
    Vector light,
    double blur,
    double blurPerDepth,
    double skinTone) {
  private static final double PIXELS_PER_MILLIMETRE = 500 / 25.4;

  /** The resolution at a distance of one millimetre, of a phone camera's preview stream. */
  private static final double PPI_MILLIMETRES = 80_000;

  /** The aperture's diameter in millimetres, divided by 4, which converts it to a Gaussian blur. */
  private static final double APERTURE_SIGMA = 0.55;

  /** Nearer to the silhouette, as a fraction of the radius, the view is over 65 degrees oblique. */
  private static final double MIN_INSET = 0.094;

  /**
   * Normalisation by the mean ridge period enlarges the image, since its sides are foreshortened.
   */
  private static final double MEAN_MAGNIFICATION = 1.06;

  /** It also scales a finger by the deviation of its own period from the population's mean. */
  private static final double FINGER_MAGNIFICATION_SIGMA = 0.05;

  /** The relative error of the period that is measured on one photo. */
  private static final double MAGNIFICATION_SIGMA = 0.03;

  /** A typical ridge period, in pixels at 500 ppi. */
  private static final double NOMINAL_PERIOD = 9;

  static PhotoScene sample(FingerTouch initialTouch, ContactlessOptions options, Chance random) {
    double millimetres = options.distance() * StrictMath.exp(0.12 * sampleScore(random));
    FingertipView view =
        new FingertipView(
            initialTouch.padRadii(),
            Math.toRadians(options.roll() * sampleScore(random)),
            Math.toRadians(options.pitch() * sampleScore(random)),
            millimetres * PIXELS_PER_MILLIMETRE,
            sampleMagnification(initialTouch, random));
    Pose pose =
        new Pose(
            Math.toRadians(random.normal(0, options.rotation())),
            6 * sampleScore(random),
            10 * sampleScore(random));
    FingerTouch touch =
        (FingerTouch)
            initialTouch
                .withView(view)
                .outline((x, y) -> view.getRadius() * (view.castRay(x, y).inset() - MIN_INSET))
                .move(pose);

    double zenith = Math.toRadians(options.lightAngle()) * random.uniform(0.7, 1.25);
    double azimuth = random.uniform(0, FastTrigonometry.TWO_PI);
    Vector light =
        new Vector(
            StrictMath.sin(zenith) * StrictMath.cos(azimuth),
            StrictMath.sin(zenith) * StrictMath.sin(azimuth),
            StrictMath.cos(zenith));
    return new PhotoScene(
        touch,
        view,
        (int) Math.round(PPI_MILLIMETRES / millimetres),
        light,
        options.defocus() * StrictMath.exp(0.45 * sampleScore(random)),
        APERTURE_SIGMA / millimetres,
        options.skinTone().orElse(initialTouch.derivePersonRandom("skin tone").uniform()));
  }

  private static double sampleMagnification(FingerTouch touch, Chance random) {
    return MEAN_MAGNIFICATION
        + FINGER_MAGNIFICATION_SIGMA * sampleScore(touch.fingerChance().derive("magnification"))
        + MAGNIFICATION_SIGMA * sampleScore(random);
  }

  /**
   * Returns the share of the foreshortened ridges' contrast that the defocus leaves at {@code pad}.
   */
  double computeRidgeContrast(Point pad) {
    Vector position = view.castRay(pad.x(), pad.y()).position();
    double sigma = blur + blurPerDepth * Math.max(0, view.computeDepth(position));
    double period = NOMINAL_PERIOD * Math.max(0.1, view.computeNormal(position).z());
    double phaseSigma = FastTrigonometry.TWO_PI * sigma / period;
    return StrictMath.exp(-phaseSigma * phaseSigma / 2);
  }

  private static double sampleScore(Chance random) {
    return FloatGrid.clamp(random.normal(), -2, 2);
  }
}
