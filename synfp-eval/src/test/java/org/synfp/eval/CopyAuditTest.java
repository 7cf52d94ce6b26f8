package org.synfp.eval;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.synfp.api.GreyImage;
import org.synfp.core.Impression;
import org.synfp.core.Population;
import org.synfp.core.Recipe;
import org.synfp.core.support.HorizontalFlip;
import org.synfp.encoding.Images;
import org.synfp.eval.Audit.Entry;
import org.synfp.eval.Audit.Status;
import org.synfp.eval.Audit.Verdict;
import org.synfp.eval.privacy.AuditImage;

/**
 * Tests that the audit detects copies of real prints despite an incorrect scale, low contrast or
 * unusable file names.
 */
@EnabledIfSystemProperty(named = "synfp.slow", matches = "true")
class CopyAuditTest {
  private static final List<GreyImage> PRINTS =
      Population.of(
              Recipe.preset("easy")
                  .withGenerator("gabor")
                  .withSize(256, 288)
                  .withSubjects(4)
                  .withFingers(1)
                  .withImpressions(1))
          .impressions()
          .map(Impression::image)
          .toList();

  private static final Evaluation SOURCE_AFIS = Evaluation.of("sourceafis");

  @Test
  void croppedCopyIsLinkedAtEveryScale() throws IOException {
    Map<String, GreyImage> synthetic = new LinkedHashMap<>();
    for (int ppi : new int[] {250, 333, 400, 600, 750, 1000}) {
      synthetic.put("at " + ppi, rescaleUntagged(cropImage(PRINTS.get(0)), ppi));
    }
    synthetic.put("unrelated", PRINTS.get(1));
    Audit audit = SOURCE_AFIS.audit(Prints.of(synthetic), createPrints(PRINTS.get(0)));
    assertThat(audit.entries(Status.LINKABLE)).hasSize(6);
    assertThat(audit.entries(Status.ANONYMOUS))
        .extracting(Entry::name)
        .containsExactly("unrelated");
    assertThat(audit.verdict()).isEqualTo(Verdict.ABOVE_CHANCE);
  }

  @Test
  void realPrintAtAnotherScaleLinksItsCopy() throws IOException {
    Prints real =
        createPrints(
            rescaleUntagged(PRINTS.get(0), 1000),
            rescaleUntagged(PRINTS.get(1), 333),
            PRINTS.get(2));
    Audit audit =
        SOURCE_AFIS.audit(
            createPrints(cropImage(PRINTS.get(0)), HorizontalFlip.of(cropImage(PRINTS.get(1)))),
            real);
    assertThat(audit.entries(Status.LINKABLE))
        .extracting(Entry::nearest)
        .containsExactly("IMG_0", "IMG_1");
  }

  @Test
  void faintResidueBesideTheFingerIsLinkedInEitherSet() throws IOException {
    Prints synthetic =
        createPrints(
            addResidue(PRINTS.get(1), PRINTS.get(0)), addResidue(PRINTS.get(1), PRINTS.get(2)));
    for (GreyImage real : List.of(PRINTS.get(0), addResidue(PRINTS.get(3), PRINTS.get(0)))) {
      assertThat(SOURCE_AFIS.audit(synthetic, createPrints(real)).entries())
          .extracting(Entry::status)
          .containsExactly(Status.LINKABLE, Status.ANONYMOUS);
    }
  }

  @Test
  void identicalImageIsAboveChanceRegardlessOfScore() throws IOException {
    GreyImage image = GreyImage.of(2, 2, new byte[] {1, 2, 3, 4});
    Evaluation neverMatches = Evaluation.of(new StubMatcher((a, b) -> 0)).withThreshold(1);
    Audit audit =
        neverMatches.audit(createPrints(image, HorizontalFlip.of(image)), createPrints(image));
    assertThat(audit.beyondChance()).hasSize(2);
    assertThat(audit.verdict()).isEqualTo(Verdict.ABOVE_CHANCE);
  }

  @Test
  void rescaledImageIsAboveChanceRegardlessOfScore() throws IOException {
    Prints synthetic =
        createPrints(
            rescaleUntagged(PRINTS.get(0), 250),
            HorizontalFlip.of(rescaleUntagged(PRINTS.get(0), 600)),
            PRINTS.get(1));
    Evaluation neverMatches = Evaluation.of(new StubMatcher((a, b) -> 0)).withThreshold(1);
    assertThat(neverMatches.audit(synthetic, createPrints(PRINTS.get(0))).beyondChance())
        .extracting(Entry::name)
        .containsExactly("IMG_0", "IMG_1");
  }

  @Test
  void matchOfAnUncalibratedMatcherIsAboveChanceOnlyForACopy() throws IOException {
    Evaluation alwaysMatches = Evaluation.of(new StubMatcher((a, b) -> 1)).withThreshold(1);
    Prints real = createPrints(PRINTS.get(0));
    Prints copy = createPrints(cropImage(PRINTS.get(0)));
    assertThat(alwaysMatches.audit(copy, real).verdict()).isEqualTo(Verdict.ABOVE_CHANCE);
    assertThat(alwaysMatches.audit(createPrints(PRINTS.get(1)), real).verdict())
        .isEqualTo(Verdict.NOT_PASSED);
  }

  @Test
  void imageWithoutMeasurableRidgesIsNotCompared() throws IOException {
    Audit audit =
        Evaluation.of(new StubMatcher(StubMatcher.PERFECT))
            .withThreshold(50)
            .audit(
                createPrints(GreyImage.of(99, 99, new byte[99 * 99])),
                StubMatcher.createPrints(2, 1));
    assertThat(audit.entries(Status.NOT_COMPARED))
        .extracting(Entry::doubt)
        .containsExactly(AuditImage.UNKNOWN_SCALE);
  }

  /** Names the images so that the names identify no finger. */
  private static Prints createPrints(GreyImage... images) {
    Map<String, GreyImage> named = new LinkedHashMap<>();
    for (GreyImage image : images) {
      named.put("IMG_" + named.size(), image);
    }
    return Prints.of(named);
  }

  private static GreyImage rescaleUntagged(GreyImage image, int ppi) {
    GreyImage scaled = Images.resample(image, ppi);
    return GreyImage.of(scaled.width(), scaled.height(), scaled.pixels());
  }

  /** Removes the bottom fifth, so that only a matcher can link the result. */
  private static GreyImage cropImage(GreyImage image) {
    int height = image.height() * 4 / 5;
    return GreyImage.of(
        image.width(), height, Arrays.copyOf(image.pixels(), image.width() * height));
  }

  /**
   * Returns a noisy image with {@code residue}, at a contrast of 12 grey levels, to the left of
   * {@code finger}.
   */
  private static GreyImage addResidue(GreyImage finger, GreyImage residue) {
    Random random = new Random(1);
    int width = residue.width() + finger.width();
    byte[] pixels = new byte[width * finger.height()];
    for (int i = 0; i < pixels.length; i++) {
      int x = i % width;
      double grey =
          x < residue.width()
              ? 223 + 12 * residue.get(x, i / width) / 255.0
              : 10 + 225 * finger.get(x - residue.width(), i / width) / 255.0;
      pixels[i] = (byte) Math.round(grey + random.nextGaussian());
    }
    return GreyImage.of(width, finger.height(), pixels);
  }
}
