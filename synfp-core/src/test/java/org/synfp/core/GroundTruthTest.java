package org.synfp.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.synfp.core.FingerPosition.RIGHT_INDEX;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.synfp.api.GreyImage;
import org.synfp.api.Minutia;
import org.synfp.api.Point;
import org.synfp.core.Recipe.Step;
import org.synfp.core.analysis.RidgeAnalysis;

/**
 * Compares the ground truth with the pixels, on clean prints with large rotation and elastic
 * distortion.
 */
class GroundTruthTest {
  private static final Recipe DISTORTED_RECIPE = createDistortedRecipe();

  private static Recipe createDistortedRecipe() {
    Recipe easy = Recipe.preset("easy").withGenerator("gabor");
    Step physical = easy.perturbations().get(0).with("rotation", 40).with("stretch", 14);
    return easy.withSubjects(5).withImpressions(1).withPerturbations(List.of(physical));
  }

  /** An ending points along its ridge, and a bifurcation along its valley. */
  @Test
  void minutiaPositionsMatchImage() {
    List<Boolean> matchesImage = new ArrayList<>();
    for (Impression print : Population.of(DISTORTED_RECIPE).impressions().toList()) {
      GreyImage image = print.image();
      for (Minutia minutia : print.truth().template().minutiae()) {
        double greyDifference =
            sampleGreyLevel(image, minutia, -2) - sampleGreyLevel(image, minutia, 5.5);
        matchesImage.add(
            (minutia.type() == Minutia.Type.ENDING ? greyDifference : -greyDifference) > 30);
      }
    }
    assertThat(matchesImage).hasSizeGreaterThan(300);
    assertThat(matchesImage.stream().filter(isTrue -> isTrue).count())
        .isGreaterThan(matchesImage.size() * 9L / 10);
  }

  /**
   * A fork of the valley skeleton is light, and one of the ridge skeleton is dark; tips are not.
   */
  @Test
  void endingsAreOnValleySkeletonAndBifurcationsOnRidgeSkeleton() {
    List<Boolean> isOnSkeleton = new ArrayList<>();
    for (Impression print :
        Population.of(DISTORTED_RECIPE.withGenerator("gabor")).impressions().toList()) {
      GreyImage image = print.image();
      for (Minutia minutia : print.truth().template().minutiae()) {
        isOnSkeleton.add(
            (sampleGreyLevel(image, minutia, 0) > 170) == (minutia.type() == Minutia.Type.ENDING));
      }
    }
    assertThat(isOnSkeleton).hasSizeGreaterThan(300);
    assertThat(isOnSkeleton.stream().filter(isTrue -> isTrue).count())
        .isGreaterThan(isOnSkeleton.size() * 9L / 10);
  }

  @Property(seed = "1", tries = 4)
  void orientationAndMaskMatchImage(@ForAll long seed) {
    Impression print =
        Population.of(DISTORTED_RECIPE.withSeed(seed)).impressions().findFirst().orElseThrow();
    RidgeAnalysis measured = RidgeAnalysis.of(print.image());
    byte[] mask = print.truth().mask().pixels();
    float[] measuredMask = measured.computeMask().toArray();
    float[] expectedOrientation = print.truth().orientation().toArray();
    float[] measuredOrientation = measured.computeOrientation().toArray();
    double meanError =
        IntStream.range(0, mask.length)
            .filter(i -> mask[i] != 0)
            .mapToDouble(
                i ->
                    Math.abs(
                        Math.IEEEremainder(
                            expectedOrientation[i] - measuredOrientation[i], Math.PI)))
            .average()
            .orElseThrow();
    long mismatchCount =
        IntStream.range(0, mask.length)
            .filter(i -> (mask[i] != 0) != (measuredMask[i] > 0))
            .count();
    assertThat(Math.toDegrees(meanError)).isLessThan(5);
    assertThat(mismatchCount).isLessThan(mask.length / 16);
  }

  @Test
  void corePositionsMatchImage() {
    for (Impression print :
        Population.of(DISTORTED_RECIPE.withPatterns("left-loop")).impressions().limit(4).toList()) {
      Point core = print.truth().cores().get(0);
      assertThat(RidgeAnalysis.of(print.image()).detectCores())
          .anyMatch(detected -> detected.distance(core) < 22);
    }
  }

  @Property(seed = "2", tries = 10)
  void minutiaIdsAreStableAcrossImpressions(@ForAll long seed) {
    Finger finger =
        Population.of(Recipe.preset("paper").withSeed(seed)).subject(1).finger(RIGHT_INDEX);
    GroundTruth first = finger.impression(1).truth();
    Impression second = finger.impression(2);
    double cos = Math.cos(second.pose().rotation());
    double sin = Math.sin(second.pose().rotation());
    List<Integer> commonIds = new ArrayList<>(first.minutiaIds());
    commonIds.retainAll(second.truth().minutiaIds());
    assertThat(commonIds).hasSizeGreaterThan(10).doesNotHaveDuplicates();
    for (int id : commonIds) {
      Minutia before = first.template().minutiae().get(first.minutiaIds().indexOf(id));
      Minutia after =
          second.truth().template().minutiae().get(second.truth().minutiaIds().indexOf(id));
      double dx = before.x() - 150;
      double dy = before.y() - 210;
      Point expected =
          new Point(
              150 + second.pose().shiftX() + cos * dx + sin * dy,
              210 + second.pose().shiftY() - sin * dx + cos * dy);
      assertThat(expected.distance(new Point(after.x(), after.y()))).isLessThan(0.01);
      assertThat(Math.cos(after.direction() - before.direction() - second.pose().rotation()))
          .isGreaterThan(0.9999);
      assertThat(after.type()).isEqualTo(before.type());
    }
  }

  /** Returns the grey level {@code distance} pixels along the direction of {@code minutia}. */
  private static int sampleGreyLevel(GreyImage image, Minutia minutia, double distance) {
    return image.get(
        (int) Math.round(minutia.x() + distance * Math.cos(minutia.direction())),
        (int) Math.round(minutia.y() - distance * Math.sin(minutia.direction())));
  }
}
