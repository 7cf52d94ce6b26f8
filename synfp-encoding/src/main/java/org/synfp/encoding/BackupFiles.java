package org.synfp.encoding;

import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.synfp.encoding.naming.FileNames;

/** Recognises a backup, such as {@code 1_1.png.bak} or {@code 1_1.old}, by its name. */
final class BackupFiles {
  private static final Set<String> BACKUP_EXTENSIONS = Set.of("bak", "old", "orig");

  private BackupFiles() {}

  /** Returns the key of {@code files} that {@code file} is named as a backup of. */
  static Optional<Path> findOriginal(Path file, Map<Path, Format> files) {
    if (FormatDetector.hasPrintExtension(file)) {
      return Optional.empty();
    }
    boolean isImage = Objects.requireNonNull(files.get(file)).holdsImages();
    String stem = String.valueOf(file.getFileName()).replaceFirst("~$|\\.[^.~]*$", "");
    boolean isImageBackup = isImage && BACKUP_EXTENSIONS.contains(FileNames.getExtension(file));
    Stream<String> imageNames =
        Stream.of(Format.values())
            .filter(format -> isImageBackup && !format.holdsSeveral())
            .map(format -> stem + "." + format.extension());
    return Stream.concat(Stream.of(stem), imageNames)
        .map(file::resolveSibling)
        .filter(other -> !other.equals(file) && files.containsKey(other))
        .filter(other -> Objects.requireNonNull(files.get(other)).holdsImages() == isImage)
        .findFirst();
  }
}
