package org.synfp.core.contact;

import com.google.common.base.Suppliers;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.synfp.api.Chance;
import org.synfp.api.Contact;
import org.synfp.api.GreyImage;
import org.synfp.api.Minutia;
import org.synfp.api.Point;
import org.synfp.api.Pose;
import org.synfp.api.Template;
import org.synfp.core.math.FastTrigonometry;
import org.synfp.core.math.FloatGrid;
import org.synfp.core.math.RunLengthMask;
import org.synfp.core.synthesis.FineRelief;
import org.synfp.core.synthesis.MinutiaPlacement;
import org.synfp.core.synthesis.Pore;

/**
 * A touch projected into a sensor's frame. The contact and the ground truth both derive from the
 * same mapping between frame and skin, so they are always consistent. Immutable.
 */
public final class TouchProjection {
  /**
   * The spacing in pixels of the grid on the master print from which pore positions are
   * interpolated.
   */
  private static final int PORE_STEP = 32;

  /**
   * The minimum distance in pixels of a visible feature from the frame's edge; nearer to it, a
   * minutia cannot be identified.
   */
  private static final double FRAME_MARGIN = 5;

  private final FingerTouch touch;
  private final int width;
  private final int height;
  private final double cos;
  private final double sin;
  private final Point origin;
  private final Map<Integer, Minutia> minutiae = new LinkedHashMap<>();
  private final JunctionChanges junctions;
  private final Supplier<SampledTouchFields> sampledFields;
  private final List<Point> tips = new ArrayList<>();

  /** Projects {@code touch} into a frame of {@code width} x {@code height} pixels. */
  public TouchProjection(FingerTouch touch, int width, int height) {
    this.touch = touch;
    this.width = width;
    this.height = height;
    Pose pose = touch.pose();
    cos = StrictMath.cos(pose.rotation());
    sin = StrictMath.sin(pose.rotation());
    origin =
        new Point(
            Math.floor(width / 2.0) + pose.shiftX(), Math.floor(height / 2.0) + pose.shiftY());
    sampledFields =
        Suppliers.memoize(() -> new SampledTouchFields(touch, width, height, this::toPad));
    junctions =
        new JunctionChanges(
            touch.getTypeChangeProbability(),
            touch.deriveContaminationRandom().derive("junctions"));
    for (Map.Entry<Integer, Minutia> entry : touch.master.minutiaeById().entrySet()) {
      Minutia minutia = entry.getValue();
      Optional<Point> framePoint =
          projectIfVisible(new Point(minutia.x(), minutia.y()), FingerTouch.MINUTIA_MARGIN);
      if (framePoint.isPresent()) {
        Minutia projected = projectMinutia(MinutiaPlacement.moveToFork(minutia));
        minutiae.put(
            entry.getKey(),
            junctions.sampleChange(projected, framePoint.get(), this::isForkVisible));
        tips.add(framePoint.get());
      }
    }
  }

  /** Returns the pose of the finger. */
  public Pose getPose() {
    return touch.pose();
  }

  /** The visible minutiae, at their {@linkplain MinutiaPlacement standard positions}. */
  public Template getTemplate() {
    return Template.of(width, height, List.copyOf(minutiae.values()));
  }

  /** Returns the master print's ID of each visible minutia. */
  public List<Integer> getMinutiaIds() {
    return List.copyOf(minutiae.keySet());
  }

  /** For each visible minutia, the tip of its ridge or valley, which decides its visibility. */
  public List<Point> tips() {
    return List.copyOf(tips);
  }

  /** Returns the visible cores. */
  public List<Point> getCores() {
    return projectIfVisible(touch.master.cores());
  }

  /** Returns the visible deltas. */
  public List<Point> getDeltas() {
    return projectIfVisible(touch.master.deltas());
  }

  /** Returns a mask that is 255 inside the outline and 0 outside. */
  public GreyImage computeMask() {
    return RunLengthMask.thresholdField(sampleFields().getDepthField(), GreyImage.STANDARD_PPI);
  }

  /** Returns the dense ground truth. */
  public LabelFields createLabelFields() {
    return new LabelFields(touch, sampleFields(), junctions);
  }

  /** Returns the {@linkplain LocalQuality quality} at {@code framePoint}, from 0 to 1. */
  public double computeQuality(Point framePoint) {
    return LocalQuality.sampleConditions(touch, toPad(framePoint.x(), framePoint.y()))
        .computeScore(touch);
  }

  /** Returns the centres of the pores that are in contact and open in this impression. */
  public List<Point> computeOpenPores() {
    return projectPores().stream()
        .filter(pore -> pore.computeDepth() > PoreField.MIN_DEPTH)
        .map(Pore::centre)
        .filter(sampleFields()::isInContact)
        .toList();
  }

  /** Returns the input that a generator needs to render this impression. */
  public Contact createContact() {
    SampledTouchFields samples = sampleFields();
    SkinSurfaceWarp warp = samples.createWarp(touch.master.surface());
    List<Pore> pores = projectPores();
    PoreField poreField = new PoreField(pores, width, height);
    Contact contact =
        new Contact(
            junctions.applyTo(samples.getRidgeField(warp)),
            samples.getSkinDetail(warp, poreField),
            samples.getPressureField(),
            samples.getMoistureField(),
            pores.stream().map(Pore::centre).toList(),
            touch.getNoiseFactor(),
            getTemplate());
    return ContactSource.attachSource(contact, () -> samples.createSource(poreField, junctions));
  }

  private SampledTouchFields sampleFields() {
    return sampledFields.get();
  }

  /** Sweat fills some pores and opens others, which replaces a share of each one's own score. */
  private List<Pore> projectPores() {
    Point size = touch.master.size();
    FloatGrid xs =
        new FloatGrid(
            FloatGrid.countNodes((int) size.x(), PORE_STEP),
            FloatGrid.countNodes((int) size.y(), PORE_STEP));
    FloatGrid ys = new FloatGrid(xs.width, xs.height);
    for (int y = 0, i = 0; y < xs.height; y++) {
      for (int x = 0; x < xs.width; x++, i++) {
        Point framePoint = toFrame(touch.toPad(new Point(x * PORE_STEP, y * PORE_STEP)));
        xs.values[i] = (float) framePoint.x();
        ys.values[i] = (float) framePoint.y();
      }
    }
    Chance random = touch.deriveContaminationRandom().derive("pores");
    double skinWeight = Math.sqrt(1 - touch.getTransientShare());
    double sweatWeight = Math.sqrt(touch.getTransientShare());
    List<Pore> pores = new ArrayList<>();
    for (Pore pore : touch.master.pores()) {
      double x = xs.sample(pore.centre().x() / PORE_STEP, pore.centre().y() / PORE_STEP);
      double y = ys.sample(pore.centre().x() / PORE_STEP, pore.centre().y() / PORE_STEP);
      if (isInFrame(x, y, 0)) {
        double score = skinWeight * pore.ownScore() + sweatWeight * FineRelief.sampleScore(random);
        pores.add(
            new Pore(new Point(x, y), touch.getScale() * pore.radius(), pore.regionScore(), score));
      }
    }
    return pores;
  }

  private Minutia projectMinutia(Minutia minutia) {
    Point framePoint = toFrame(touch.toPad(new Point(minutia.x(), minutia.y())));
    double probeDistance = 8;
    Point probePoint =
        toFrame(
            touch.toPad(
                new Point(
                    minutia.x() + probeDistance * FastTrigonometry.cos(minutia.direction()),
                    minutia.y() - probeDistance * FastTrigonometry.sin(minutia.direction()))));
    double direction =
        FastTrigonometry.atan2(framePoint.y() - probePoint.y(), probePoint.x() - framePoint.x());
    return Minutia.of(framePoint.x(), framePoint.y(), direction, minutia.type());
  }

  private List<Point> projectIfVisible(List<Point> points) {
    return points.stream().flatMap(point -> projectIfVisible(point, 0).stream()).toList();
  }

  /**
   * Returns the frame position of the master print's point {@code skin}, if it is visible and at
   * least {@code minDepth} pixels inside the print.
   */
  private Optional<Point> projectIfVisible(Point skin, double minDepth) {
    Point pad = touch.toPad(skin);
    Point framePoint = toFrame(pad);
    return touch.isVisible(pad, skin, minDepth)
            && isInFrame(framePoint.x(), framePoint.y(), FRAME_MARGIN)
        ? Optional.of(framePoint)
        : Optional.empty();
  }

  private boolean isForkVisible(Point framePoint) {
    Point skin = touch.toSkin(toPad(framePoint.x(), framePoint.y()));
    return projectIfVisible(skin, FingerTouch.MINUTIA_MARGIN).isPresent();
  }

  private boolean isInFrame(double x, double y, double margin) {
    return x >= margin && y >= margin && x <= width - 1 - margin && y <= height - 1 - margin;
  }

  private Point toFrame(Point pad) {
    return new Point(
        origin.x() + cos * pad.x() + sin * pad.y(), origin.y() - sin * pad.x() + cos * pad.y());
  }

  /** Maps a point of the frame to pad coordinates. */
  public Point toPad(double x, double y) {
    double dx = x - origin.x();
    double dy = y - origin.y();
    return new Point(cos * dx - sin * dy, sin * dx + cos * dy);
  }
}
