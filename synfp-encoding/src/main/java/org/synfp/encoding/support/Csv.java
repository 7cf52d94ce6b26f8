package org.synfp.encoding.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import de.siegmar.fastcsv.reader.CloseableIterator;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import java.io.Closeable;
import java.io.Flushable;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Writes CSV that is safe from formula injection, and reads the CSV dialects that spreadsheets
 * save.
 */
public final class Csv {
  /** Three decimal places, or a multiple of a thousand. */
  private static final Pattern AMBIGUOUS_INTEGER = Pattern.compile("-?[1-9][0-9]{0,2}[.,]000");

  private static final int MAX_ROWS_ABOVE_HEADER = 20;

  private Csv() {}

  /**
   * Creates a UTF-8 writer and writes {@code header}. The caller must flush it; {@code out} stays
   * open.
   */
  public static Writer createWriter(OutputStream out, List<String> header) throws IOException {
    Writer writer = new Writer(out);
    writer.writeRow(header.toArray());
    return writer;
  }

  /**
   * Opens a table whose header contains the lower-case {@code columns}, in any order and among any
   * others. Cells may be separated by commas, semicolons or tabs, and title rows may precede the
   * header.
   *
   * @throws IOException if there is no such header
   */
  public static Reader openReader(Path file, List<String> columns) throws IOException {
    for (char separator : new char[] {',', ';', '\t'}) {
      Reader reader = new Reader(file, separator);
      boolean found = false;
      try {
        found = reader.findHeader(columns);
        if (found) {
          return reader;
        }
      } finally {
        if (!found) {
          reader.close();
        }
      }
    }
    throw new IOException(
        file + ": no header row contains the columns " + String.join(", ", columns));
  }

  /** Writes rows. Not thread-safe. */
  public static final class Writer implements Flushable {
    private final CsvWriter csv;

    private Writer(OutputStream out) {
      csv = CsvWriter.builder().lineDelimiter(LineDelimiter.LF).build(out);
    }

    /**
     * Writes a row; null is an empty cell. Text that a spreadsheet would evaluate as a formula is
     * prefixed with an apostrophe, so pass a negative number as a {@link Number}.
     */
    public void writeRow(@Nullable Object... cells) throws IOException {
      String[] texts = new String[cells.length];
      for (int i = 0; i < cells.length; i++) {
        texts[i] = formatCell(cells[i]);
      }
      try {
        csv.writeRecord(texts);
      } catch (UncheckedIOException e) {
        throw e.getCause();
      }
    }

    @Override
    public void flush() throws IOException {
      csv.flush();
    }

    private static String formatCell(@Nullable Object cell) {
      if (cell instanceof Number) {
        return cell instanceof BigDecimal decimal ? decimal.toPlainString() : cell.toString();
      }
      String text = cell == null ? "" : cell.toString();
      return !text.isEmpty() && "=+-@\t\r".indexOf(text.charAt(0)) >= 0 ? "'" + text : text;
    }
  }

  /** Reads rows one at a time, in constant memory. Not thread-safe. */
  public static final class Reader implements Closeable {
    private final Path file;
    private final CloseableIterator<CsvRecord> records;
    private List<String> header = List.of();

    private Reader(Path file, char separator) throws IOException {
      this.file = file;
      records =
          CsvReader.builder()
              .fieldSeparator(separator)
              .detectBomHeader(true)
              .allowExtraFields(true)
              .allowMissingFields(true)
              .allowExtraCharsAfterClosingQuote(true)
              .maxBufferSize(1 << 20)
              .ofCsvRecord(file, UTF_8)
              .iterator();
    }

    /** Whether the header has this lower-case column. */
    public boolean hasColumn(String column) {
      return header.contains(column);
    }

    /** Returns the next non-blank row, or empty at the end of the file. */
    public Optional<Row> readRow() throws IOException {
      try {
        while (records.hasNext()) {
          CsvRecord record = records.next();
          List<String> cells = record.getFields().stream().map(Reader::trimCell).toList();
          if (!cells.stream().allMatch(String::isEmpty)) {
            return Optional.of(new Row(file, record.getStartingLineNumber(), header, cells));
          }
        }
        return Optional.empty();
      } catch (CsvParseException | UncheckedIOException e) {
        throw new IOException(file + ": cannot be read as CSV: " + e.getMessage(), e);
      }
    }

    @Override
    public void close() throws IOException {
      records.close();
    }

    private boolean findHeader(List<String> columns) throws IOException {
      for (int i = 0; i <= MAX_ROWS_ABOVE_HEADER && !header.containsAll(columns); i++) {
        List<String> cells = readRow().map(row -> row.cells).orElse(List.of());
        header = cells.stream().map(name -> name.toLowerCase(Locale.ROOT)).toList();
      }
      return header.containsAll(columns);
    }

    private static String trimCell(String cell) {
      return cell.replace('\u00a0', ' ').strip();
    }
  }

  /**
   * One row, whose cells are accessed by column name. Each exception names the file and the line.
   */
  public static final class Row {
    private final Path file;
    private final long lineNumber;
    private final List<String> header;
    private final List<String> cells;

    private Row(Path file, long lineNumber, List<String> header, List<String> cells) {
      this.file = file;
      this.lineNumber = lineNumber;
      this.header = header;
      this.cells = cells;
    }

    /**
     * Returns the trimmed cell in {@code column}.
     *
     * @throws IOException if it is missing or empty
     */
    public String getText(String column) throws IOException {
      return findText(column).orElseThrow(() -> createException("no value for " + column));
    }

    /** Returns the trimmed cell in {@code column}, unless it is missing or empty. */
    public Optional<String> findText(String column) {
      int index = header.indexOf(column);
      return index < 0 || index >= cells.size()
          ? Optional.empty()
          : Optional.of(cells.get(index)).filter(text -> !text.isEmpty());
    }

    /** Throws if a cell lies beyond the header, as an unquoted decimal comma would cause. */
    public void validateCellCount() throws IOException {
      if (cells.stream().skip(header.size()).anyMatch(cell -> !cell.isEmpty())) {
        throw createException(
            "has %s cells, but the header has %s; quote any cell that contains the separator"
                .formatted(cells.size(), header.size()));
      }
    }

    /** Parses the cell in {@code column} as a number with a decimal point or a decimal comma. */
    public double getDouble(String column) throws IOException {
      String text = getText(column);
      try {
        return new BigDecimal(text.replace(',', '.').replace('\u2212', '-')).doubleValue();
      } catch (NumberFormatException e) {
        throw createException(column + " must be a number, not '" + text + "'");
      }
    }

    /** Parses the cell in {@code column} as an integer. */
    public int getInt(String column) throws IOException {
      if (AMBIGUOUS_INTEGER.matcher(getText(column)).matches()) {
        throw createException(
            column
                + " must be an integer without a thousands separator, not '"
                + getText(column)
                + "'");
      }
      double number = getDouble(column);
      if (number != (int) number) {
        throw createException(column + " must be an integer, not '" + getText(column) + "'");
      }
      return (int) number;
    }

    /** Returns an exception that prefixes {@code message} with this row's file and line number. */
    public IOException createException(String message) {
      return new IOException(file + ", line " + lineNumber + ": " + message);
    }
  }
}
