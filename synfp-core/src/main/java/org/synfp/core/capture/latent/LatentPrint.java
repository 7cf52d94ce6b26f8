package org.synfp.core.capture.latent;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.synfp.api.Chance;
import org.synfp.api.Contact;
import org.synfp.api.GreyImage;
import org.synfp.api.Point;
import org.synfp.api.SkinDetail;
import org.synfp.core.contact.TouchProjection;
import org.synfp.core.math.FloatGrid;
import org.synfp.core.math.ImageFrame;
import org.synfp.encoding.support.EnumLabels;

/**
 * One latent print, from the touch to the photograph. Ridge clarity is measured at 500 ppi, so that
 * the minutiae and the grade are the same at any resolution. Immutable.
 */
public final class LatentPrint {
  private final TouchProjection projection;
  private final @Nullable TouchProjection overlay;
  private final LatentConditions conditions;
  private final double degradation;
  private final Chance random;
  private final GreyImage standardImage;
  private final boolean hasDisjointOverlay;
  private final Map<Point, Double> clarityByFeature;
  private final int clearMinutiaCount;

  /** One finger's contact at 500 ppi, with its cached skin. */
  private record Deposit(Contact contact, ContactFootprint footprint) {}

  LatentPrint(
      TouchProjection projection,
      @Nullable TouchProjection overlay,
      LatentConditions conditions,
      double degradation,
      Chance random) {
    this.projection = projection;
    this.overlay = overlay;
    this.conditions = conditions;
    this.degradation = degradation;
    this.random = random;
    List<Deposit> deposits = createDeposits();
    Contact contact = deposits.get(0).contact();
    hasDisjointOverlay =
        overlay != null && !deposits.get(0).footprint().overlaps(deposits.get(1).footprint());
    standardImage =
        renderPhotograph(
            deposits,
            ImageFrame.ofStandardSize(contact.width(), contact.height(), GreyImage.STANDARD_PPI));
    RidgeClarityMap clarity =
        new RidgeClarityMap(contact, standardImage, conditions.hasLightRidges());
    List<Point> minutiaPositions = projection.tips();
    clarityByFeature =
        Stream.of(minutiaPositions, projection.getCores(), projection.getDeltas())
            .flatMap(List::stream)
            .distinct()
            .collect(Collectors.toUnmodifiableMap(feature -> feature, clarity::computeClarity));
    clearMinutiaCount = (int) minutiaPositions.stream().filter(this::isClearAt).count();
  }

  /** Returns the projection of the touch onto the surface. */
  public TouchProjection getProjection() {
    return projection;
  }

  /**
   * Returns whether the projection's minutia, core or delta at {@code feature} is legible in the
   * image.
   */
  public boolean isClearAt(Point feature) {
    return RidgeClarityMap.isClear(getClarity(feature));
  }

  /** Returns the clarity at the projection's minutia, core or delta at {@code feature}. */
  double getClarity(Point feature) {
    return clarityByFeature.getOrDefault(feature, 0.0);
  }

  /** Returns a new map, which is too large to keep with every mark. */
  RidgeClarityMap createClarityMap() {
    return new RidgeClarityMap(
        projection.createContact(), standardImage, conditions.hasLightRidges());
  }

  /**
   * Returns the photograph as the image of {@code frame}. Far below 500 ppi it is downsampled from
   * 500 ppi, since thresholded ridges and thin strokes would alias if rendered directly.
   */
  public GreyImage renderImage(ImageFrame frame) {
    if (frame.isStandard() || (frame.scale() < 1 && !frame.isNearStandard())) {
      return frame.mapImage(standardImage);
    }
    return renderPhotograph(createDeposits(), frame);
  }

  int getClearMinutiaCount() {
    return clearMinutiaCount;
  }

  Optional<TouchProjection> findOverlay() {
    return Optional.ofNullable(overlay);
  }

  /** Whether the overlaid finger misses this print. */
  boolean hasDisjointOverlay() {
    return hasDisjointOverlay;
  }

  /** Returns the deposit of the finger, followed by that of any overlaid finger. */
  private List<Deposit> createDeposits() {
    return Stream.concat(Stream.of(projection), findOverlay().stream())
        .map(touch -> withCachedSkin(touch.createContact()))
        .map(contact -> new Deposit(contact, ContactFootprint.of(contact)))
        .toList();
  }

  /** Reads each row of the ridges and of the relief in succession, so that both share one warp. */
  private static Contact withCachedSkin(Contact contact) {
    SkinDetail skin = contact.skin();
    FloatGrid ridges = new FloatGrid(contact.width(), contact.height());
    FloatGrid relief = new FloatGrid(contact.width(), contact.height());
    float[] row = new float[contact.width()];
    for (int y = 0; y < contact.height(); y++) {
      contact.ridges().row(y, row);
      System.arraycopy(row, 0, ridges.values, y * row.length, row.length);
      skin.relief().row(y, row);
      System.arraycopy(row, 0, relief.values, y * row.length, row.length);
    }
    return new Contact(
        ridges.toScalarField(),
        new SkinDetail(
            relief.toScalarField(),
            skin.poreDepths(),
            skin.x(),
            skin.y(),
            skin.seed(),
            skin.transientShare()),
        contact.pressure(),
        contact.moisture(),
        contact.pores(),
        contact.noise(),
        contact.template());
  }

  private GreyImage renderPhotograph(List<Deposit> deposits, ImageFrame frame) {
    NoiseFieldFactory noiseFactory = new NoiseFieldFactory(frame);
    Deposit mark = deposits.get(0);
    FloatGrid residue = depositResidue(mark, noiseFactory, degradation, random.derive("residue"));
    ContactFootprint footprint = mark.footprint();
    if (overlay != null) {
      residue =
          residue.zip(
              depositResidue(
                  deposits.get(1), noiseFactory, degradation / 2, random.derive("overlay")),
              (primary, overlaid) -> primary + 0.7 * overlaid * (1 - 0.8 * Math.min(1, primary)));
      footprint = footprint.unite(deposits.get(1).footprint());
    }
    FloatGrid scene =
        new SurfaceRenderer(noiseFactory, degradation, random.derive("surface"))
            .renderSurface(conditions);
    new DevelopmentSimulator(noiseFactory, footprint, degradation, random.derive("laboratory"))
        .developResidue(residue, conditions, scene);
    LatentCameraModel camera = new LatentCameraModel(noiseFactory, random.derive("camera"));
    camera.addOrientationArc(scene, mark.footprint(), projection.getPose().rotation());
    camera.addScale(scene, footprint);
    return camera.captureImage(scene, degradation);
  }

  private FloatGrid depositResidue(
      Deposit deposit,
      NoiseFieldFactory noiseFactory,
      double residueDegradation,
      Chance residueRandom) {
    Contact contact = noiseFactory.frame().mapContact(deposit.contact());
    double flaking = 0.18 + 0.15 * residueDegradation;
    FloatGrid residue =
        switch (conditions.development()) {
          case NINHYDRIN, DFO ->
              ResidueModel.depositSweat(contact, noiseFactory, flaking, residueRandom);
          case BLACK_POWDER, WHITE_POWDER, CYANOACRYLATE ->
              ResidueModel.depositFilm(contact, noiseFactory, flaking, residueRandom);
        };
    ResidueModel.applyWeathering(residue, noiseFactory, residueDegradation, residueRandom);
    ResidueModel.applySmudge(
        residue, deposit.footprint(), noiseFactory, residueDegradation, residueRandom);
    return residue;
  }

  LatentGrade getGrade() {
    return LatentGrade.of(clearMinutiaCount);
  }

  /**
   * Returns the labels of the grade, the development method and the surface, and the overlay flag.
   */
  Map<String, String> getAttributes() {
    return Map.of(
        "grade",
        EnumLabels.of(getGrade()),
        "development",
        EnumLabels.of(conditions.development()),
        "surface",
        EnumLabels.of(conditions.surface()),
        "overlaid",
        Boolean.toString(overlay != null));
  }
}
