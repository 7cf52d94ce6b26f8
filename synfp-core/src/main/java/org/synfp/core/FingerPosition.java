package org.synfp.core;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.List;
import java.util.stream.Stream;

/** The ten fingers, with their ISO/IEC 19794 position codes. */
public enum FingerPosition {
  RIGHT_THUMB(1),
  RIGHT_INDEX(2),
  RIGHT_MIDDLE(3),
  RIGHT_RING(4),
  RIGHT_LITTLE(5),
  LEFT_THUMB(6),
  LEFT_INDEX(7),
  LEFT_MIDDLE(8),
  LEFT_RING(9),
  LEFT_LITTLE(10);

  private static final List<FingerPosition> SELECTION_ORDER =
      Stream.of(2, 7, 3, 8, 4, 9, 5, 10, 1, 6).map(FingerPosition::of).toList();

  private final int code;

  FingerPosition(int code) {
    this.code = code;
  }

  /** Returns the finger of an ISO code, from 1 to 10. */
  public static FingerPosition of(int code) {
    checkArgument(
        code >= 1 && code <= 10, "finger position code must be from 1 to 10, not %s", code);
    return values()[code - 1];
  }

  /** Returns {@code count} fingers, right before left, from index to little finger, then thumbs. */
  static List<FingerPosition> selectFingers(int count) {
    return SELECTION_ORDER.subList(0, count);
  }

  /** The ISO code: 1 to 5 from the right thumb outwards, then 6 to 10 from the left thumb. */
  public int code() {
    return code;
  }

  /** Whether the finger is on the right hand. */
  public boolean isRight() {
    return code <= 5;
  }

  /** From 0 for a thumb to 4 for a little finger, on either hand. */
  public int digit() {
    return (code - 1) % 5;
  }
}
