package org.synfp.core.contact;

import org.synfp.api.Point;
import org.synfp.api.ScalarField;
import org.synfp.api.SkinDetail;
import org.synfp.core.math.FloatGrid;
import org.synfp.core.math.LazyScalarField;
import org.synfp.core.math.TransientNoise;
import org.synfp.core.synthesis.FineRelief;
import org.synfp.core.synthesis.SkinSurface;

/**
 * A touch's functions sampled on a coarse grid over a frame, and the fields interpolated from them.
 */
final class SampledTouchFields {
  /** Maps a pixel of the frame to pad coordinates. */
  interface Placement {
    Point toPad(double x, double y);
  }

  /** The spacing of the samples in pixels. */
  static final int STEP = 8;

  /**
   * The distance in pixels outside the outline at which the pressure starts to rise from 0; ridges
   * there are too faint to be visible.
   */
  private static final float RAMP_OUTSIDE = 5;

  /** The distance in pixels inside the outline at which the pressure reaches its full value. */
  private static final float RAMP_INSIDE = 9;

  private final FingerTouch touch;
  private final Placement placement;
  final int width;
  final int height;
  final FloatGrid skinX;
  final FloatGrid skinY;
  final FloatGrid depth;
  private final FloatGrid pressure;
  private final FloatGrid moisture;
  private final FloatGrid contamination;

  SampledTouchFields(FingerTouch touch, int width, int height, Placement placement) {
    this.touch = touch;
    this.placement = placement;
    this.width = width;
    this.height = height;
    skinX = new FloatGrid(FloatGrid.countNodes(width, STEP), FloatGrid.countNodes(height, STEP));
    skinY = new FloatGrid(skinX.width, skinX.height);
    depth = new FloatGrid(skinX.width, skinX.height);
    pressure = new FloatGrid(skinX.width, skinX.height);
    moisture = new FloatGrid(skinX.width, skinX.height);
    contamination = new FloatGrid(skinX.width, skinX.height);
    for (int y = 0; y < skinX.height; y++) {
      sampleRow(y);
    }
  }

  private void sampleRow(int y) {
    for (int x = 0, i = y * skinX.width; x < skinX.width; x++, i++) {
      Point pad = placement.toPad(x * STEP, y * STEP);
      Point skin = touch.toSkin(pad);
      skinX.values[i] = (float) skin.x();
      skinY.values[i] = (float) skin.y();
      depth.values[i] = (float) touch.computeDepth(pad, skin);
      pressure.values[i] = (float) touch.computePressure(pad);
      moisture.values[i] = (float) touch.computeMoisture(pad);
      contamination.values[i] = (float) touch.computeContamination(pad);
    }
  }

  ScalarField getDepthField() {
    return upsample(depth);
  }

  ScalarField getMoistureField() {
    return upsample(moisture);
  }

  ScalarField getPressureField() {
    ScalarField depthField = getDepthField();
    ScalarField pressureField = upsample(pressure);
    float[] depthRow = new float[width];
    return new LazyScalarField(
        width,
        height,
        (y, output) -> {
          synchronized (depthRow) {
            depthField.row(y, depthRow);
            pressureField.row(y, output);
            applyEdgeRamp(depthRow, output);
          }
        });
  }

  private static void applyEdgeRamp(float[] depthRow, float[] pressure) {
    for (int x = 0; x < depthRow.length; x++) {
      pressure[x] *= FloatGrid.clampToUnit(computeEdgeRamp(depthRow[x]));
    }
  }

  private static float computeEdgeRamp(float depth) {
    return (depth + RAMP_OUTSIDE) * (1 / (RAMP_OUTSIDE + RAMP_INSIDE));
  }

  /** Returns the data from which a device computes the fields of this class. */
  ContactSource createSource(PoreField pores, JunctionChanges junctions) {
    Smear smear = touch.getSmear();
    return new ContactSource(
        touch.master.surface(),
        skinX,
        skinY,
        depth.map(value -> computeEdgeRamp((float) value)),
        pressure,
        moisture,
        contamination,
        SkinContamination.sampleParticles(touch.deriveContaminationRandom()),
        sampleFilm(),
        getSkinWeight(),
        getFilmWeight(),
        smear == null ? new FloatGrid(depth.width, depth.height) : sampleSmearWeights(smear),
        smear == null ? new Point(0, 0) : smear.travel(),
        pores,
        junctions.listHeightChanges(width, height));
  }

  SkinSurfaceWarp createWarp(SkinSurface surface) {
    return new SkinSurfaceWarp(surface, skinX, skinY, depth, width);
  }

  /** Returns the conditions at the node in {@code column} of {@code row}. */
  LocalQuality getConditions(int column, int row) {
    int i = row * depth.width + column;
    return new LocalQuality(
        placement.toPad(column * STEP, row * STEP),
        new Point(skinX.values[i], skinY.values[i]),
        depth.values[i],
        pressure.values[i],
        moisture.values[i],
        contamination.values[i]);
  }

  /** Whether the skin at {@code framePoint} is inside the outline, with a visible pressure. */
  boolean isInContact(Point framePoint) {
    double x = framePoint.x() / STEP;
    double y = framePoint.y() / STEP;
    return depth.sample(x, y) > 0 && pressure.sample(x, y) >= FingerTouch.MIN_VISIBLE_PRESSURE;
  }

  ScalarField getSkinXField() {
    return upsample(skinX.map(x -> x - touch.master.sideMargin()));
  }

  ScalarField getSkinYField() {
    return upsample(skinY);
  }

  /**
   * The skin's coordinates are those of the pad, and lazy, since most generators never read them.
   */
  SkinDetail getSkinDetail(SkinSurfaceWarp warp, ScalarField poreDepths) {
    return new SkinDetail(
        getReliefField(warp),
        poreDepths,
        LazyScalarField.deferField(width, height, this::getSkinXField),
        LazyScalarField.deferField(width, height, this::getSkinYField),
        touch.fingerChance().derive("texture").bits(),
        touch.getTransientShare());
  }

  private TransientNoise sampleFilm() {
    return TransientNoise.sampleOffsets(touch.deriveContaminationRandom().derive("film"));
  }

  private float getSkinWeight() {
    return FineRelief.TEXTURE_RANGE * (float) Math.sqrt(1 - touch.getTransientShare());
  }

  private float getFilmWeight() {
    return (float) Math.sqrt(touch.getTransientShare());
  }

  /** Mixes the skin's texture with this impression's film, which keeps the variance at 1. */
  private ScalarField getReliefField(SkinSurfaceWarp warp) {
    ScalarField film = sampleFilm().toField(width, height);
    float skinWeight = getSkinWeight();
    float filmWeight = getFilmWeight();
    float[] filmRow = new float[width];
    return new LazyScalarField(
        width,
        height,
        (y, output) -> {
          warp.readTextureRow(y, output);
          synchronized (filmRow) {
            film.row(y, filmRow);
            for (int x = 0; x < filmRow.length; x++) {
              output[x] = skinWeight * output[x] + filmWeight * filmRow[x];
            }
          }
        });
  }

  ScalarField getRidgeField(SkinSurfaceWarp warp) {
    SkinContamination particles =
        new SkinContamination(upsample(contamination), touch.deriveContaminationRandom());
    ScalarField ridges =
        new LazyScalarField(
            width,
            height,
            (y, output) -> {
              warp.readHeightRow(y, output);
              particles.applyToRow(y, output);
            });
    Smear smear = touch.getSmear();
    return smear == null ? ridges : applySmear(ridges, smear);
  }

  private FloatGrid sampleSmearWeights(Smear smear) {
    return FloatGrid.of(
        depth.width,
        depth.height,
        (x, y) -> {
          Point pad = placement.toPad(x * STEP, y * STEP);
          return depth.at(x, y) < -2 * STEP ? 0 : smear.weight().applyAsDouble(pad.x(), pad.y());
        });
  }

  private ScalarField applySmear(ScalarField ridges, Smear smear) {
    FloatGrid weights = sampleSmearWeights(smear);
    // A warp skips the ends of each row that lie far outside the outline that it is given.
    FloatGrid extent = weights.map(weight -> weight > 0 ? 0 : -Float.MAX_VALUE);
    SkinSurfaceWarp halfway = createShiftedWarp(smear.travel(), 0.5, extent);
    SkinSurfaceWarp end = createShiftedWarp(smear.travel(), 1, extent);
    ScalarField weightField = upsample(weights);
    float[][] rows = new float[3][width];
    return new LazyScalarField(
        width,
        height,
        (y, output) -> {
          ridges.row(y, output);
          synchronized (rows) {
            weightField.row(y, rows[0]);
            halfway.readHeightRow(y, rows[1]);
            end.readHeightRow(y, rows[2]);
            Smear.blendRow(output, rows[0], rows[1], rows[2]);
          }
        });
  }

  private SkinSurfaceWarp createShiftedWarp(Point travel, double fraction, FloatGrid extent) {
    return new SkinSurfaceWarp(
        touch.master.surface(),
        skinX.map(x -> x + fraction * travel.x()),
        skinY.map(y -> y + fraction * travel.y()),
        extent,
        width);
  }

  private ScalarField upsample(FloatGrid samples) {
    return samples.upsample(STEP, width, height);
  }
}
