package org.synfp.torch.gan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.DoubleBinaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.synfp.api.GreyImage;
import org.synfp.api.Point;
import org.synfp.core.analysis.RidgeAnalysis;
import org.synfp.core.analysis.RidgePeriodEstimate;
import org.synfp.encoding.Images;
import org.synfp.encoding.PrintReader;
import org.synfp.torch.Progress;

class PatchesTest {
  private static final GreyImage LOOP =
      createRidgeImage((x, y) -> y < 90 ? Math.hypot(x - 140, y - 90) : Math.abs(x - 140));
  private static final GreyImage ARCH = createRidgeImage((x, y) -> y + 12 * Math.cos(x / 38));
  private static final GreyImage BLANK = createRidgeImage((x, y) -> 0);

  @TempDir Path directory;

  private static GreyImage createRidgeImage(DoubleBinaryOperator distance) {
    byte[] pixels = new byte[240 * 240];
    for (int i = 0; i < pixels.length; i++) {
      double ridgeDistance = distance.applyAsDouble(i % 240, Math.floorDiv(i, 240));
      pixels[i] = (byte) (int) (128 + 100 * Math.cos(2 * Math.PI * ridgeDistance / 9));
    }
    return GreyImage.of(240, 240, pixels);
  }

  @Test
  void patchIsCentredOnCoreAtAnyResolution() {
    for (GreyImage print : List.of(LOOP, Images.resample(LOOP, 1000))) {
      List<GreyImage> patches = new Patches(256, 1000).cut(print);
      assertThat(patches).singleElement().hasToString("GreyImage(256x256, 1000 ppi)");
      assertThat(RidgeAnalysis.of(Images.resample(patches.get(0), 500)).detectCores())
          .singleElement()
          .matches(core -> core.distance(new Point(64, 64)) < 6);
    }
  }

  @Test
  void archYieldsOnePatchAndBlankImageYieldsNone() {
    assertThat(new Patches(64, 250).cut(ARCH)).hasSize(1);
    assertThat(new Patches(64, 250).cut(BLANK)).isEmpty();
  }

  /** Like a letter, a single ring has a core's orientation field but no periodic ridges. */
  @Test
  void ringOnBackgroundIsNotACore() {
    DoubleBinaryOperator ring =
        (x, y) -> Math.max(0, 4.5 - 2 * Math.abs(Math.hypot(x - 170, y - 120) - 14));
    GreyImage background = createRidgeImage(ring);
    GreyImage latent = createRidgeImage((x, y) -> x < 100 ? y : ring.applyAsDouble(x, y));

    assertThat(RidgeAnalysis.of(background).detectCores()).isNotEmpty();
    assertThat(new Patches(64, 500).cut(background)).isEmpty();
    assertThat(new Patches(64, 500).cut(latent))
        .singleElement()
        .matches(patch -> RidgePeriodEstimate.of(patch).isPresent());
  }

  @Test
  void smallImageIsPaddedWithWhite() {
    GreyImage patch = new Patches(256, 500).cut(ARCH).get(0);
    assertThat(patch.get(7, 100)).isEqualTo(255);
    assertThat(patch.get(8, 8)).isEqualTo(ARCH.get(0, 0));
  }

  @Test
  void cutAllReusesCacheAndRejectsDifferentPrints() throws IOException {
    Path printDirectory = Files.createDirectory(directory.resolve("real"));
    Path patchDirectory = directory.resolve("cut");
    Images.write(LOOP, printDirectory.resolve("loop.png"));
    Images.write(BLANK, printDirectory.resolve("blank.png"));
    Patches patches = new Patches(64, 250);
    PrintReader reader = PrintReader.standard();
    assertThat(patches.cutAll(reader.images(printDirectory), patchDirectory, Progress.NONE))
        .isEqualTo(patches.cut(LOOP));
    Progress failOnExtraction =
        (stage, completedCount, total, note) -> assertThat(stage).isNotEqualTo("cutting");
    assertThat(patches.cutAll(reader.images(printDirectory), patchDirectory, failOnExtraction))
        .hasSize(1);

    Images.write(ARCH, printDirectory.resolve("loop.png"));
    assertThatIOException()
        .isThrownBy(
            () -> patches.cutAll(reader.images(printDirectory), patchDirectory, failOnExtraction))
        .withMessageContaining("other settings (real prints:");
  }
}
