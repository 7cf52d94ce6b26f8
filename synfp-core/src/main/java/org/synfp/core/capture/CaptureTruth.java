package org.synfp.core.capture;

import com.google.common.base.Suppliers;
import com.google.common.collect.Streams;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.synfp.api.GreyImage;
import org.synfp.api.Minutia;
import org.synfp.api.Point;
import org.synfp.api.ScalarField;
import org.synfp.api.Template;
import org.synfp.core.contact.LabelFields;
import org.synfp.core.contact.TouchProjection;
import org.synfp.core.math.ImageFrame;

/** The ground truth of one {@link Capture}: the readable part of its projection. */
public final class CaptureTruth implements TruthSource {
  private final Capture capture;
  private final TouchProjection projection;
  private final ImageFrame frame;
  private final Supplier<LabelFields> labelFields;

  /** Creates the ground truth of {@code capture}, which computes its projection. */
  public CaptureTruth(Capture capture) {
    this.capture = capture;
    projection = capture.getProjection();
    frame = capture.getFrame();
    labelFields = Suppliers.memoize(projection::createLabelFields);
  }

  @Override
  public Template getTemplate() {
    Template projected = projection.getTemplate();
    List<Minutia> minutiae =
        Streams.zip(
                filterReadable(projected.minutiae()).stream(),
                filterReadable(projection.tips()).stream(),
                (minutia, tip) -> minutia.withQuality(computeMinutiaQuality(tip)))
            .toList();
    return frame.mapTemplate(Template.of(projected.width(), projected.height(), minutiae));
  }

  /** The minimum is 1, since minutiae records use 0 for a quality that is not reported. */
  private int computeMinutiaQuality(Point tip) {
    double quality = projection.computeQuality(tip) * capture.getClarity(tip);
    return Math.max(1, (int) Math.round(Minutia.MAX_QUALITY * quality));
  }

  @Override
  public List<Integer> getMinutiaIds() {
    return filterReadable(projection.getMinutiaIds());
  }

  @Override
  public List<Point> getCores() {
    return frame.mapPoints(projection.getCores().stream().filter(capture::isReadable).toList());
  }

  @Override
  public List<Point> getDeltas() {
    return frame.mapPoints(projection.getDeltas().stream().filter(capture::isReadable).toList());
  }

  @Override
  public GreyImage computeMask() {
    return frame.mapMask(projection.computeMask());
  }

  @Override
  public GreyImage computeOverlayMask() {
    Optional<TouchProjection> overlay =
        capture instanceof OverlaidCapture overlaid ? overlaid.findOverlay() : Optional.empty();
    return overlay
        .map(other -> frame.mapMask(other.computeMask()))
        .orElseGet(TruthSource.super::computeOverlayMask);
  }

  @Override
  public List<Point> computePores() {
    return frame.mapPoints(projection.computeOpenPores());
  }

  @Override
  public ScalarField computeField(TruthField field) {
    LabelFields fields = labelFields.get();
    return switch (field) {
      case ORIENTATION -> frame.mapNearest(fields.computeOrientations());
      case RIDGE_HEIGHT -> frame.mapSmoothField(fields.computeRidgeHeights());
      case PERIOD -> frame.mapNearest(fields.computePeriods(frame.scale()));
      case SKIN_X -> frame.mapSmoothField(fields.computeSkinX());
      case SKIN_Y -> frame.mapSmoothField(fields.computeSkinY());
      case QUALITY -> frame.mapNearest(fields.computeQualities(capture.computeClarityMap()));
    };
  }

  /**
   * Filters {@code elements}, which has one element per projected minutia, to those whose minutia
   * is readable and inside the image.
   */
  private <T> List<T> filterReadable(List<T> elements) {
    List<Point> tips = projection.tips();
    List<Minutia> minutiae = projection.getTemplate().minutiae();
    return IntStream.range(0, elements.size())
        .filter(i -> capture.isReadable(tips.get(i)))
        .filter(i -> frame.contains(minutiae.get(i).x(), minutiae.get(i).y()))
        .mapToObj(elements::get)
        .toList();
  }
}
