package org.synfp.encoding.record;

/**
 * Identifies the algorithm that computed the quality scores of a record.
 *
 * @param vendorId the owner's code in the IBIA registry, from 1 to 65535
 * @param productId the owner's code of the algorithm, from 1 to 65535
 * @param name up to 100 printable ASCII characters, which are stored in a comment; may be empty
 */
public record QualityAlgorithm(int vendorId, int productId, String name) {
  /** The registered vendor code for "unknown", with no name. */
  public static final QualityAlgorithm UNKNOWN = new QualityAlgorithm(0x0103, 1, "");

  /** Throws {@link IllegalArgumentException} if a component is out of range. */
  public QualityAlgorithm {
    if (Math.min(vendorId, productId) < 1 || Math.max(vendorId, productId) > 0xffff) {
      throw new IllegalArgumentException(
          "vendorId and productId must be from 1 to 65535, not " + vendorId + " and " + productId);
    }
    if (!name.matches("\\p{Print}{0,100}")) {
      throw new IllegalArgumentException(
          "name must be at most 100 printable ASCII characters, not '" + name + "'");
    }
  }

  /** Returns an algorithm that has no registered codes, and is identified by {@code name} alone. */
  public static QualityAlgorithm named(String name) {
    return new QualityAlgorithm(UNKNOWN.vendorId, UNKNOWN.productId, name);
  }
}
