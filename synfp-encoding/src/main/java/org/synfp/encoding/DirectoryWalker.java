package org.synfp.encoding;

import java.io.IOException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.synfp.encoding.support.OrderedExecutor;

/** Traverses a directory recursively, following symbolic links and skipping hidden entries. */
final class DirectoryWalker extends SimpleFileVisitor<Path> {
  private final Path root;
  private final Map<Path, Format> formatsByFile = new TreeMap<>();

  private DirectoryWalker(Path root) {
    this.root = root;
  }

  static Map<Path, Format> findPrintFiles(Path root) throws IOException {
    DirectoryWalker walker = new DirectoryWalker(root);
    Files.walkFileTree(root, Set.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, walker);
    return walker.formatsByFile;
  }

  @Override
  public FileVisitResult preVisitDirectory(Path directory, BasicFileAttributes attributes) {
    return isHidden(directory) ? FileVisitResult.SKIP_SUBTREE : FileVisitResult.CONTINUE;
  }

  @Override
  public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) throws IOException {
    OrderedExecutor.throwIfInterrupted();
    if (!isHidden(file)) {
      FormatDetector.detect(file).ifPresent(format -> formatsByFile.put(file, format));
    }
    return FileVisitResult.CONTINUE;
  }

  /** Ignores symbolic link cycles, whose files have already been visited. */
  @Override
  public FileVisitResult visitFileFailed(Path path, IOException e) throws IOException {
    if (isHidden(path) || e instanceof FileSystemLoopException) {
      return FileVisitResult.CONTINUE;
    }
    throw e;
  }

  private boolean isHidden(Path path) {
    return !path.equals(root) && String.valueOf(path.getFileName()).startsWith(".");
  }
}
