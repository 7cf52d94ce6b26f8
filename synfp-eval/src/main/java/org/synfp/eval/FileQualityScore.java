package org.synfp.eval;

import java.io.IOException;
import java.util.Optional;
import org.synfp.core.FingerPosition;
import org.synfp.encoding.StoredPrint;

/**
 * The quality score of one image file, or of one finger of a slap in a dataset.
 *
 * @param print the print
 * @param score from 0 to 100, or NaN if the file cannot be read or its image cannot be scored
 * @param failure the exception, if the file cannot be read
 * @param finger the finger that was cropped and scored, if the print is a slap
 */
public record FileQualityScore(
    StoredPrint print,
    double score,
    Optional<IOException> failure,
    Optional<FingerPosition> finger) {
  /** Creates the score of a whole image. */
  public FileQualityScore(StoredPrint print, double score, Optional<IOException> failure) {
    this(print, score, failure, Optional.empty());
  }
}
