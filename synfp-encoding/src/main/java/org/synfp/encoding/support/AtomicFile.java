package org.synfp.encoding.support;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;

import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Writes a file atomically: a killed process or a full disk leaves no partial file under the final
 * name. The content is written to a hidden temporary file, which is then renamed. It is not
 * synchronised to disk, so a power failure can still corrupt it.
 */
public final class AtomicFile {
  private static final String TEMPORARY_PREFIX = ".synfp-";
  private static final String TEMPORARY_SUFFIX = ".part";

  /** Writes the content of a file. */
  public interface Content {
    /**
     * Writes the complete content to {@code out}, and flushes any buffer that it wraps around that
     * stream.
     */
    void writeTo(OutputStream out) throws IOException;
  }

  private AtomicFile() {}

  /** Creates or replaces {@code file}, whose directory must exist. */
  public static void write(Path file, byte[] bytes) throws IOException {
    replaceFile(file, out -> out.write(bytes));
  }

  /**
   * Creates or replaces {@code file} with streamed content. Its directory must exist.
   *
   * @throws InterruptedIOException if the thread is interrupted; {@code file} is then unchanged
   */
  public static void write(Path file, Content content) throws IOException {
    replaceFile(file, out -> content.writeTo(makeInterruptible(out)));
  }

  private static OutputStream makeInterruptible(OutputStream stream) {
    return new FilterOutputStream(stream) {
      @Override
      public void write(byte[] bytes, int offset, int length) throws IOException {
        OrderedExecutor.throwIfInterrupted();
        out.write(bytes, offset, length);
      }
    };
  }

  private static void replaceFile(Path file, Content content) throws IOException {
    String randomId = Long.toHexString(ThreadLocalRandom.current().nextLong());
    Path temporaryFile = file.resolveSibling(TEMPORARY_PREFIX + randomId + TEMPORARY_SUFFIX);
    boolean moved = false;
    try {
      try (OutputStream out = Files.newOutputStream(temporaryFile, CREATE_NEW)) {
        content.writeTo(out);
      }
      Files.move(temporaryFile, file, ATOMIC_MOVE);
      moved = true;
    } catch (InterruptedIOException e) {
      throw e;
    } catch (IOException e) {
      throw new IOException("cannot write " + file + ": " + describeFailure(e), e);
    } finally {
      if (!moved) {
        Files.deleteIfExists(temporaryFile);
      }
    }
  }

  /**
   * Returns whether {@code file} has the name of a temporary file. One left by a killed process can
   * be deleted.
   */
  public static boolean isTemporaryFile(Path file) {
    String name = String.valueOf(file.getFileName());
    return name.startsWith(TEMPORARY_PREFIX) && name.endsWith(TEMPORARY_SUFFIX);
  }

  private static String describeFailure(IOException e) {
    if (e instanceof NoSuchFileException) {
      return "its directory does not exist";
    }
    if (e instanceof AccessDeniedException) {
      return "permission denied";
    }
    String reason =
        e instanceof FileSystemException fileSystemException
            ? fileSystemException.getReason()
            : e.getMessage();
    return reason == null ? e.getClass().getSimpleName() : reason;
  }
}
