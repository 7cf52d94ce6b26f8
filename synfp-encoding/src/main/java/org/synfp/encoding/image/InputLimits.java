package org.synfp.encoding.image;

/** Size limits that no valid input file exceeds. Each is checked before memory is allocated. */
public final class InputLimits {
  public static final int MAX_PIXELS = 16_000_000;
  public static final int MAX_MINUTIAE = 10_000;
  static final int MAX_RECORDS = 1000;
  public static final int MAX_FILE_MB = 100;

  public static final int MAX_PPI = 10_000;

  private InputLimits() {}

  public static void checkImageSize(long width, long height) {
    if (width < 1 || height < 1) {
      throw new InvalidInputException("a size of " + width + "x" + height + " has no pixels");
    }
    if (width * height > MAX_PIXELS) {
      throw new InvalidInputException(
          width + "x" + height + " is over the limit of " + MAX_PIXELS + " pixels");
    }
  }

  public static void checkMinutiaCount(int count) {
    if (count > MAX_MINUTIAE) {
      throw new InvalidInputException("over the limit of " + MAX_MINUTIAE + " minutiae");
    }
  }

  public static void checkRecordCount(int count) {
    if (count > MAX_RECORDS) {
      throw new InvalidInputException("over the limit of " + MAX_RECORDS + " records");
    }
  }
}
