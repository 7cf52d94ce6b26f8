package org.synfp.core.dataset.index;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.LinkedHashMultiset;
import com.google.common.collect.LinkedListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Multiset;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.synfp.encoding.support.AtomicFile;
import org.synfp.encoding.support.Csv;
import org.synfp.encoding.support.OrderedExecutor;

/**
 * A CSV file of a dataset whose rows are a function of the subject, and so can be written by shard,
 * concatenated, and verified by deriving them again.
 *
 * @param textColumns the columns that are not numeric
 */
public record DerivedTable(
    String fileName, List<String> columns, ImmutableSet<String> textColumns, RowSource rowSource) {
  /** Derives the rows of a table. */
  public interface RowSource {
    /** Returns the rows of {@code subject}, with integers and lower-case strings as cells. */
    List<List<Object>> getRows(int subject) throws IOException;
  }

  /** Writes the rows of {@code subjects} atomically to this table's file in {@code directory}. */
  public void write(Path directory, IntStream subjects) throws IOException {
    AtomicFile.write(
        directory.resolve(fileName),
        out -> {
          Csv.Writer writer = Csv.createWriter(out, columns);
          for (int subject : (Iterable<Integer>) subjects::iterator) {
            for (List<Object> row : rowSource.getRows(subject)) {
              writer.writeRow(row.toArray());
            }
          }
          writer.flush();
        });
  }

  /**
   * Reports each row that the file in {@code directory} lacks, and each that it should not have.
   * The rows may be in any order; memory use is constant if they are in the written order.
   */
  public void verify(Path directory, int subjectCount, Consumer<String> errorHandler)
      throws IOException {
    Path file = directory.resolve(fileName);
    if (!Files.exists(file)) {
      errorHandler.accept(file + " is missing");
      return;
    }
    Csv.Reader reader;
    try {
      reader = Csv.openReader(file, columns);
    } catch (IOException e) {
      OrderedExecutor.throwIfInterrupted();
      errorHandler.accept(String.valueOf(e.getMessage()));
      return;
    }
    try (reader) {
      RowMatcher matcher = new RowMatcher(errorHandler);
      for (int subject = 1; subject <= subjectCount; subject++) {
        OrderedExecutor.throwIfInterrupted();
        for (List<Object> row : rowSource.getRows(subject)) {
          matcher.addExpectedRow(
              row.stream().map(String::valueOf).collect(Collectors.joining(",")));
          readRow(reader, matcher);
        }
      }
      boolean hasMoreRows = true;
      while (hasMoreRows) {
        hasMoreRows = readRow(reader, matcher);
      }
      matcher.reportUnmatchedRows(file);
    }
  }

  /** Passes the next row to {@code matcher}. Returns false at the end of the file. */
  private boolean readRow(Csv.Reader reader, RowMatcher matcher) throws IOException {
    Optional<Csv.Row> row = reader.readRow();
    if (row.isPresent()) {
      try {
        matcher.addActualRow(normalizeRow(row.get()), row.get());
      } catch (IOException e) {
        matcher.errorHandler.accept(String.valueOf(e.getMessage()));
      }
    }
    return row.isPresent();
  }

  /** Returns the text of {@code row} as it was written, whatever a spreadsheet's formats. */
  private String normalizeRow(Csv.Row row) throws IOException {
    List<String> cells = new ArrayList<>();
    for (String column : columns) {
      cells.add(
          textColumns.contains(column)
              ? row.getText(column).toLowerCase(Locale.ROOT).replace('\\', '/')
              : Integer.toString(row.getInt(column)));
    }
    return String.join(",", cells);
  }

  /** Cancels equal expected and actual rows as they arrive, and retains only the others. */
  private static final class RowMatcher {
    private final Multiset<String> expectedRows = LinkedHashMultiset.create();
    private final ListMultimap<String, Csv.Row> actualRows = LinkedListMultimap.create();
    private final Consumer<String> errorHandler;

    RowMatcher(Consumer<String> errorHandler) {
      this.errorHandler = errorHandler;
    }

    void addExpectedRow(String text) {
      if (actualRows.containsKey(text)) {
        actualRows.get(text).remove(0);
      } else {
        expectedRows.add(text);
      }
    }

    void addActualRow(String text, Csv.Row row) {
      if (!expectedRows.remove(text)) {
        actualRows.put(text, row);
      }
    }

    void reportUnmatchedRows(Path file) {
      actualRows.forEach(
          (text, row) ->
              errorHandler.accept(
                  row.createException("the row " + text + " was edited, added or repeated")
                      .getMessage()));
      expectedRows.forEach(text -> errorHandler.accept(file + " lacks the row " + text));
    }
  }
}
