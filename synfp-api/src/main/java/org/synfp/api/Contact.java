package org.synfp.api;

import java.util.ArrayList;
import java.util.List;

/**
 * The skin in contact with the sensor: the complete input from which a {@link Generator} renders
 * one print. The scalar fields have the size of the template's frame.
 *
 * @param ridges the height map, approximately a cosine perpendicular to the ridges: 1 at a ridge
 *     centre, -1 in a valley or a crease. It is undefined where {@code pressure} is 0.
 * @param skin the fine relief and the pores, which recur in every impression of the finger
 * @param pressure 0 where the skin is not in contact, rising over about a millimetre to 1 for a
 *     nominal touch; 0.5 is light and 1.5 heavy
 * @param moisture from -1 (dry, broken ridges) through 0 to 1 (wet, merging ridges)
 * @param pores the positions of the sweat pores in the frame; pores are permanent features of the
 *     finger
 * @param noise the amplitude of the sensor noise: 0 for none, 1 for a typical sensor
 * @param template the visible minutiae
 */
public record Contact(
    ScalarField ridges,
    SkinDetail skin,
    ScalarField pressure,
    ScalarField moisture,
    List<Point> pores,
    double noise,
    Template template) {
  /** Validates that all scalar fields have the size of {@code template}. */
  public Contact {
    pores = List.copyOf(pores);
    List<ScalarField> fields = new ArrayList<>(skin.listFields());
    fields.addAll(List.of(ridges, pressure, moisture));
    for (ScalarField field : fields) {
      if (field.width() != template.width() || field.height() != template.height()) {
        throw new IllegalArgumentException(
            "all fields must have the size of template, %sx%s, not %sx%s"
                .formatted(template.width(), template.height(), field.width(), field.height()));
      }
    }
  }

  /** Creates the contact of smooth skin, without fine relief or open pores. */
  public Contact(
      ScalarField ridges,
      ScalarField pressure,
      ScalarField moisture,
      List<Point> pores,
      double noise,
      Template template) {
    this(
        ridges,
        SkinDetail.createSmooth(template.width(), template.height()),
        pressure,
        moisture,
        pores,
        noise,
        template);
  }

  /** The frame's width in pixels. */
  public int width() {
    return template.width();
  }

  /** The frame's height in pixels. */
  public int height() {
    return template.height();
  }
}
