package org.synfp.core;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.ImmutableList;
import java.util.Arrays;
import java.util.List;
import org.synfp.core.capture.slap.HandKind;

/** The three slaps, with their ISO/IEC 19794 position codes. */
public enum SlapPosition {
  RIGHT_FOUR(13, HandKind.RIGHT_FINGERS, 2, 3, 4, 5),
  LEFT_FOUR(14, HandKind.LEFT_FINGERS, 10, 9, 8, 7),
  THUMBS(15, HandKind.THUMBS, 6, 1);

  private final int code;
  private final HandKind handKind;
  private final ImmutableList<FingerPosition> fingers;

  SlapPosition(int code, HandKind handKind, int... fingerCodes) {
    this.code = code;
    this.handKind = handKind;
    fingers =
        Arrays.stream(fingerCodes)
            .mapToObj(FingerPosition::of)
            .collect(ImmutableList.toImmutableList());
  }

  /** Returns the slap of an ISO code, from 13 to 15. */
  public static SlapPosition of(int code) {
    checkArgument(
        code >= 13 && code <= 15, "slap position code must be from 13 to 15, not %s", code);
    return values()[code - 13];
  }

  /** Returns the slap that shows {@code finger}. */
  public static SlapPosition of(FingerPosition finger) {
    if (finger.digit() == 0) {
      return THUMBS;
    }
    return finger.isRight() ? RIGHT_FOUR : LEFT_FOUR;
  }

  /** The ISO code: 13 for the right four fingers, 14 for the left four, 15 for both thumbs. */
  public int code() {
    return code;
  }

  /** The fingers, from left to right in the image. */
  public List<FingerPosition> fingers() {
    return fingers;
  }

  HandKind getHandKind() {
    return handKind;
  }
}
