package org.synfp.core.dataset;

import com.google.common.collect.Sets;
import java.util.Collection;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.synfp.api.GreyImage;
import org.synfp.api.ScalarField;
import org.synfp.core.GroundTruth;
import org.synfp.core.Slap;
import org.synfp.core.math.LazyScalarField;
import org.synfp.core.math.RunLengthMask;
import org.synfp.encoding.Images;
import org.synfp.encoding.support.EnumLabels;
import org.synfp.encoding.support.NpyEncoder;

/** A dense label: optional ground truth, written as one additional file for each image. */
public enum GroundTruthMap {
  /** Under {@code masks/}: 255 in the foreground and 0 in the background. */
  MASKS,
  /**
   * Under {@code orientations/}: degrees counter-clockwise, 0 to 179, and 255 in the background.
   */
  ORIENTATIONS,
  /** Under {@code overlays/}: 255 on the other finger of an overlaid mark, and 0 elsewhere. */
  OVERLAYS,
  /** Under {@code ridges/}: {@link GroundTruth#ridges}. */
  RIDGES,
  /** Under {@code skeleton/}: {@link GroundTruth#skeleton}. */
  SKELETON,
  /** Under {@code period/}: {@link GroundTruth#period}, as a float16 {@code .npy} file. */
  PERIOD,
  /**
   * Under {@code skin/}: a float32 {@code .npy} file whose channels are {@link GroundTruth#skinX},
   * {@link GroundTruth#skinY} and, for a slap, {@link Slap#positionMap}; NaN in the background.
   */
  SKIN,
  /** Under {@code quality/}: {@link GroundTruth#quality}. */
  QUALITY;

  /**
   * Returns the maps with the directory names {@code labels}. The name {@code all} selects every
   * map but {@link #OVERLAYS}, which a dataset with latents always has.
   *
   * @throws IllegalArgumentException listing the valid names, if one is unknown
   */
  public static Set<GroundTruthMap> parseLabels(Collection<String> labels) {
    Set<GroundTruthMap> truthMaps = EnumSet.noneOf(GroundTruthMap.class);
    for (String label : labels) {
      if (label.strip().equalsIgnoreCase("all")) {
        truthMaps.addAll(EnumSet.complementOf(EnumSet.of(OVERLAYS)));
      } else {
        truthMaps.add(EnumLabels.parseLabel("label", GroundTruthMap.class, label));
      }
    }
    return Sets.immutableEnumSet(truthMaps);
  }

  /** Returns the name of the map's directory, which is also its name in a recipe file. */
  public String getLabel() {
    return EnumLabels.of(this);
  }

  /** Returns the extension of the map's files: {@code png} or {@code npy}. */
  public String getExtension() {
    return this == PERIOD || this == SKIN ? "npy" : "png";
  }

  /** Returns the content of the map's file for a single finger with {@code truth}. */
  public byte[] encodeFile(GroundTruth truth) {
    return switch (this) {
      case MASKS -> Images.png(truth.mask());
      case ORIENTATIONS -> Images.png(renderOrientations(truth));
      case OVERLAYS -> Images.png(truth.overlayMask());
      case RIDGES -> Images.png(truth.ridges());
      case SKELETON -> Images.png(truth.skeleton());
      case PERIOD -> NpyEncoder.encodePositiveFloat16(truth.period());
      case SKIN -> NpyEncoder.encodeFloat32(List.of(truth.skinX(), truth.skinY()));
      case QUALITY -> Images.png(truth.quality());
    };
  }

  /** Returns the content of the map's file for {@code slap}. */
  public byte[] encodeFile(Slap slap) {
    GroundTruth truth = slap.truth();
    if (this != SKIN) {
      return encodeFile(truth);
    }
    GreyImage codes = slap.positionMap();
    ScalarField positions =
        LazyScalarField.of(
            codes.width(),
            codes.height(),
            (x, y) -> codes.get(x, y) == 0 ? Float.NaN : codes.get(x, y));
    return NpyEncoder.encodeFloat32(List.of(truth.skinX(), truth.skinY(), positions));
  }

  private static GreyImage renderOrientations(GroundTruth truth) {
    return new RunLengthMask(truth.mask())
        .quantizeField(truth.orientation(), (float) Math.toDegrees(1), 180, 255);
  }
}
