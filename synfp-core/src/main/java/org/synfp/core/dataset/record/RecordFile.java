package org.synfp.core.dataset.record;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.synfp.api.GreyImage;
import org.synfp.encoding.FingerRepresentation;
import org.synfp.encoding.Format;
import org.synfp.encoding.PrintReader;
import org.synfp.encoding.StoredPrint;
import org.synfp.encoding.record.Compression;
import org.synfp.encoding.support.AtomicFile;

/** A container that a dataset derives from its images, with the prints that it must contain. */
public record RecordFile(
    Path path, Format format, Compression compression, List<FingerRepresentation> prints) {

  public void write() throws IOException {
    AtomicFile.write(path, format.encode(prints, compression));
  }

  /**
   * Whether the file has the expected images. With lossy compression, only their count is compared.
   */
  public boolean hasExpectedImages() {
    List<GreyImage> storedImages = new ArrayList<>();
    try {
      for (StoredPrint print : PrintReader.standard().withoutResampling().images(path)) {
        storedImages.add(print.image());
      }
    } catch (IOException e) {
      return false;
    }
    List<GreyImage> expectedImages =
        prints.stream().flatMap(print -> print.image().stream()).toList();
    return compression.isLossy()
        ? storedImages.size() == expectedImages.size()
        : storedImages.equals(expectedImages);
  }
}
