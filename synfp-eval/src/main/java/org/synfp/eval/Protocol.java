package org.synfp.eval;

import org.synfp.encoding.support.EnumLabels;
import org.synfp.eval.engine.PairGenerator;

/**
 * Which prints are compared. A finger's first impression is the first by name, with 2 before 10. In
 * the 1:1 protocols other than {@link #MULTI_TOUCH}, each pair is compared once, with the earlier
 * print as the probe. With {@linkplain Evaluation#withProbes separate probes}, every pair is of a
 * probe and a reference.
 */
public enum Protocol {
  /** Every print with every other. */
  ALL_PAIRS,
  /** As in FVC: all mated pairs, and every finger's first impression with every other's. */
  FVC,
  /**
   * As in Makrushin et al. (2023): all mated pairs, and for each class 4,000 pairs of its fingers'
   * first impressions, sampled with a fixed seed. It requires class labels.
   */
  PAPER,
  /** 1:N search. First impressions are the gallery, and every other impression is a probe. */
  CLOSED_SET,
  /**
   * As {@link #CLOSED_SET}, but every second finger is left out of the gallery. Its first
   * impression is then a probe too, unless it is the reference of latents.
   */
  OPEN_SET,
  /**
   * 1:1 verification as on a small sensor. The {@linkplain Evaluation#withEnrolledTouches first
   * impressions} of each finger are enrolled together, and each later one is a probe for every
   * finger. A pair is a probe and a finger, and its score is the best over the enrolled touches.
   */
  MULTI_TOUCH;

  /**
   * Returns the protocol whose {@link #label} is {@code label}.
   *
   * @throws IllegalArgumentException listing the valid labels, if there is no such protocol
   */
  public static Protocol of(String label) {
    return EnumLabels.parseLabel("protocol", Protocol.class, label);
  }

  /** The name in files and commands, such as {@code all-pairs}. */
  public String label() {
    return EnumLabels.of(this);
  }

  PairGenerator getPairGenerator() {
    return PairGenerator.valueOf(name());
  }
}
