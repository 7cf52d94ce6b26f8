package org.synfp.encoding.image;

import java.util.List;
import org.synfp.api.GreyImage;
import org.synfp.api.Minutia;
import org.synfp.api.Template;

/** Changes the resolution of an image with a Lanczos filter, and scales its minutiae to match. */
public final class LanczosResampler {
  private static final int LOBE_COUNT = 3;

  private LanczosResampler() {}

  public static GreyImage resampleImage(GreyImage image, int ppiX, int ppiY, int targetPpi) {
    if (ppiX == targetPpi && ppiY == targetPpi) {
      return image.ppi() == targetPpi
          ? image
          : GreyImage.of(image.width(), image.height(), targetPpi, image.pixels());
    }
    int width = scaleLength(image.width(), ppiX, targetPpi);
    int height = scaleLength(image.height(), ppiY, targetPpi);
    InputLimits.checkImageSize(width, height);
    byte[] transposed =
        scaleAndTranspose(image.pixels(), image.width(), width, (double) ppiX / targetPpi);
    return GreyImage.of(
        width,
        height,
        targetPpi,
        scaleAndTranspose(transposed, image.height(), height, (double) ppiY / targetPpi));
  }

  public static Template resampleTemplate(Template template, int sourcePpi, int targetPpi) {
    double scale = (double) targetPpi / sourcePpi;
    double shift = (scale - 1) / 2; // Coordinates are those of the pixels' centres.
    List<Minutia> minutiae =
        template.minutiae().stream()
            .map(
                m ->
                    Minutia.of(
                            m.x() * scale + shift, m.y() * scale + shift, m.direction(), m.type())
                        .withQuality(m.quality()))
            .toList();
    return Template.of(
        scaleLength(template.width(), sourcePpi, targetPpi),
        scaleLength(template.height(), sourcePpi, targetPpi),
        targetPpi,
        minutiae);
  }

  /** Scales a width or height. It rounds up, so that all minutiae stay inside the image. */
  public static int scaleLength(int length, int sourcePpi, int targetPpi) {
    return (int)
        Math.min(Integer.MAX_VALUE, ((long) length * targetPpi + sourcePpi - 1) / sourcePpi);
  }

  private static byte[] scaleAndTranspose(
      byte[] pixels, int sourceWidth, int targetWidth, double step) {
    int rowCount = pixels.length / sourceWidth;
    byte[] result = new byte[rowCount * targetWidth];
    double kernelScale = Math.max(1, step);
    for (int x = 0; x < targetWidth; x++) {
      double centre = Math.min(sourceWidth - 0.5, (x + 0.5) * step - 0.5);
      int first = Math.max(0, (int) Math.ceil(centre - LOBE_COUNT * kernelScale));
      int last = Math.min(sourceWidth - 1, (int) (centre + LOBE_COUNT * kernelScale));
      double[] weights = new double[last - first + 1];
      double weightSum = 0;
      for (int i = 0; i < weights.length; i++) {
        double distance = (first + i - centre) / kernelScale;
        weights[i] = sinc(distance) * sinc(distance / LOBE_COUNT);
        weightSum += weights[i];
      }
      for (int y = 0; y < rowCount; y++) {
        double sum = 0;
        for (int i = 0; i < weights.length; i++) {
          sum += weights[i] * (pixels[y * sourceWidth + first + i] & 0xff);
        }
        result[x * rowCount + y] = (byte) Math.max(0, Math.min(255, Math.round(sum / weightSum)));
      }
    }
    return result;
  }

  private static double sinc(double x) {
    return x == 0 ? 1 : StrictMath.sin(Math.PI * x) / (Math.PI * x);
  }
}
