package org.synfp.eval.format;

import com.google.common.base.CharMatcher;
import com.google.common.base.Strings;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Rows of text, for a terminal or a {@link HtmlPage}. A table without rows is omitted from both.
 */
public final class TextTable {
  private final String title;
  private final List<String> columnHeaders;
  private final List<List<String>> rows = new ArrayList<>();
  private String note = "";

  /** Creates a table. Both {@code title} and {@code columnHeaders} may be empty. */
  public TextTable(String title, String... columnHeaders) {
    this.title = title;
    this.columnHeaders = List.of(columnHeaders);
  }

  /** Adds a row. */
  public TextTable addRow(String... cells) {
    rows.add(List.of(cells));
    return this;
  }

  /** Sets a note that follows the rows. */
  public TextTable setNote(String text) {
    note = text;
    return this;
  }

  /** Whether it has no rows. */
  public boolean isEmpty() {
    return rows.isEmpty();
  }

  /** Formats the table as plain text with aligned columns. */
  public String formatText() {
    List<List<String>> lines = new ArrayList<>(rows);
    if (!columnHeaders.isEmpty()) {
      lines.add(0, columnHeaders);
    }
    int[] columnWidths = new int[lines.stream().mapToInt(List::size).max().orElse(0)];
    for (List<String> line : lines) {
      for (int i = 0; i < line.size(); i++) {
        columnWidths[i] = Math.max(columnWidths[i], line.get(i).length());
      }
    }
    StringBuilder text =
        new StringBuilder(title.isEmpty() ? "" : replaceControlCharacters(title) + "\n");
    for (List<String> line : lines) {
      StringBuilder padded = new StringBuilder();
      for (int i = 0; i < line.size(); i++) {
        padded
            .append("  ")
            .append(Strings.padEnd(replaceControlCharacters(line.get(i)), columnWidths[i], ' '));
      }
      text.append(padded.toString().stripTrailing()).append('\n');
    }
    return text + (note.isEmpty() ? "" : "  " + note + "\n");
  }

  /** Replaces control characters, which a terminal would interpret, with question marks. */
  public static String replaceControlCharacters(String text) {
    return CharMatcher.javaIsoControl().replaceFrom(text, '?');
  }

  Map<String, Object> toTemplateModel() {
    return Map.of(
        "title", title,
        "columns", columnHeaders,
        "rows", rows.stream().map(cells -> Map.of("cells", cells)).toList(),
        "note", note);
  }
}
