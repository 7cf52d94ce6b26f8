package org.synfp.api;

import java.util.List;
import java.util.function.DoubleBinaryOperator;

/**
 * The presentation of a finger to the sensor in one impression. Immutable: each modification
 * returns a new touch. synfp implements this interface, and a {@link Perturbation} uses it.
 *
 * <p>Functions take <b>pad coordinates</b> (x, y): pixels from the centre of the pad, with the
 * fingertip up. They therefore move with the finger, regardless of the order of modifications. They
 * are sampled every few pixels and interpolated, so they must be smooth.
 */
public interface Touch {
  /** The number of this impression of its finger, from 1. */
  int impression();

  /**
   * A random sequence that is identical in all impressions of this finger, for permanent
   * properties.
   */
  Chance fingerChance();

  /**
   * A random sequence that is identical in all impressions of this finger on one sensor, and
   * independent between sensors, for placement habits.
   */
  Chance placementChance();

  /** The pose after the modifications applied so far. */
  Pose pose();

  /** Half the width and half the height of the default contact area. */
  Point padRadii();

  /** The positions of the currently visible minutiae, in pad coordinates. */
  List<Point> visibleMinutiae();

  /**
   * Adds the rotation of {@code offset} about the centre of the pad, and its translation in the
   * frame.
   */
  Touch move(Pose offset);

  /**
   * Deforms the skin: the skin that was at (x + dx, y + dy) appears at (x, y). Displacements must
   * change by less than half a pixel per pixel, so that the mapping does not fold.
   */
  Touch stretch(DoubleBinaryOperator dx, DoubleBinaryOperator dy);

  /**
   * Replaces the default contact area with another region of the pad. Regions removed by {@link
   * #trim} stay removed.
   *
   * @param signedDistance the distance in pixels from the region's outline: positive inside,
   *     negative outside
   */
  Touch outline(DoubleBinaryOperator signedDistance);

  /**
   * Removes skin from the print, with its minutiae.
   *
   * @param signedDistance the distance in pixels from the outline of the retained region: positive
   *     inside, negative outside
   */
  Touch trim(DoubleBinaryOperator signedDistance);

  /** Multiplies the {@linkplain Contact#pressure pressure}, initially 1, by {@code factor}. */
  Touch press(DoubleBinaryOperator factor);

  /** Adds {@code amount} to the {@linkplain Contact#moisture moisture}, initially 0. */
  Touch moisten(DoubleBinaryOperator amount);

  /**
   * Adds {@code amount} to the skin contamination of this impression: flakes, dirt and droplets
   * that break and bridge ridges. It is initially 0, and at about 1 the ridges are fully obscured.
   */
  Touch soil(DoubleBinaryOperator amount);

  /**
   * Replaces the fraction {@code share}, from 0 to 1, of the skin's remaining fine relief with that
   * of a film of sweat and loose skin, which differs in each impression. The share is initially 0.
   */
  Touch replaceRelief(double share);

  /**
   * Makes each ridge ending appear as a bifurcation, and the reverse, with {@code probability},
   * from 0 to 1. The ground truth has the type and position that appear, with the same ID.
   */
  Touch changeMinutiaTypes(double probability);

  /** Multiplies the sensor {@linkplain Contact#noise noise}, initially 1, by {@code factor}. */
  Touch amplifyNoise(double factor);
}
