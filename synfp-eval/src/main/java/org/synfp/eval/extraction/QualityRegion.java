package org.synfp.eval.extraction;

/** A part of an image: the background, or a range of the print's local quality. */
public enum QualityRegion {
  HIGH("75-100"),
  MEDIUM("50-74"),
  LOW("25-49"),
  LOWEST("0-24"),
  BACKGROUND("background");

  private final String label;

  QualityRegion(String label) {
    this.label = label;
  }

  static QualityRegion ofQuality(int quality) {
    return switch (quality / 25) {
      case 0 -> LOWEST;
      case 1 -> LOW;
      case 2 -> MEDIUM;
      default -> HIGH;
    };
  }

  public String getLabel() {
    return label;
  }
}
