package org.synfp.eval.quality;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.synfp.api.GreyImage;
import org.synfp.api.Plugins;
import org.synfp.api.QualityScorer;

class Nfiq2EstimateTest {
  private final QualityScorer scorer = Plugins.find(QualityScorer.class, "nfiq2-estimate");
  private final GreyImage print = QualityFixtures.PRINTS.get(0);

  @Test
  void estimateIsCloseToNfiq2OnGeneratedPrints() throws IOException {
    assertThat(scorer.scoreAll(QualityFixtures.PRINTS))
        .containsExactly(QualityFixtures.readRecordedScores(), within(12.0));
  }

  @Test
  void scoreIsNaNUnlessImageIsSinglePrint() {
    List<GreyImage> images =
        List.of(
            QualityFixtures.BLANK,
            QualityFixtures.createImage(300, 400, (x, y) -> 0),
            QualityFixtures.createImage(300, 400, (x, y) -> 127),
            QualityFixtures.createImage(1, 1, (x, y) -> 0),
            QualityFixtures.createImage(90, 90, (x, y) -> print.get(x + 100, y + 150)),
            QualityFixtures.createImage(
                1200, 1200, (x, y) -> print.get(x % print.width(), y % print.height())),
            GreyImage.of(print.width(), print.height(), 1, print.pixels()),
            GreyImage.of(print.width(), print.height(), Integer.MAX_VALUE, print.pixels()));
    assertThat(images).allSatisfy(image -> assertThat(scorer.score(image)).isNaN());
  }

  @Test
  void whiteBorderIsCropped() {
    GreyImage padded =
        QualityFixtures.createImage(
            1000,
            print.height(),
            (x, y) -> x >= 300 && x < 300 + print.width() ? print.get(x - 300, y) : 255);
    assertThat(scorer.score(padded)).isCloseTo(scorer.score(print), within(10.0));
  }

  @Test
  void otherResolutionsAreResampled() {
    GreyImage upscaled =
        QualityFixtures.createImage(
            2 * print.width(), 2 * print.height(), (x, y) -> print.get(x / 2, y / 2));
    GreyImage upscaledAt1000Ppi =
        GreyImage.of(upscaled.width(), upscaled.height(), 1000, upscaled.pixels());
    assertThat(scorer.score(upscaledAt1000Ppi)).isCloseTo(scorer.score(print), within(6.0));
    assertThat(scorer.score(upscaled)).isLessThan(scorer.score(print) - 10);
  }
}
