package org.synfp.core.support;

import java.nio.ByteBuffer;
import java.util.Locale;
import java.util.zip.CRC32C;
import org.synfp.api.GreyImage;

/** A checksum of a sequence of images, which prevents resuming a run with different images. */
public final class ImageChecksum {
  private final CRC32C crc = new CRC32C();
  private int imageCount;

  /** Creates the checksum of an empty sequence. */
  public ImageChecksum() {}

  /** Updates the checksum with {@code image}. */
  public ImageChecksum add(GreyImage image) {
    crc.update(ByteBuffer.allocate(8).putInt(image.width()).putInt(image.ppi()).array());
    crc.update(image.pixels());
    imageCount++;
    return this;
  }

  @Override
  public String toString() {
    return String.format(Locale.ROOT, "%d with checksum %08x", imageCount, crc.getValue());
  }
}
