package org.synfp.eval.analysis;

import java.io.IOException;
import java.util.HashSet;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.synfp.encoding.support.Csv;
import org.synfp.eval.matchers.ScoreParser;

/** Parses the column {@code score} of one CSV file, and detects ambiguous separators in it. */
public final class ScoreColumn {
  public static final String NAME = "score";

  /** Matches a number whose only separator may be a decimal or a thousands separator. */
  private static final Pattern AMBIGUOUS = Pattern.compile("\\D?[1-9]\\d{0,2}([.,])\\d{3}");

  /** Matches a number whose first separator can only separate thousands, such as 1.234,5. */
  private static final Pattern GROUPED =
      Pattern.compile("-?[1-9]\\d{0,2}([.,\\h])\\d{3}(?:\\1\\d{3})*(?:(?!\\1)[.,]\\d+)?");

  private final Map<String, Csv.Row> firstAmbiguousRowBySeparator = new TreeMap<>();
  private final Set<String> thousandsSeparators = new HashSet<>();
  private boolean hasDecimalComma;

  /** Returns the score of {@code row}, or NaN if it is empty or marked as missing. */
  public double parseScore(Csv.Row row) throws IOException {
    String text = row.findText(NAME).orElse("");
    OptionalDouble nonFinite = ScoreParser.parseNonFinite(text);
    if (nonFinite.isPresent()) {
      return nonFinite.getAsDouble();
    }
    Matcher matcher = AMBIGUOUS.matcher(text);
    if (matcher.matches()) {
      firstAmbiguousRowBySeparator.putIfAbsent(matcher.group(1), row);
    } else if (matcher.usePattern(GROUPED).matches()) {
      thousandsSeparators.add(matcher.group(1));
      return Double.parseDouble(text.replace(matcher.group(1), "").replace(',', '.'));
    } else {
      hasDecimalComma |= text.contains(",");
    }
    return row.getDouble(NAME);
  }

  /** Throws if a separator that was parsed as a decimal one may separate thousands instead. */
  public void validateSeparators() throws IOException {
    for (Map.Entry<String, Csv.Row> entry : firstAmbiguousRowBySeparator.entrySet()) {
      boolean isComma = entry.getKey().equals(",");
      if (thousandsSeparators.contains(entry.getKey()) || (isComma && !hasDecimalComma)) {
        Csv.Row row = entry.getValue();
        throw row.createException(
            "the %s in '%s' may separate thousands or decimals; save the scores without %s"
                .formatted(
                    isComma ? "comma" : "point",
                    row.getText(NAME),
                    isComma ? "commas" : "thousands separators"));
      }
    }
  }
}
