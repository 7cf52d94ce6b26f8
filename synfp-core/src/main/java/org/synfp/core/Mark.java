package org.synfp.core;

import java.util.Map;
import java.util.Objects;
import org.synfp.core.capture.latent.LatentGrade;
import org.synfp.encoding.support.EnumLabels;

/**
 * The properties of a latent impression.
 *
 * @param grade the quality grade
 * @param development the development method
 * @param surface the substrate
 * @param overlaid whether it is overlapped by a print of a non-mated finger, which has no other
 *     print
 */
public record Mark(Grade grade, Development development, Surface surface, boolean overlaid) {
  /**
   * A mark's quality grade, by the number of its {@linkplain GroundTruth#template visible
   * minutiae}.
   */
  public enum Grade {
    /** 20 minutiae or more. */
    GOOD,
    /** 15 to 19. */
    BAD,
    /** 14 or fewer. */
    UGLY;

    /** Returns the grade of a mark with {@code minutiaCount} visible minutiae. */
    public static Grade of(int minutiaCount) {
      return valueOf(LatentGrade.of(minutiaCount).name());
    }
  }

  /** The development methods, which make a mark visible. */
  public enum Development {
    /** Dark, grainy ridges among brush strokes. */
    BLACK_POWDER,
    /** The same in white, on a dark surface. */
    WHITE_POWDER,
    /**
     * A stain of the sweat in a porous surface: ridges are rows of dark dots, one for each pore.
     */
    NINHYDRIN,
    /** Like ninhydrin, but fluorescent: light dots on a dim surface. */
    DFO,
    /** Superglue fumes: crisp white ridges with open pores, on a dark surface. */
    CYANOACRYLATE
  }

  /** The substrate of a mark. */
  public enum Surface {
    /** Blank paper or card, with fibres and folds. */
    PAPER,
    /** A printed page. */
    PRINT,
    /** Ruled or squared paper, with handwriting. */
    LINES,
    /** Wood, with its grain. */
    WOOD,
    /** Brushed and scratched metal. */
    METAL,
    /** One of the user's photos. */
    PHOTO
  }

  /** Returns the mark that the {@code attributes} of a latent's capture describe. */
  static Mark fromAttributes(Map<String, String> attributes) {
    return new Mark(
        parseAttribute(attributes, "grade", Grade.class),
        parseAttribute(attributes, "development", Development.class),
        parseAttribute(attributes, "surface", Surface.class),
        Boolean.parseBoolean(attributes.get("overlaid")));
  }

  private static <E extends Enum<E>> E parseAttribute(
      Map<String, String> attributes, String name, Class<E> type) {
    return EnumLabels.parseLabel(name, type, Objects.requireNonNull(attributes.get(name)));
  }
}
