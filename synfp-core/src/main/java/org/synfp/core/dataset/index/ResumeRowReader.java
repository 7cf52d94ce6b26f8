package org.synfp.core.dataset.index;

import com.google.common.io.Closer;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.synfp.encoding.support.Csv;

/**
 * Reads the rows of the previous manifest and of unfinished runs, to avoid rendering existing
 * images again. The rows are only candidates, to be verified against the files: a truncated,
 * missing or out-of-order row only causes its image to be rendered again.
 */
public final class ResumeRowReader implements Closeable {
  private static final Logger LOG = LoggerFactory.getLogger(ResumeRowReader.class);

  /** The directory of a shard's manifest and journals, and the index of its first slot. */
  public record Source(Path metadataDirectory, long startIndex) {}

  private final ManifestFormat format;
  private final Queue<Source> pendingShards =
      new PriorityQueue<>(Comparator.comparingLong(Source::startIndex));
  private final List<Cursor> cursors = new ArrayList<>();

  /**
   * Creates a reader. A shard's files are open only while its slots are requested, since there may
   * be thousands of shards.
   */
  public ResumeRowReader(ManifestFormat format, List<Source> shards) {
    this.format = format;
    pendingShards.addAll(shards);
  }

  /**
   * Returns the rows that previous runs wrote for {@code slot}. Slots must be requested in
   * ascending order.
   */
  public List<ManifestRow> readRows(Slot slot) throws IOException {
    while (!pendingShards.isEmpty() && pendingShards.element().startIndex() <= slot.index()) {
      openCursors(pendingShards.remove());
    }
    List<ManifestRow> candidateRows = new ArrayList<>();
    for (Cursor cursor : List.copyOf(cursors)) {
      ManifestRow row = cursor.seekRow(slot);
      if (row != null && !candidateRows.contains(row)) {
        candidateRows.add(row);
      }
      if (cursor.exhausted) {
        cursors.remove(cursor);
        cursor.reader.close();
      }
    }
    return candidateRows;
  }

  private void openCursors(Source shard) {
    List<Path> sources =
        new ArrayList<>(List.of(shard.metadataDirectory().resolve(ManifestFormat.FILE_NAME)));
    try {
      sources.addAll(ManifestJournal.listUncommitted(shard.metadataDirectory()));
    } catch (IOException e) {
      LOG.debug("No journals to reuse in {}", shard.metadataDirectory(), e);
    }
    for (Path source : sources) {
      try {
        cursors.add(new Cursor(format.openReader(source)));
      } catch (IOException e) {
        LOG.debug("No rows to reuse in {}", source, e);
      }
    }
  }

  @Override
  public void close() throws IOException {
    try (Closer closer = Closer.create()) {
      cursors.forEach(cursor -> closer.register(cursor.reader));
    }
  }

  private final class Cursor {
    private final Csv.Reader reader;
    private @Nullable ManifestRow row;
    private boolean exhausted;

    Cursor(Csv.Reader reader) {
      this.reader = reader;
    }

    @Nullable ManifestRow seekRow(Slot slot) {
      while (!exhausted && (row == null || row.slot().index() < slot.index())) {
        try {
          exhausted = true; // Remains true if the read throws.
          Csv.Row cells = reader.readRow().orElse(null);
          exhausted = cells == null;
          // A shard skips the rows of all preceding shards, so those are not fully parsed.
          row =
              cells == null || cells.getInt("subject") < slot.subject()
                  ? null
                  : format.parseRow(cells);
        } catch (IOException e) {
          LOG.debug("A row cannot be reused", e);
        }
      }
      return row != null && row.slot().equals(slot) ? row : null;
    }
  }
}
