package org.synfp.torch.gan;

import static com.google.common.base.Preconditions.checkArgument;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.synfp.api.GreyImage;
import org.synfp.api.Point;
import org.synfp.api.ScalarField;
import org.synfp.core.analysis.RidgeAnalysis;
import org.synfp.core.analysis.RidgeCoverage;
import org.synfp.encoding.Images;
import org.synfp.encoding.ProgressListener;
import org.synfp.encoding.StoredPrint;

/**
 * Extracts square patches from prints, one around each core.
 *
 * @param size the side length of a patch in pixels
 * @param ppi the resolution of a patch
 */
public record Patches(int size, int ppi) {
  /** The resolution of the paper's patches. */
  public static final int PAPER_PPI = 1000;

  /** The paper's patches: 512x512 pixels at 1000 ppi. */
  public static final Patches PAPER = new Patches(GanShape.PAPER_SIZE, PAPER_PPI);

  /** The patches of {@link GanShape#cpu}: the same area at 500 ppi. */
  public static final Patches CPU = new Patches(256, GreyImage.STANDARD_PPI);

  /** Cores within this many pixels at 500 ppi, like those of a tight whorl, share a patch. */
  private static final double CORE_MERGE_DISTANCE = 24;

  /** Throws {@link IllegalArgumentException} if {@code size} or {@code ppi} is out of range. */
  public Patches {
    checkArgument(size >= 16 && size <= 1024, "patch size must be from 16 to 1024, not %s", size);
    checkArgument(ppi >= 200 && ppi <= 2000, "patch ppi must be from 200 to 2000, not %s", ppi);
  }

  /**
   * Extracts the patches of a print of any resolution. A print without a core, such as an arch,
   * yields one patch at its centroid, and a print without ridges yields none. The loops of letters
   * on a background are not cores. A patch is shifted to lie within the image, and is padded with
   * white only if the image is smaller.
   */
  public List<GreyImage> cut(GreyImage print) {
    List<Point> centres = findPatchCentres(Images.resample(print, GreyImage.STANDARD_PPI));
    return centres.stream().map(centre -> extractPatch(print, centre)).toList();
  }

  /**
   * Extracts the patches of {@code prints} into a directory that only its owner can read, or reuses
   * those already there. Read the prints {@linkplain
   * org.synfp.encoding.PrintReader#withoutResampling at their own resolution}, or detail beyond 500
   * ppi is lost.
   *
   * @return the patches, each read lazily from {@code directory}
   * @throws IOException if a print cannot be read, or {@code directory} contains patches of other
   *     prints
   */
  public List<GreyImage> cutAll(List<StoredPrint> prints, Path directory, ProgressListener progress)
      throws IOException {
    return PatchCache.loadOrExtract(this, prints, directory, progress);
  }

  private static List<Point> findPatchCentres(GreyImage print) {
    RidgeAnalysis analysis = RidgeAnalysis.of(print);
    RidgeCoverage coverage = new RidgeCoverage(print);
    List<Point> centres = new ArrayList<>();
    for (Point core : analysis.detectCores()) {
      if (coverage.isInPrint(core)
          && centres.stream().allMatch(other -> other.distance(core) > CORE_MERGE_DISTANCE)) {
        centres.add(core);
      }
    }
    return centres.isEmpty()
        ? computeCentroid(analysis.computeMask())
            .filter(coverage::isInPrint)
            .or(coverage::findDensestPoint)
            .stream()
            .toList()
        : centres;
  }

  private static Optional<Point> computeCentroid(ScalarField mask) {
    double area = 0;
    double sumX = 0;
    double sumY = 0;
    float[] row = new float[mask.width()];
    for (int y = 0; y < mask.height(); y++) {
      mask.row(y, row);
      for (int x = 0; x < row.length; x++) {
        area += row[x];
        sumX += row[x] * x;
        sumY += row[x] * y;
      }
    }
    return area == 0 ? Optional.empty() : Optional.of(new Point(sumX / area, sumY / area));
  }

  /**
   * Crops with a margin before resampling, so that an entire card need not be resampled to the
   * patch's resolution.
   */
  private GreyImage extractPatch(GreyImage print, Point centre) {
    double scale = (double) print.ppi() / GreyImage.STANDARD_PPI;
    int sideLength = (int) Math.ceil((double) size * print.ppi() / ppi) + 2;
    GreyImage resampledCrop =
        Images.resample(cropSquare(print, scale * centre.x(), scale * centre.y(), sideLength), ppi);
    return cropSquare(
        resampledCrop, resampledCrop.width() / 2.0, resampledCrop.height() / 2.0, size);
  }

  private static GreyImage cropSquare(
      GreyImage image, double centreX, double centreY, int sideLength) {
    int left = computeCropOffset(centreX, sideLength, image.width());
    int top = computeCropOffset(centreY, sideLength, image.height());
    byte[] pixels = new byte[sideLength * sideLength];
    Arrays.fill(pixels, (byte) 255);
    for (int y = Math.max(0, top); y < Math.min(image.height(), top + sideLength); y++) {
      for (int x = Math.max(0, left); x < Math.min(image.width(), left + sideLength); x++) {
        pixels[(y - top) * sideLength + x - left] = (byte) image.get(x, y);
      }
    }
    return GreyImage.of(sideLength, sideLength, image.ppi(), pixels);
  }

  private static int computeCropOffset(double centre, int sideLength, int imageLength) {
    return sideLength > imageLength
        ? (imageLength - sideLength) / 2
        : (int)
            Math.max(0, Math.min(imageLength - sideLength, Math.round(centre - sideLength / 2.0)));
  }
}
