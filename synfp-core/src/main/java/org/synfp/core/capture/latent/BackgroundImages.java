package org.synfp.core.capture.latent;

import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import org.synfp.api.Chance;
import org.synfp.api.GreyImage;
import org.synfp.core.math.FloatGrid;
import org.synfp.encoding.PrintReader;
import org.synfp.encoding.StoredPrint;

/**
 * The user's photos of surfaces. The constructor reads all of them, so that a corrupt file cannot
 * abort a run later.
 */
final class BackgroundImages {
  /**
   * The maximum side length in pixels (about 10 cm) of the centre crop that is kept of each photo,
   * so that many photos fit in the heap.
   */
  private static final int MAX_SIDE_LENGTH = 2000;

  /**
   * Ignores resolution tags and does not resample, since a camera's tag is unrelated to the scale
   * of the scene.
   */
  private static final PrintReader READER =
      PrintReader.standard().withPpi(GreyImage.STANDARD_PPI).withNotices(notice -> {});

  private final List<Path> files;
  private final String checksum;
  private final LoadingCache<Path, GreyImage> photoCache =
      CacheBuilder.newBuilder()
          .concurrencyLevel(1)
          .maximumWeight(Runtime.getRuntime().maxMemory() / 4)
          .weigher((Path file, GreyImage photo) -> photo.width() * photo.height())
          .build(CacheLoader.from(BackgroundImages::readUnchecked));

  BackgroundImages(Path directory) {
    Hasher hasher = Hashing.sha256().newHasher();
    try {
      files = READER.images(directory).stream().map(StoredPrint::file).distinct().toList();
      for (Path file : files) {
        GreyImage photo = readCentreCrop(file);
        hasher.putInt(photo.width()).putInt(photo.height()).putBytes(photo.pixels());
        photoCache.put(file, photo);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    checksum = hasher.hash().toString();
  }

  String getChecksum() {
    return checksum;
  }

  /**
   * Returns a random {@code width} x {@code height} crop of a random photo. A smaller photo is
   * extended by reflection.
   */
  FloatGrid sampleCrop(int width, int height, Chance random) {
    GreyImage photo = photoCache.getUnchecked(files.get(random.integer(0, files.size() - 1)));
    int left = random.integer(0, Math.max(0, photo.width() - width));
    int top = random.integer(0, Math.max(0, photo.height() - height));
    return FloatGrid.of(
        width,
        height,
        (x, y) ->
            photo.get(reflectIndex(left + x, photo.width()), reflectIndex(top + y, photo.height()))
                / 255.0);
  }

  private static int reflectIndex(int index, int length) {
    int periodicIndex = index % (2 * length);
    return Math.min(periodicIndex, 2 * length - 1 - periodicIndex);
  }

  private static GreyImage readCentreCrop(Path file) throws IOException {
    GreyImage fullImage = READER.image(file);
    int width = Math.min(MAX_SIDE_LENGTH, fullImage.width());
    int height = Math.min(MAX_SIDE_LENGTH, fullImage.height());
    byte[] fullPixels = fullImage.pixels();
    byte[] croppedPixels = new byte[width * height];
    for (int y = 0; y < height; y++) {
      int sourceOffset =
          (y + (fullImage.height() - height) / 2) * fullImage.width()
              + (fullImage.width() - width) / 2;
      System.arraycopy(fullPixels, sourceOffset, croppedPixels, y * width, width);
    }
    return GreyImage.of(width, height, croppedPixels);
  }

  private static GreyImage readUnchecked(Path file) {
    try {
      return readCentreCrop(file);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
