package org.synfp.core.dataset;

import java.util.List;

/**
 * The result of {@link Dataset#verify()}.
 *
 * @param images the number of images verified
 * @param faults the number of errors found
 * @param firstFaults the messages of the first 100 errors
 */
public record VerificationResult(long images, long faults, List<String> firstFaults) {
  /** Copies {@code firstFaults}. */
  public VerificationResult {
    firstFaults = List.copyOf(firstFaults);
  }

  /** Whether verification found no errors. */
  public boolean isValid() {
    return faults == 0;
  }
}
