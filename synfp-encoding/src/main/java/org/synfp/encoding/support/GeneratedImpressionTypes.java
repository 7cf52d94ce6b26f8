package org.synfp.encoding.support;

import org.synfp.encoding.record.ImpressionType;

/** The impression types of generated prints, which datasets and conversions write. */
public final class GeneratedImpressionTypes {
  private GeneratedImpressionTypes() {}

  /** Returns the type of a print, from the names of its capture and its generator. */
  public static ImpressionType getType(String captureName, String generatorName, boolean isLatent) {
    if (isLatent) {
      return ImpressionType.LATENT;
    }
    if (captureName.equals("contactless")) {
      return ImpressionType.CONTACTLESS;
    }
    boolean isInked = generatorName.equals("ink");
    if (captureName.equals("rolled")) {
      return isInked ? ImpressionType.INKED_ROLLED : ImpressionType.LIVE_SCAN_ROLLED;
    }
    return isInked ? ImpressionType.INKED_PLAIN : ImpressionType.LIVE_SCAN_PLAIN;
  }
}
