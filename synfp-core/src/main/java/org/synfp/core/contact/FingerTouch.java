package org.synfp.core.contact;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleBinaryOperator;
import org.jspecify.annotations.Nullable;
import org.synfp.api.Chance;
import org.synfp.api.Minutia;
import org.synfp.api.Point;
import org.synfp.api.Pose;
import org.synfp.api.Touch;
import org.synfp.core.math.FloatGrid;
import org.synfp.core.synthesis.MasterPrint;

/**
 * A touch of a master print. It only records the operations of perturbations; {@link
 * TouchProjection} applies them.
 */
public final class FingerTouch implements Touch {
  /**
   * The minimum depth in pixels of a visible minutia: a ridge that ends within about one period of
   * the outline appears only to leave the print.
   */
  static final double MINUTIA_MARGIN = 9;

  /**
   * The ratio of the depth gradient at a trimmed edge to that at the outline, where the skin lifts
   * gradually.
   */
  private static final double TRIM_STEEPNESS = 8;

  /** Below this pressure, ridges are practically invisible. */
  static final double MIN_VISIBLE_PRESSURE = 0.2;

  final MasterPrint master;
  private final int impression;
  private final Chance fingerRandom;
  private final Chance profileRandom;
  private final ContactOutline skinBoundary;

  // These fields are mutated only on a new copy, before it is returned.
  private Pose pose = Pose.CENTRED;
  private DoubleBinaryOperator outline;
  private SkinMapping mapping;
  private List<DoubleBinaryOperator> trims = List.of();
  private List<DoubleBinaryOperator> pressures = List.of();
  private List<DoubleBinaryOperator> moistures = List.of();
  private List<DoubleBinaryOperator> contaminations = List.of();
  private double transientShare;
  private double typeChangeProbability;
  private double noiseFactor = 1;

  private @Nullable Smear smear;

  private Chance personRandom;

  /** Creates an unperturbed touch of a finger that has only one capture profile. */
  public FingerTouch(MasterPrint master, int impression, Chance fingerRandom) {
    this(master, impression, fingerRandom, fingerRandom);
  }

  /**
   * Creates an unperturbed touch: upright, centred and undistorted.
   *
   * @param fingerRandom the same in all impressions of the finger; seeds the skin's properties
   * @param profileRandom the same in all impressions of the finger in one capture profile; seeds
   *     the placement habits and, with {@code impression}, the contamination particles
   */
  public FingerTouch(
      MasterPrint master, int impression, Chance fingerRandom, Chance profileRandom) {
    this.profileRandom = profileRandom;
    this.master = master;
    this.impression = impression;
    this.fingerRandom = fingerRandom;
    personRandom = fingerRandom;
    mapping = new SkinMapping(master.centre(), 1, List.of(), null);
    Point middle = new Point(master.size().x() / 2, master.size().y() / 2);
    skinBoundary =
        new ContactOutline(middle, new Point(middle.x() - 10, middle.y() - 10), 1, 1, 0, 0);
    outline = ContactOutline.createDefault(master.padRadii());
  }

  @Override
  public int impression() {
    return impression;
  }

  @Override
  public Chance fingerChance() {
    return fingerRandom.derive("habits");
  }

  @Override
  public Chance placementChance() {
    return profileRandom.derive("placement");
  }

  @Override
  public Pose pose() {
    return pose;
  }

  @Override
  public Point padRadii() {
    return new Point(getScale() * master.padRadii().x(), getScale() * master.padRadii().y());
  }

  /** Returns the distance in pixels from the centre of the pad down to the joint crease. */
  public double getJointOffset() {
    return getScale() * master.jointOffset();
  }

  /**
   * Returns this touch with the skin and its default outline at {@code factor} times the size of
   * the master print, as a child has them. Call it before any perturbation.
   */
  public FingerTouch withScale(double factor) {
    FingerTouch touch = copy();
    touch.mapping = mapping.withScale(factor);
    touch.outline = ContactOutline.createDefault(touch.padRadii());
    return touch;
  }

  /** Returns the size of the skin relative to the master print. */
  public double getScale() {
    return mapping.scale();
  }

  @Override
  public List<Point> visibleMinutiae() {
    List<Point> visible = new ArrayList<>();
    for (Minutia minutia : master.minutiaeById().values()) {
      Point skin = new Point(minutia.x(), minutia.y());
      Point pad = toPad(skin);
      if (isVisible(pad, skin, MINUTIA_MARGIN)) {
        visible.add(pad);
      }
    }
    return List.copyOf(visible);
  }

  @Override
  public Touch move(Pose offset) {
    FingerTouch touch = copy();
    touch.pose =
        new Pose(
            pose.rotation() + offset.rotation(),
            pose.shiftX() + offset.shiftX(),
            pose.shiftY() + offset.shiftY());
    return touch;
  }

  @Override
  public Touch stretch(DoubleBinaryOperator dx, DoubleBinaryOperator dy) {
    FingerTouch touch = copy();
    touch.mapping = mapping.withStretch(new SkinMapping.Stretch(dx, dy));
    return touch;
  }

  @Override
  public Touch outline(DoubleBinaryOperator depth) {
    FingerTouch touch = copy();
    touch.outline = depth;
    return touch;
  }

  @Override
  public Touch trim(DoubleBinaryOperator depth) {
    FingerTouch touch = copy();
    touch.trims = prepend(depth, trims);
    return touch;
  }

  @Override
  public Touch press(DoubleBinaryOperator factor) {
    FingerTouch touch = copy();
    touch.pressures = prepend(factor, pressures);
    return touch;
  }

  @Override
  public Touch moisten(DoubleBinaryOperator amount) {
    FingerTouch touch = copy();
    touch.moistures = prepend(amount, moistures);
    return touch;
  }

  @Override
  public Touch soil(DoubleBinaryOperator amount) {
    FingerTouch touch = copy();
    touch.contaminations = prepend(amount, contaminations);
    return touch;
  }

  @Override
  public Touch replaceRelief(double share) {
    FingerTouch touch = copy();
    touch.transientShare = combineFractions(transientShare, share, "share");
    return touch;
  }

  @Override
  public Touch changeMinutiaTypes(double probability) {
    FingerTouch touch = copy();
    touch.typeChangeProbability =
        combineFractions(typeChangeProbability, probability, "probability");
    return touch;
  }

  @Override
  public Touch amplifyNoise(double factor) {
    FingerTouch touch = copy();
    touch.noiseFactor = noiseFactor * factor;
    return touch;
  }

  /** Returns this touch with the trace of a slide, which hides the minutiae where it is heavy. */
  public FingerTouch withSmear(Smear newSmear) {
    FingerTouch touch = copy();
    touch.smear = newSmear;
    return touch;
  }

  /** Returns this touch as a camera sees it. Pad coordinates are then those of its image. */
  public FingerTouch withView(SurfaceView newView) {
    FingerTouch touch = copy();
    touch.mapping = mapping.withView(newView);
    return touch;
  }

  /** Returns this touch with the sequence that all fingers of its person share. */
  public FingerTouch withPersonRandom(Chance random) {
    FingerTouch touch = copy();
    touch.personRandom = random;
    return touch;
  }

  /** Returns the sequence of the person's property {@code label}. */
  public Chance derivePersonRandom(String label) {
    return personRandom.derive(label);
  }

  @Nullable Smear getSmear() {
    return smear;
  }

  /** Maps {@code pad} from pad coordinates to pixel coordinates of the master print. */
  Point toSkin(Point pad) {
    return mapping.toSkin(pad);
  }

  Point toPad(Point skin) {
    return mapping.toPad(skin);
  }

  /**
   * Returns the signed distance in pixels of {@code pad} inside the print. {@code skin} must be its
   * {@link #toSkin} mapping.
   */
  double computeDepth(Point pad, Point skin) {
    double depth =
        Math.min(
            outline.applyAsDouble(pad.x(), pad.y()),
            getScale() * skinBoundary.applyAsDouble(skin.x(), skin.y()));
    for (int i = 0; i < trims.size(); i++) {
      double trimDepth = trims.get(i).applyAsDouble(pad.x(), pad.y());
      depth = Math.min(depth, MINUTIA_MARGIN + TRIM_STEEPNESS * trimDepth);
    }
    return depth;
  }

  /** Returns the signed distance from the outline that the perturbations have set so far. */
  public DoubleBinaryOperator getOutline() {
    return outline;
  }

  /** Returns the centre of the joint crease in pad coordinates, after the distortion. */
  public Point locateJoint() {
    return toPad(new Point(master.centre().x(), master.centre().y() + master.jointOffset()));
  }

  /** Returns the pressure at {@code pad}, from 0 to 2, without its decrease at the outline. */
  public double computePressure(Point pad) {
    double pressure = 1;
    for (int i = 0; i < pressures.size(); i++) {
      pressure *= pressures.get(i).applyAsDouble(pad.x(), pad.y());
    }
    return FloatGrid.clamp(pressure, 0, 2);
  }

  /** Returns the moisture at {@code pad}, from -1 to 1. */
  public double computeMoisture(Point pad) {
    return FloatGrid.clamp(sumTerms(moistures, pad), -1, 1);
  }

  double computeContamination(Point pad) {
    return FloatGrid.clamp(sumTerms(contaminations, pad), 0, 1.5);
  }

  /** Returns the random stream that positions the contamination particles of this impression. */
  Chance deriveContaminationRandom() {
    return profileRandom.derive("soil").derive(impression);
  }

  /**
   * Returns whether a point is at least {@code margin} pixels inside the print, and has enough
   * pressure to be visible.
   */
  boolean isVisible(Point pad, Point skin, double margin) {
    return computeDepth(pad, skin) >= margin
        && computePressure(pad) >= MIN_VISIBLE_PRESSURE
        && (smear == null
            || smear.weight().applyAsDouble(pad.x(), pad.y()) <= Smear.MAX_READABLE_WEIGHT);
  }

  /** Returns the share of the fine relief, from 0 to 1, that is specific to this impression. */
  double getTransientShare() {
    return transientShare;
  }

  double getTypeChangeProbability() {
    return typeChangeProbability;
  }

  double getNoiseFactor() {
    return noiseFactor;
  }

  private FingerTouch copy() {
    FingerTouch copy = new FingerTouch(master, impression, fingerRandom, profileRandom);
    copy.pose = pose;
    copy.outline = outline;
    copy.mapping = mapping;
    copy.trims = trims;
    copy.pressures = pressures;
    copy.moistures = moistures;
    copy.contaminations = contaminations;
    copy.transientShare = transientShare;
    copy.typeChangeProbability = typeChangeProbability;
    copy.noiseFactor = noiseFactor;

    copy.smear = smear;

    copy.personRandom = personRandom;
    return copy;
  }

  /** Adds to {@code current} the fraction {@code added} of its distance from 1. */
  private static double combineFractions(double current, double added, String name) {
    checkArgument(added >= 0 && added <= 1, "%s must be from 0 to 1, not %s", name, added);
    return current + (1 - current) * added;
  }

  private static double sumTerms(List<DoubleBinaryOperator> terms, Point pad) {
    double sum = 0;
    for (int i = 0; i < terms.size(); i++) {
      sum += terms.get(i).applyAsDouble(pad.x(), pad.y());
    }
    return sum;
  }

  static <E> List<E> prepend(E first, List<E> rest) {
    List<E> result = new ArrayList<>(rest);
    result.add(0, first);
    return List.copyOf(result);
  }
}
