package org.synfp.encoding.standard;

import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.synfp.encoding.record.QualityAlgorithm;

/** The score codes and the algorithm comment that transactions and finger image records share. */
final class QualityLabels {
  private static final int NOT_ATTEMPTED = 254;
  private static final int FAILED = 255;
  private static final String COMMENT_PREFIX = "quality algorithm: ";
  private static final Pattern COMMENT = Pattern.compile(COMMENT_PREFIX + "(\\p{Print}{1,100})");

  private QualityLabels() {}

  /** Returns the code to store for {@code score}: 255 if a known {@code algorithm} gave none. */
  static OptionalInt encodeScore(OptionalInt score, QualityAlgorithm algorithm) {
    return score.isPresent() || algorithm.equals(QualityAlgorithm.UNKNOWN)
        ? score
        : OptionalInt.of(FAILED);
  }

  /** Returns the comment that names {@code algorithm}, which is empty if it has no name. */
  static String formatComment(QualityAlgorithm algorithm) {
    return algorithm.name().isEmpty() ? "" : COMMENT_PREFIX + algorithm.name();
  }

  /** Returns the algorithm of a stored score, which is unknown if a code is out of range. */
  static QualityAlgorithm decodeAlgorithm(
      int scoreCode, int vendorId, int productId, String comment) {
    if (scoreCode == NOT_ATTEMPTED
        || Math.min(vendorId, productId) < 1
        || Math.max(vendorId, productId) > Character.MAX_VALUE) {
      return QualityAlgorithm.UNKNOWN;
    }
    Matcher matcher = COMMENT.matcher(comment);
    return new QualityAlgorithm(vendorId, productId, matcher.matches() ? matcher.group(1) : "");
  }
}
