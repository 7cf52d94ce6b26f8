package org.synfp.core.support;

import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * An exclusive or shared lock on a directory. The operating system releases the lock of a killed
 * process. Close it once for each acquisition.
 */
public final class DirectoryLock implements Closeable {
  /**
   * The name of the hidden lock file. It exists until an exclusive lock on the directory is
   * released.
   */
  public static final String FILE_NAME = ".synfp-lock";

  /**
   * The locks of this process, shared by its threads: closing any channel of a file releases the
   * whole process's lock on it.
   */
  private static final Map<Path, DirectoryLock> HELD_LOCKS = new HashMap<>();

  private final Path file;
  private final FileChannel channel;
  private final boolean shared;
  private int holderCount = 1;

  private DirectoryLock(Path file, FileChannel channel, boolean shared) {
    this.file = file;
    this.channel = channel;
    this.shared = shared;
  }

  /**
   * Acquires an exclusive lock on an existing directory.
   *
   * @throws IOException immediately, if another process or thread holds a lock on {@code directory}
   */
  public static DirectoryLock acquireExclusive(Path directory) throws IOException {
    return tryAcquireExclusive(directory).orElseThrow(() -> createBusyException(directory));
  }

  /** As {@link #acquireExclusive}, but returns empty if {@code directory} is already locked. */
  public static Optional<DirectoryLock> tryAcquireExclusive(Path directory) throws IOException {
    return tryAcquire(directory, false);
  }

  /** Acquires a shared lock, or returns empty if {@code directory} is locked exclusively. */
  public static Optional<DirectoryLock> tryAcquireShared(Path directory) throws IOException {
    return tryAcquire(directory, true);
  }

  /** Returns the exception to throw when {@code directory} is locked by another run. */
  public static IOException createBusyException(Path directory) {
    return new IOException("another run is writing " + directory);
  }

  @Override
  public void close() throws IOException {
    synchronized (HELD_LOCKS) {
      if (--holderCount == 0) {
        HELD_LOCKS.remove(file);
        try (channel) {
          if (!shared) {
            Files.deleteIfExists(file);
          }
        }
      }
    }
  }

  private static Optional<DirectoryLock> tryAcquire(Path directory, boolean shared)
      throws IOException {
    Path file = directory.toRealPath().resolve(FILE_NAME);
    synchronized (HELD_LOCKS) {
      DirectoryLock heldLock = HELD_LOCKS.get(file);
      if (heldLock != null) {
        if (!shared || !heldLock.shared) {
          return Optional.empty();
        }
        heldLock.holderCount++;
        return Optional.of(heldLock);
      }
      Optional<DirectoryLock> lock =
          Optional.ofNullable(tryLockFile(file, shared))
              .map(lockedChannel -> new DirectoryLock(file, lockedChannel, shared));
      lock.ifPresent(acquiredLock -> HELD_LOCKS.put(file, acquiredLock));
      return lock;
    }
  }

  /**
   * Locks {@code file}, or returns null. A finishing run deletes the file, so this verifies that
   * the path still refers to the locked file.
   */
  private static @Nullable FileChannel tryLockFile(Path file, boolean shared) throws IOException {
    FileChannel channel = null;
    boolean locked = false;
    try {
      Object fileKey = createAndReadFileKey(file);
      channel = FileChannel.open(file, shared ? READ : WRITE);
      locked =
          channel.tryLock(0, Long.MAX_VALUE, shared) != null
              && Objects.equals(fileKey, readFileKey(file));
      return locked ? channel : null;
    } catch (NoSuchFileException e) {
      return null;
    } finally {
      if (channel != null && !locked) {
        channel.close();
      }
    }
  }

  private static @Nullable Object createAndReadFileKey(Path file) throws IOException {
    try {
      return readFileKey(Files.createFile(file));
    } catch (FileAlreadyExistsException e) {
      return readFileKey(file);
    }
  }

  private static @Nullable Object readFileKey(Path file) throws IOException {
    return Files.readAttributes(file, BasicFileAttributes.class).fileKey();
  }
}
