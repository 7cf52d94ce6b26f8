package org.synfp.core.capture.contactless;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.synfp.api.GreyImage;
import org.synfp.core.CaptureProfile;
import org.synfp.core.FingerPosition;
import org.synfp.core.Impression;
import org.synfp.core.Population;
import org.synfp.core.Recipe;
import org.synfp.core.Recipe.Step;
import org.synfp.core.Subject;
import org.synfp.encoding.ColourImage;

class ContactlessPrintTest {
  private static Subject createSubject(Step capture) {
    CaptureProfile profile =
        CaptureProfile.preset("contactless").withSize(240, 240).withCapture(capture);
    return Population.of(Recipe.preset("contactless").withProfiles(List.of(profile))).subject(1);
  }

  private static Impression createImpression(Step capture) {
    return createSubject(capture).finger(FingerPosition.RIGHT_INDEX).impression(1);
  }

  @Test
  void imageIsDarkOnTheRidgesOfTheGroundTruth() {
    Impression impression = createImpression(Step.of("contactless").with("light-angle", 0));
    float[] heights = impression.contact().ridges().toArray();
    byte[] mask = impression.truth().mask().pixels();
    byte[] pixels = impression.image().pixels();

    int agreementCount = 0;
    int pixelCount = 0;
    for (int i = 0; i < pixels.length; i++) {
      if (mask[i] != 0 && Math.abs(heights[i]) > 0.5) {
        pixelCount++;
        agreementCount += (heights[i] > 0) == ((pixels[i] & 0xff) < 132) ? 1 : 0;
      }
    }
    assertThat(pixelCount).isGreaterThan(20_000);
    assertThat(agreementCount).isGreaterThan(pixelCount * 85 / 100);
  }

  @Test
  void photoDependsOnTheSkinToneAndTheDistance() {
    Step capture = Step.of("contactless").with("distance", 200);
    ColourImage light = createImpression(capture.with("skin-tone", 0)).photo().orElseThrow();
    ColourImage dark = createImpression(capture.with("skin-tone", 1)).photo().orElseThrow();
    ColourImage near = createImpression(capture.with("distance", 100)).photo().orElseThrow();

    assertThat(getCentreLevel(light.red())).isGreaterThan(getCentreLevel(light.blue()));
    assertThat(getCentreLevel(dark.blue())).isLessThan(getCentreLevel(light.blue()) - 20);
    assertThat(near.red().width())
        .isBetween(2 * light.red().width() - 3, 2 * light.red().width() + 3);
  }

  @Test
  void rejectsAFrameThatNoFingertipNeeds() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Population.of(Recipe.preset("contactless").withSize(1001, 500)))
        .withMessageContaining("contactless capture at 500 ppi is 1000");
  }

  private static int getCentreLevel(GreyImage plane) {
    return plane.get(plane.width() / 2, plane.height() / 2);
  }
}
