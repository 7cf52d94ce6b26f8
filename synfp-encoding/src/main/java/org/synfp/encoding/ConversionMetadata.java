package org.synfp.encoding;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.synfp.encoding.naming.FileNames;
import org.synfp.encoding.record.ImpressionType;
import org.synfp.encoding.standard.FingerView;
import org.synfp.encoding.standard.PositionCodes;

/**
 * Completes the metadata of converted prints from their file names and their dataset's recipe.
 *
 * @param input the file or directory that is converted
 * @param datasetTypes the impression type of each file, if {@code input} is a dataset
 * @param tables the tables of that dataset, if it is converted to transactions
 */
record ConversionMetadata(
    Path input, Optional<Function<Path, ImpressionType>> datasetTypes, EnrolmentTables tables) {
  /** {@code <subject>}, then optionally {@code _<position>} and {@code _<impression>}. */
  private static final Pattern FILE_NAME =
      Pattern.compile(
          "(?<subject>.+?)(?:(?:_(?:" + PositionCodes.NAME_REGEX + "))?_(?<impression>\\d{1,9}))?",
          Pattern.DOTALL);

  static ConversionMetadata read(Path input, boolean writesTransactions) throws IOException {
    Optional<Function<Path, ImpressionType>> types = DatasetRecipe.readImpressionTypes(input);
    boolean needsTables = writesTransactions && types.isPresent();
    return new ConversionMetadata(
        input, types, needsTables ? EnrolmentTables.read(input) : EnrolmentTables.EMPTY);
  }

  /**
   * Returns {@code view}, which was read from {@code print}, as it is written in {@code format}.
   */
  FingerView completeMetadata(FingerView view, StoredPrint print, Format format)
      throws IOException {
    Matcher nameMatcher = FILE_NAME.matcher(FileNames.getBaseName(print.file()));
    if (!nameMatcher.matches()) {
      return view;
    }
    FingerView completed = view;
    if (format == Format.AN2) {
      Path path = print.file().equals(input) ? input.getFileName() : input.relativize(print.file());
      completed = completed.withSourceName(path.toString().replace(File.separatorChar, '/'));
      completed =
          view.type2Record().isPresent()
              ? completed
              : completed.withSubject(nameMatcher.group("subject"));
      completed = tables.addFields(completed, print, nameMatcher.group("subject"));
    }
    String impression = nameMatcher.group("impression");
    if (datasetTypes.isPresent() && impression != null && format.holdsMetadata()) {
      // A dataset's format may be unable to store the impression type, and its quality of 100 is a
      // default.
      return completed
          .withImpressionType(datasetTypes.get().apply(print.file()))
          .withQualityCode(-1);
    }
    return completed;
  }
}
