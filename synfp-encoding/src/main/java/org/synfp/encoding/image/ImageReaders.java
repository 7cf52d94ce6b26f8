package org.synfp.encoding.image;

import java.io.ByteArrayInputStream;
import java.util.Iterator;
import java.util.Optional;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import javax.imageio.stream.ImageInputStream;
import javax.imageio.stream.MemoryCacheImageInputStream;

/** Selects ImageIO readers, without changing the registry that the application shares. */
final class ImageReaders {
  /** The JPEG 2000 library's dependency registers its own TIFF, BMP and PNM readers. */
  private static final String EXCLUDED_PACKAGE = "com.github.jaiimageio.";

  private ImageReaders() {}

  /** Returns a reader that recognises {@code in} and has it as its input. */
  static Optional<ImageReader> find(ImageInputStream in) {
    for (Iterator<ImageReader> readers = ImageIO.getImageReaders(in); readers.hasNext(); ) {
      ImageReader reader = readers.next();
      if (!reader.getClass().getName().startsWith(EXCLUDED_PACKAGE)) {
        reader.setInput(in);
        return Optional.of(reader);
      }
      reader.dispose();
    }
    return Optional.empty();
  }

  /** Readers check a header's offsets and counts only if the stream reports its length. */
  static ImageInputStream openStream(byte[] bytes) {
    return new MemoryCacheImageInputStream(new ByteArrayInputStream(bytes)) {
      @Override
      public long length() {
        return bytes.length;
      }
    };
  }
}
