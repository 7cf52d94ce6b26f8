package org.synfp.core.dataset;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.AclEntry;
import java.nio.file.attribute.AclEntryFlag;
import java.nio.file.attribute.AclEntryPermission;
import java.nio.file.attribute.AclEntryType;
import java.nio.file.attribute.AclFileAttributeView;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.synfp.core.support.DirectoryLock;
import org.synfp.encoding.support.AtomicFile;
import org.synfp.encoding.support.Directories;
import org.synfp.encoding.support.Json;

/**
 * A directory for resumable work on real people's prints. Only its owner can access it, one run
 * locks it at a time, and its content belongs to one set of settings.
 */
public final class WorkDirectory implements Closeable {
  private static final String SETTINGS_FILE_NAME = "synfp-work.json";
  private static final Set<PosixFilePermission> OWNER_ONLY =
      PosixFilePermissions.fromString("rwx------");

  private final Path path;
  private final DirectoryLock lock;

  private WorkDirectory(Path path, DirectoryLock lock) {
    this.path = path;
    this.lock = lock;
  }

  /**
   * Opens and locks a directory that is new, empty, or left by a run with the same settings.
   *
   * @param settings all values that the files in the directory depend on
   * @throws IOException if {@code path} has any other content, or access cannot be restricted to
   *     its owner
   */
  public static WorkDirectory open(Path path, Map<String, ?> settings) throws IOException {
    Directories.createDirectory(path);
    if (!Files.exists(path.resolve(SETTINGS_FILE_NAME)) && hasDataFiles(path)) {
      throw new IOException(path + " contains other files; specify a new or empty directory");
    }
    WorkDirectory directory = new WorkDirectory(path, DirectoryLock.acquireExclusive(path));
    boolean isInitialized = false;
    try {
      directory.writeOrValidateSettings(settings);
      directory.restrictAccessToOwner();
      Directories.deleteTemporaryFiles(path);
      isInitialized = true;
      return directory;
    } finally {
      if (!isInitialized) {
        directory.close();
      }
    }
  }

  /**
   * Rejects two directories if they are the same or one contains the other. Symbolic links are
   * resolved, and neither directory needs to exist.
   */
  public static void checkDisjoint(Path firstPath, Path secondPath) throws IOException {
    Path first = resolveRealPath(firstPath.toAbsolutePath());
    Path second = resolveRealPath(secondPath.toAbsolutePath());
    if (first.startsWith(second) || second.startsWith(first)) {
      throw new IllegalArgumentException(
          firstPath
              + " and "
              + secondPath
              + " must be disjoint: neither directory may contain the other");
    }
  }

  private static Path resolveRealPath(Path path) throws IOException {
    Path parent = path.getParent();
    if (parent == null || Files.exists(path, LinkOption.NOFOLLOW_LINKS)) {
      return path.toRealPath();
    }
    Path normalized = resolveRealPath(parent).resolve(path.getFileName()).normalize();
    return Files.exists(normalized, LinkOption.NOFOLLOW_LINKS)
        ? normalized.toRealPath()
        : normalized;
  }

  private static boolean hasDataFiles(Path path) throws IOException {
    return !Directories.listEntries(path).stream()
        .allMatch(
            file ->
                file.endsWith(SETTINGS_FILE_NAME)
                    || file.endsWith(DirectoryLock.FILE_NAME)
                    || AtomicFile.isTemporaryFile(file));
  }

  private void writeOrValidateSettings(Map<String, ?> settings) throws IOException {
    Map<String, String> expectedSettings = new TreeMap<>();
    expectedSettings.put("format", "1");
    settings.forEach((name, value) -> expectedSettings.put(name, value.toString()));
    if (!hasDataFiles(path)) {
      AtomicFile.write(resolve(SETTINGS_FILE_NAME), Json.format(expectedSettings).getBytes(UTF_8));
      return;
    }
    Json storedSettings = Json.read(resolve(SETTINGS_FILE_NAME));
    for (Map.Entry<String, String> setting : expectedSettings.entrySet()) {
      String storedValue = storedSettings.find(setting.getKey()).map(Json::asText).orElse("none");
      if (!storedValue.equals(setting.getValue())) {
        throw new IOException(
            "%s contains work with other settings (%s: %s, not %s); use the same settings or another directory"
                .formatted(path, setting.getKey(), storedValue, setting.getValue()));
      }
    }
  }

  private void restrictAccessToOwner() throws IOException {
    PosixFileAttributeView posix = Files.getFileAttributeView(path, PosixFileAttributeView.class);
    AclFileAttributeView acl = Files.getFileAttributeView(path, AclFileAttributeView.class);
    if (posix != null) {
      posix.setPermissions(OWNER_ONLY);
      // Some file systems, such as FAT, ignore the call without an error.
      if (posix.readAttributes().permissions().equals(OWNER_ONLY)) {
        return;
      }
    } else if (acl != null) {
      acl.setAcl(
          List.of(
              AclEntry.newBuilder()
                  .setType(AclEntryType.ALLOW)
                  .setPrincipal(acl.getOwner())
                  .setPermissions(AclEntryPermission.values())
                  .setFlags(AclEntryFlag.FILE_INHERIT, AclEntryFlag.DIRECTORY_INHERIT)
                  .build()));
      return;
    }
    throw new IOException(path + " cannot be restricted to its owner; choose another file system");
  }

  /** Returns the path of the file {@code name} in this directory. */
  public Path resolve(String name) {
    return path.resolve(name);
  }

  @Override
  public void close() throws IOException {
    lock.close();
  }
}
