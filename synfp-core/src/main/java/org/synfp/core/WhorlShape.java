package org.synfp.core;

import org.synfp.encoding.support.EnumLabels;

/** The shapes of {@link PatternClass#WHORL}. Each has two cores and two deltas. */
public enum WhorlShape {
  /** Closed rings or ovals. */
  CONCENTRIC,

  /** Ridges wind outwards from two adjacent cores. */
  SPIRAL,

  /** Two interlocking loops, with ridges that pass between their cores in an S. */
  DOUBLE_LOOP,

  /** A loop with a small whorl at its core; one delta is close to that whorl. */
  CENTRAL_POCKET_LOOP,

  /** A loop over a tented arch. */
  ACCIDENTAL;

  /** The name in files and commands, such as {@code double-loop}. */
  public String label() {
    return EnumLabels.of(this);
  }
}
