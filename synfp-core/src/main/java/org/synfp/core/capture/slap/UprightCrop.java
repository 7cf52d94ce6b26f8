package org.synfp.core.capture.slap;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.List;
import java.util.function.DoubleBinaryOperator;
import java.util.stream.IntStream;
import org.synfp.api.GreyImage;
import org.synfp.api.Minutia;
import org.synfp.api.Point;
import org.synfp.api.ScalarField;
import org.synfp.api.Template;
import org.synfp.core.capture.TruthField;
import org.synfp.core.capture.TruthSource;
import org.synfp.core.math.CubicResampler;
import org.synfp.core.math.FastTrigonometry;
import org.synfp.core.math.FloatGrid;
import org.synfp.core.math.LazyScalarField;

/** Crops a rotated box from a slap, and rotates it upright without scaling it. */
public final class UprightCrop {
  /** Bounds the memory that a box from a file can claim. */
  private static final int MAX_SIDE = 8192;

  private static final int WHITE = 255;

  private final int width;
  private final int height;
  private final RigidTransform cropToSlap;
  private final RigidTransform slapToCrop;

  /**
   * Creates the crop of the box with these corners, which are the centres of its corner pixels. For
   * a quadrilateral that is not a rectangle, it uses the means of opposite sides.
   */
  public UprightCrop(Point topLeft, Point topRight, Point bottomLeft, Point bottomRight) {
    double meanWidth = (topLeft.distance(topRight) + bottomLeft.distance(bottomRight)) / 2;
    double meanHeight = (topLeft.distance(bottomLeft) + topRight.distance(bottomRight)) / 2;
    checkArgument(
        meanWidth < MAX_SIDE && meanHeight < MAX_SIDE,
        "a segment box is %sx%s pixels, but the maximum side length is %s",
        meanWidth,
        meanHeight,
        MAX_SIDE);
    width = (int) Math.round(meanWidth) + 1;
    height = (int) Math.round(meanHeight) + 1;
    double rotation =
        StrictMath.atan2(
            bottomLeft.x() + bottomRight.x() - topLeft.x() - topRight.x(),
            bottomLeft.y() + bottomRight.y() - topLeft.y() - topRight.y());
    Point centre =
        new Point(
            (topLeft.x() + topRight.x() + bottomLeft.x() + bottomRight.x()) / 4,
            (topLeft.y() + topRight.y() + bottomLeft.y() + bottomRight.y()) / 4);
    cropToSlap =
        new RigidTransform(new Point((1 - width) / 2.0, (1 - height) / 2.0), 0)
            .andThen(new RigidTransform(centre, rotation));
    slapToCrop = cropToSlap.computeInverse();
  }

  /** Crops {@code image} by cubic interpolation. Pixels outside it are white. */
  public GreyImage cropImage(GreyImage image) {
    return createImage(image, WHITE, (x, y) -> interpolateCubic(image, x, y));
  }

  /** Returns the minutiae inside the box, in the pixels of the crop. */
  public Template cropTemplate(Template template) {
    return Template.of(
        width,
        height,
        template.ppi(),
        template.minutiae().stream().filter(this::containsMinutia).map(this::mapMinutia).toList());
  }

  /** Returns the part of {@code truth} inside the box, in the pixels of the crop. */
  public TruthSource cropTruth(TruthSource truth) {
    return new TruthSource() {
      @Override
      public Template getTemplate() {
        return cropTemplate(truth.getTemplate());
      }

      @Override
      public List<Integer> getMinutiaIds() {
        List<Minutia> minutiae = truth.getTemplate().minutiae();
        return IntStream.range(0, minutiae.size())
            .filter(i -> containsMinutia(minutiae.get(i)))
            .mapToObj(truth.getMinutiaIds()::get)
            .toList();
      }

      @Override
      public List<Point> getCores() {
        return cropPoints(truth.getCores());
      }

      @Override
      public List<Point> getDeltas() {
        return cropPoints(truth.getDeltas());
      }

      @Override
      public GreyImage computeMask() {
        GreyImage mask = truth.computeMask();
        return createImage(mask, 0, (x, y) -> mask.get(roundToPixel(x), roundToPixel(y)));
      }

      @Override
      public List<Point> computePores() {
        return cropPoints(truth.computePores());
      }

      @Override
      public ScalarField computeField(TruthField field) {
        FloatGrid values = FloatGrid.of(truth.computeField(field));
        return field == TruthField.ORIENTATION
            ? cropOrientations(values)
            : LazyScalarField.of(
                width,
                height,
                (x, y) -> values.sample(cropToSlap.mapX(x, y), cropToSlap.mapY(x, y)));
      }
    };
  }

  private ScalarField cropOrientations(FloatGrid orientations) {
    return LazyScalarField.of(
        width,
        height,
        (x, y) -> {
          double slapX = FloatGrid.clamp(cropToSlap.mapX(x, y), 0, orientations.width - 1);
          double slapY = FloatGrid.clamp(cropToSlap.mapY(x, y), 0, orientations.height - 1);
          return FastTrigonometry.wrapOrientation(
              orientations.at(roundToPixel(slapX), roundToPixel(slapY)) + slapToCrop.getRotation());
        });
  }

  private List<Point> cropPoints(List<Point> points) {
    return points.stream()
        .map(point -> slapToCrop.mapPoint(point.x(), point.y()))
        .filter(point -> isInside(point.x(), point.y(), width, height))
        .toList();
  }

  private boolean containsMinutia(Minutia minutia) {
    Point point = slapToCrop.mapPoint(minutia.x(), minutia.y());
    return isInside(point.x(), point.y(), width, height);
  }

  private Minutia mapMinutia(Minutia minutia) {
    Point point = slapToCrop.mapPoint(minutia.x(), minutia.y());
    return Minutia.of(
            point.x(), point.y(), minutia.direction() + slapToCrop.getRotation(), minutia.type())
        .withQuality(minutia.quality());
  }

  private GreyImage createImage(GreyImage source, int outsideGrey, DoubleBinaryOperator sampler) {
    byte[] pixels = new byte[width * height];
    for (int y = 0, i = 0; y < height; y++) {
      for (int x = 0; x < width; x++, i++) {
        double slapX = cropToSlap.mapX(x, y);
        double slapY = cropToSlap.mapY(x, y);
        double grey =
            isInside(slapX, slapY, source.width(), source.height())
                ? sampler.applyAsDouble(slapX, slapY)
                : outsideGrey;
        pixels[i] = (byte) roundToPixel(FloatGrid.clamp(grey, 0, WHITE));
      }
    }
    return GreyImage.of(width, height, source.ppi(), pixels);
  }

  private static boolean isInside(double x, double y, int width, int height) {
    return x > -0.5 && y > -0.5 && x < width - 0.5 && y < height - 0.5;
  }

  private static int roundToPixel(double coordinate) {
    return (int) (coordinate + 0.5);
  }

  private static double interpolateCubic(GreyImage image, double x, double y) {
    int firstX = (int) Math.floor(x) - 1;
    int firstY = (int) Math.floor(y) - 1;
    double[] columnWeights = new double[4];
    for (int i = 0; i < 4; i++) {
      columnWeights[i] = CubicResampler.evaluateKernel(Math.abs(firstX + i - x));
    }
    double sum = 0;
    for (int row = firstY; row < firstY + 4; row++) {
      int clampedRow = Math.max(0, Math.min(image.height() - 1, row));
      double rowSum = 0;
      for (int i = 0; i < 4; i++) {
        int column = Math.max(0, Math.min(image.width() - 1, firstX + i));
        rowSum += columnWeights[i] * image.get(column, clampedRow);
      }
      sum += CubicResampler.evaluateKernel(Math.abs(row - y)) * rowSum;
    }
    return sum;
  }
}
