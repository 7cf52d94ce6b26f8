package org.synfp.core.dataset.index;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;

import com.google.common.collect.ImmutableList;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import org.synfp.encoding.support.Csv;
import org.synfp.encoding.support.OrderedExecutor;

/**
 * The manifest while it is being written, in a hidden file until the dataset or shard is complete.
 */
public final class ManifestJournal implements Closeable {
  private static final String FILE_PREFIX = ".synfp-journal-";

  private final ManifestFormat format;
  private final Path directory;
  private final Path file;
  private final OutputStream out;
  private final Csv.Writer csvWriter;

  public ManifestJournal(ManifestFormat format, Path directory) throws IOException {
    this.format = format;
    this.directory = directory;
    file = directory.resolve(FILE_PREFIX + UUID.randomUUID());
    out = Files.newOutputStream(file, CREATE_NEW);
    csvWriter = format.createWriter(out);
  }

  public static boolean isJournal(Path file) {
    return String.valueOf(file.getFileName()).startsWith(FILE_PREFIX);
  }

  /** Returns the journals in {@code directory} of runs that have not finished. */
  public static List<Path> listUncommitted(Path directory) throws IOException {
    try (DirectoryStream<Path> journals =
        Files.newDirectoryStream(directory, ManifestJournal::isJournal)) {
      return ImmutableList.copyOf(journals);
    }
  }

  public void appendRows(List<ManifestRow> completedRows) throws IOException {
    try {
      for (ManifestRow row : completedRows) {
        format.writeRow(row, csvWriter);
      }
      csvWriter.flush();
    } catch (IOException e) {
      OrderedExecutor.throwIfInterrupted();
      throw new IOException("cannot write " + getManifestPath() + ": " + e.getMessage(), e);
    }
  }

  /** Renames this journal to the manifest, which marks its dataset or shard as finished. */
  public void commit() throws IOException {
    close();
    Files.move(file, getManifestPath(), ATOMIC_MOVE);
    deleteUncommitted(directory);
  }

  public static void deleteUncommitted(Path directory) throws IOException {
    for (Path journal : listUncommitted(directory)) {
      Files.delete(journal);
    }
  }

  @Override
  public void close() throws IOException {
    out.close();
  }

  private Path getManifestPath() {
    return directory.resolve(ManifestFormat.FILE_NAME);
  }
}
