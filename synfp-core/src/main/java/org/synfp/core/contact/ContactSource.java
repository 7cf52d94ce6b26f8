package org.synfp.core.contact;

import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.synfp.api.Contact;
import org.synfp.api.Point;
import org.synfp.api.ScalarField;
import org.synfp.core.math.FloatGrid;
import org.synfp.core.math.NoiseTile;
import org.synfp.core.math.TransientNoise;
import org.synfp.core.synthesis.SkinSurface;

/**
 * The data from which the fields of a projected {@link Contact} are computed. A device computes the
 * same fields from it for a whole batch. The grids have a node every {@link #NODE_STEP} pixels.
 *
 * @param skinX the position in {@code surface}, as is {@code skinY}
 * @param edgeRamp the factor on {@code pressure}, which is clamped to [0, 1] after interpolation
 * @param particles the noise whose signed square, times {@code contamination}, is added to the
 *     heights
 * @param skinWeight the weight in the relief of the texture of {@code surface}
 * @param filmWeight the weight in the relief of {@code film}
 * @param smearWeights the {@linkplain Smear#weight weight} of the smear; all 0 if there is none
 * @param pores the pores that are open
 * @param junctionChanges the last changes of the heights, with at most one for each pixel
 */
public record ContactSource(
    SkinSurface surface,
    FloatGrid skinX,
    FloatGrid skinY,
    FloatGrid edgeRamp,
    FloatGrid pressure,
    FloatGrid moisture,
    FloatGrid contamination,
    NoiseTile.Reader particles,
    TransientNoise film,
    float skinWeight,
    float filmWeight,
    FloatGrid smearWeights,
    Point smearTravel,
    PoreField pores,
    List<HeightChange> junctionChanges) {
  /** The spacing of the grids' nodes in pixels. */
  public static final int NODE_STEP = SampledTouchFields.STEP;

  /**
   * Replaces the height at the row-major {@code pixelIndex} with {@code offset + gain * height}.
   */
  public record HeightChange(int pixelIndex, float offset, float gain) {}

  /** The ridges of {@code contact}, with a reference to the source of all its fields. */
  private record SourcedRidges(Contact contact, Supplier<ContactSource> source)
      implements ScalarField {
    @Override
    public int width() {
      return contact.width();
    }

    @Override
    public int height() {
      return contact.height();
    }

    @Override
    public void row(int y, float[] output) {
      contact.ridges().row(y, output);
    }
  }

  /** Returns a copy of {@code contact} for which {@link #findSource} returns {@code source}. */
  static Contact attachSource(Contact contact, Supplier<ContactSource> source) {
    return new Contact(
        new SourcedRidges(contact, source),
        contact.skin(),
        contact.pressure(),
        contact.moisture(),
        contact.pores(),
        contact.noise(),
        contact.template());
  }

  /**
   * Returns the source of {@code contact}, or empty unless all its fields are those of one {@link
   * TouchProjection#createContact}.
   */
  public static Optional<ContactSource> findSource(Contact contact) {
    return contact.ridges() instanceof SourcedRidges ridges
            && ridges.contact.skin().equals(contact.skin())
            && ridges.contact.pressure().equals(contact.pressure())
            && ridges.contact.moisture().equals(contact.moisture())
        ? Optional.of(ridges.source.get())
        : Optional.empty();
  }
}
