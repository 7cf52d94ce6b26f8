package org.synfp.encoding.record;

/** The reason why an enrolment lacks a finger, as in field 14.018 of ANSI/NIST-ITL 1-2007. */
public enum AmputationCode {
  /** The finger is amputated. */
  XX,
  /** The finger cannot be printed, for example because it is bandaged. */
  UP
}
