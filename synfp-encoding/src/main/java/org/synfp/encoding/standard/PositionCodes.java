package org.synfp.encoding.standard;

import java.util.List;

/** The finger position codes that the ISO and ANSI standards share. */
public final class PositionCodes {
  /** Higher codes are those of slaps, palms and other regions. */
  public static final int MAX_SINGLE_FINGER = 10;

  /** A regular expression for the code of a single finger or a slap in a file name. */
  public static final String NAME_REGEX = "0?[1-9]|1[0345]";

  /** The codes of FingerprintIO's position constants, by ordinal; older standards end at 10. */
  static final List<Integer> MINUTIAE_RECORD_CODES =
      List.of(
          0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 13, 14, 15, 40, 41, 42, 43, 44, 45, 46, 47, 48, 49, 50);

  private PositionCodes() {}

  /** Whether {@code position} is that of the right or left four fingers, or of both thumbs. */
  public static boolean isSlap(int position) {
    return position >= 13 && position <= 15;
  }

  /** Returns the position of the slap that shows {@code finger}, which is from 1 to 10. */
  public static int getSlapPosition(int finger) {
    if (finger == 1 || finger == 6) {
      return 15;
    }
    return finger < 6 ? 13 : 14;
  }

  /** Whether ISO 19794-2:2011, or else the other minutiae records, define {@code position}. */
  public static boolean isMinutiaeRecordCode(int position, boolean isIso2011) {
    return isIso2011 ? MINUTIAE_RECORD_CODES.contains(position) : position <= MAX_SINGLE_FINGER;
  }

  public static boolean isSingleFinger(int position) {
    return position >= 1 && position <= MAX_SINGLE_FINGER;
  }

  /** Whether an image of {@code position} shows {@code finger}, if that is present. */
  public static boolean includesFinger(int position, int finger) {
    return isSingleFinger(finger) && (position == finger || position == getSlapPosition(finger));
  }
}
