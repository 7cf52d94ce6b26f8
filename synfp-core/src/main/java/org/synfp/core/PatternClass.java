package org.synfp.core;

import org.synfp.encoding.support.EnumLabels;

/** The five classes of ridge pattern, as seen in a print. */
public enum PatternClass {
  /** Ridges run from side to side with a rise in the centre; no core and no delta. */
  ARCH,
  /** Ridges rise steeply over a core that is directly above a delta. */
  TENTED_ARCH,
  /** The loop opens to the left, and its delta is on the right: ulnar on a left hand. */
  LEFT_LOOP,
  /** The loop opens to the right, and its delta is on the left: ulnar on a right hand. */
  RIGHT_LOOP,
  /** Two cores and two deltas: any {@link WhorlShape}. */
  WHORL;

  /**
   * Returns the class of a {@link #label}.
   *
   * @throws IllegalArgumentException listing the labels, if there is no such class
   */
  public static PatternClass of(String label) {
    return EnumLabels.parseLabel("pattern class", PatternClass.class, label);
  }

  /** The name in files and commands, such as {@code tented-arch}. */
  public String label() {
    return EnumLabels.of(this);
  }

  /** Whether this is a loop that opens towards the little finger of the given finger's hand. */
  public boolean isUlnarLoopOn(FingerPosition position) {
    return this == (position.isRight() ? RIGHT_LOOP : LEFT_LOOP);
  }
}
