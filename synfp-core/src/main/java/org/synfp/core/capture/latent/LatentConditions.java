package org.synfp.core.capture.latent;

import static org.synfp.core.capture.latent.DevelopmentMethod.BLACK_POWDER;
import static org.synfp.core.capture.latent.DevelopmentMethod.CYANOACRYLATE;
import static org.synfp.core.capture.latent.DevelopmentMethod.DFO;
import static org.synfp.core.capture.latent.DevelopmentMethod.NINHYDRIN;
import static org.synfp.core.capture.latent.DevelopmentMethod.WHITE_POWDER;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.synfp.core.math.FloatGrid;

/**
 * The surface and the development method of a latent print.
 *
 * @param photo the frame-sized crop of the user's photo at 500 ppi, from 0 (black) to 1 (white)
 */
record LatentConditions(
    SurfaceType surface, DevelopmentMethod development, @Nullable FloatGrid photo) {
  /**
   * Returns the development methods that a laboratory would use on {@code surface}, each repeated
   * in proportion to its frequency.
   */
  static List<DevelopmentMethod> getTypicalDevelopments(
      SurfaceType surface, @Nullable FloatGrid photo) {
    return switch (surface) {
      case PAPER -> List.of(BLACK_POWDER, BLACK_POWDER, NINHYDRIN);
      case PRINT, LINES -> List.of(NINHYDRIN, NINHYDRIN, NINHYDRIN, BLACK_POWDER, DFO);
      case WOOD -> List.of(BLACK_POWDER, BLACK_POWDER, BLACK_POWDER, WHITE_POWDER);
      case METAL -> List.of(BLACK_POWDER, BLACK_POWDER, CYANOACRYLATE, CYANOACRYLATE, WHITE_POWDER);
      case PHOTO ->
          photo != null && NoiseFieldFactory.estimateMean(photo) < 0.42
              ? List.of(WHITE_POWDER, CYANOACRYLATE)
              : List.of(BLACK_POWDER, BLACK_POWDER, NINHYDRIN);
    };
  }

  boolean hasLightRidges() {
    return development != BLACK_POWDER && development != NINHYDRIN;
  }
}
