package org.synfp.encoding.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Reads a file into memory, up to a size limit, so that an oversized file cannot exhaust the heap.
 */
public final class BoundedFileReader {
  /** The size limit of a text file, in megabytes. */
  public static final int MAX_TEXT_MB = 4;

  private BoundedFileReader() {}

  /**
   * Returns the content of {@code file}.
   *
   * @throws IOException if it is larger than {@code maxMegabytes}
   */
  public static byte[] readBytes(Path file, int maxMegabytes) throws IOException {
    if (Files.isDirectory(file)) {
      throw new IOException(file + ": is a directory, not a file");
    }
    int maxByteCount = maxMegabytes << 20;
    if (Files.size(file) <= maxByteCount) {
      if (Files.isRegularFile(file)) {
        return Files.readAllBytes(file);
      }
      try (InputStream pipe = Files.newInputStream(file)) {
        byte[] bytes = pipe.readNBytes(maxByteCount);
        if (pipe.read() < 0) {
          return bytes;
        }
      }
    }
    throw new IOException(
        file + ": larger than the limit of " + maxMegabytes + " MB for such a file");
  }

  /** Returns the content of {@code file} decoded as UTF-8, without a byte order mark. */
  public static String readText(Path file) throws IOException {
    String text = new String(readBytes(file, MAX_TEXT_MB), UTF_8);
    return text.startsWith("\uFEFF") ? text.substring(1) : text;
  }
}
