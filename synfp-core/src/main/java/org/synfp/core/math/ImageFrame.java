package org.synfp.core.math;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.math.LongMath;
import com.google.common.primitives.Ints;
import java.math.RoundingMode;
import java.util.List;
import org.synfp.api.Contact;
import org.synfp.api.GreyImage;
import org.synfp.api.Minutia;
import org.synfp.api.Point;
import org.synfp.api.ScalarField;
import org.synfp.api.SkinDetail;
import org.synfp.api.Template;
import org.synfp.encoding.Images;

/**
 * Maps the standard frame, in which skin is modelled at 500 ppi, to the pixels of an image at any
 * resolution.
 *
 * <p>Both share their top left corner, and the scale is exactly {@code ppi / 500}, as in {@link
 * Images#resample}. Sizes are rounded up, so their right and bottom edges can differ by a fraction
 * of a pixel. At 500 ppi every {@code map} method returns its argument.
 *
 * @param standardWidth the width in pixels at 500 ppi, as is {@code standardHeight}
 * @param imageWidth the width in pixels at {@code ppi}, as is {@code imageHeight}
 */
public record ImageFrame(
    int standardWidth, int standardHeight, int ppi, int imageWidth, int imageHeight) {
  /** The maximum width or height of the standard frame, which bounds the memory for rendering. */
  public static final int MAX_STANDARD_SIDE = 3200;

  /**
   * Within this fraction of 500 ppi, textures that are made for 500 ppi need no scaling. A fitted
   * sensor's aperture is then misplaced by less than the margin between minutiae and the outline.
   */
  private static final double NEAR_STANDARD_TOLERANCE = 0.05;

  /** Returns the frame whose size is {@code width} by {@code height} pixels at 500 ppi. */
  public static ImageFrame ofStandardSize(int width, int height, int ppi) {
    return ofSize(width, height, GreyImage.STANDARD_PPI, ppi);
  }

  /** Returns the frame whose image is exactly {@code width} by {@code height} pixels. */
  public static ImageFrame ofImageSize(int width, int height, int ppi) {
    return ofSize(width, height, ppi, ppi);
  }

  /** Returns the frame whose size is {@code width} by {@code height} pixels at {@code sizePpi}. */
  public static ImageFrame ofSize(int width, int height, int sizePpi, int ppi) {
    return new ImageFrame(
        scaleLength(width, sizePpi, GreyImage.STANDARD_PPI),
        scaleLength(height, sizePpi, GreyImage.STANDARD_PPI),
        ppi,
        scaleLength(width, sizePpi, ppi),
        scaleLength(height, sizePpi, ppi));
  }

  /** Returns the frame whose image has the size and resolution of {@code contact}. */
  public static ImageFrame of(Contact contact) {
    return ofImageSize(contact.width(), contact.height(), contact.template().ppi());
  }

  private static int scaleLength(int length, int sourcePpi, int targetPpi) {
    return Ints.saturatedCast(
        LongMath.divide((long) length * targetPpi, sourcePpi, RoundingMode.CEILING));
  }

  /**
   * Rejects a frame that is too large to render, or whose image is too large to be read back.
   *
   * @throws IllegalArgumentException naming the size and the limit
   */
  public void validateLimits() {
    checkArgument(
        Math.max(standardWidth, standardHeight) <= MAX_STANDARD_SIDE,
        "the frame is %s, but the maximum side length at 500 ppi is %s",
        this,
        MAX_STANDARD_SIDE);
    checkArgument(
        (long) imageWidth * imageHeight <= Images.MAX_PIXELS,
        "the frame is %s, but an image may have at most %s pixels",
        this,
        Images.MAX_PIXELS);
  }

  @Override
  public String toString() {
    String standardSize = standardWidth + "x" + standardHeight + " at 500 ppi";
    return isStandard()
        ? standardSize
        : imageWidth + "x" + imageHeight + " at " + ppi + " ppi (" + standardSize + ")";
  }

  /** The number of image pixels per pixel at 500 ppi. */
  public double scale() {
    return (double) ppi / GreyImage.STANDARD_PPI;
  }

  /** Whether the resolution is 500 ppi. */
  public boolean isStandard() {
    return ppi == GreyImage.STANDARD_PPI;
  }

  /** Whether the resolution is from 475 to 525 ppi. */
  public boolean isNearStandard() {
    return Math.abs(ppi - GreyImage.STANDARD_PPI)
        <= NEAR_STANDARD_TOLERANCE * GreyImage.STANDARD_PPI;
  }

  /**
   * Whether the point ({@code x}, {@code y}) of the standard frame maps to a pixel of the image.
   */
  public boolean contains(double x, double y) {
    return isStandard() || (isOnAxis(x, imageWidth) && isOnAxis(y, imageHeight));
  }

  private boolean isOnAxis(double coordinate, int pixelCount) {
    long pixel = Math.round(mapCoordinate(coordinate));
    return pixel >= 0 && pixel < pixelCount;
  }

  /** Maps a coordinate whose origin is the centre of the first pixel, not its edge. */
  public double mapCoordinate(double coordinate) {
    return scale() * coordinate + (scale() - 1) / 2;
  }

  /** Maps those of {@code points} that the image {@linkplain #contains contains}. */
  public List<Point> mapPoints(List<Point> points) {
    if (isStandard()) {
      return points;
    }
    return points.stream()
        .filter(point -> contains(point.x(), point.y()))
        .map(point -> new Point(mapCoordinate(point.x()), mapCoordinate(point.y())))
        .toList();
  }

  /** Maps the frame of {@code template}, and the minutiae that the image contains. */
  public Template mapTemplate(Template template) {
    if (isStandard()) {
      return template;
    }
    return Template.of(
        imageWidth,
        imageHeight,
        ppi,
        template.minutiae().stream()
            .filter(m -> contains(m.x(), m.y()))
            .map(
                m ->
                    Minutia.of(mapCoordinate(m.x()), mapCoordinate(m.y()), m.direction(), m.type())
                        .withQuality(m.quality()))
            .toList());
  }

  /** Maps all fields and coordinates of {@code contact}. */
  public Contact mapContact(Contact contact) {
    if (isStandard()) {
      return contact;
    }
    return new Contact(
        mapSmoothField(contact.ridges()),
        mapSkin(contact.skin()),
        mapNearest(contact.pressure()),
        mapNearest(contact.moisture()),
        mapPoints(contact.pores()),
        contact.noise(),
        mapTemplate(contact.template()));
  }

  private SkinDetail mapSkin(SkinDetail skin) {
    return new SkinDetail(
        mapLazily(skin.relief()),
        mapLazily(skin.poreDepths()),
        mapLazily(skin.x()),
        mapLazily(skin.y()),
        skin.seed(),
        skin.transientShare());
  }

  /** Resampling filters all rows at once, and most generators read only some fields of the skin. */
  private ScalarField mapLazily(ScalarField field) {
    return LazyScalarField.deferField(imageWidth, imageHeight, () -> mapSmoothField(field));
  }

  /** Maps {@code field} by cubic interpolation, with a low-pass filter below 500 ppi. */
  public ScalarField mapSmoothField(ScalarField field) {
    return isStandard() ? field : CubicResampler.resample(field, scale(), imageWidth, imageHeight);
  }

  /** Maps {@code grid} as {@link #mapSmoothField} does. */
  public FloatGrid mapGrid(FloatGrid grid) {
    return isStandard() ? grid : FloatGrid.of(mapSmoothField(grid.toScalarField()));
  }

  /** Maps a field that must not be interpolated, such as angles, by its nearest pixels. */
  public ScalarField mapNearest(ScalarField field) {
    if (isStandard()) {
      return field;
    }
    int[] columns = findNearestPixels(imageWidth, standardWidth);
    int[] rows = findNearestPixels(imageHeight, standardHeight);
    return new LazyScalarField(
        imageWidth,
        imageHeight,
        (y, output) -> {
          float[] source = new float[standardWidth];
          field.row(rows[y], source);
          for (int x = 0; x < imageWidth; x++) {
            output[x] = source[columns[x]];
          }
        });
  }

  /** Maps {@code mask} by its nearest pixels, so that it gains no new grey level. */
  public GreyImage mapMask(GreyImage mask) {
    if (isStandard()) {
      return mask;
    }
    int[] columns = findNearestPixels(imageWidth, standardWidth);
    int[] rows = findNearestPixels(imageHeight, standardHeight);
    byte[] pixels = new byte[imageWidth * imageHeight];
    for (int y = 0; y < imageHeight; y++) {
      for (int x = 0; x < imageWidth; x++) {
        pixels[y * imageWidth + x] = (byte) mask.get(columns[x], rows[y]);
      }
    }
    return GreyImage.of(imageWidth, imageHeight, ppi, pixels);
  }

  /** Maps a 500 ppi {@code image} with a Lanczos filter, which is a low-pass below 500 ppi. */
  public GreyImage mapImage(GreyImage image) {
    if (isStandard()) {
      return image;
    }
    GreyImage resampled = Images.resample(image, ppi);
    byte[] source = resampled.pixels();
    byte[] pixels = new byte[imageWidth * imageHeight];
    for (int y = 0; y < imageHeight; y++) {
      System.arraycopy(source, y * resampled.width(), pixels, y * imageWidth, imageWidth);
    }
    return GreyImage.of(imageWidth, imageHeight, ppi, pixels);
  }

  /** Returns, for each image pixel along one axis, the standard pixel that contains its centre. */
  private int[] findNearestPixels(int imageLength, int standardLength) {
    int[] indices = new int[imageLength];
    for (int i = 0; i < imageLength; i++) {
      indices[i] = Math.min(standardLength - 1, (int) ((i + 0.5) / scale()));
    }
    return indices;
  }
}
