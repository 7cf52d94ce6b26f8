package org.synfp.eval.metrics;

/**
 * The capture profiles of the two prints of a comparison. Prints that are not generated have the
 * name of their set, such as its directory.
 *
 * @param reference the profile of the enrolled print
 * @param probe the profile of the print that is verified or searched
 */
public record ProfilePair(String reference, String probe) {
  /** Such as "optical / desktop". */
  @Override
  public String toString() {
    return reference + " / " + probe;
  }
}
