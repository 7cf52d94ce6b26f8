package org.synfp.torch.learned;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.synfp.api.Chance;
import org.synfp.api.Contact;
import org.synfp.api.GreyImage;
import org.synfp.core.Impression;
import org.synfp.core.Population;
import org.synfp.core.Recipe;
import org.synfp.torch.Device;

class LearnedTrainingTest {
  /** Simulates a sensor with a grey background. */
  private static GreyImage darkenImage(GreyImage image) {
    byte[] pixels = image.pixels();
    for (int i = 0; i < pixels.length; i++) {
      pixels[i] = (byte) ((pixels[i] & 0xff) * 2 / 5);
    }
    return GreyImage.of(image.width(), image.height(), pixels);
  }

  private static double computeCentreMeanGrey(GreyImage image) {
    return IntStream.range(0, 80 * 80)
        .map(i -> image.get(image.width() / 2 - 40 + i % 80, image.height() / 2 - 40 + i / 80))
        .average()
        .orElseThrow();
  }

  @Test
  @EnabledIfSystemProperty(named = "synfp.slow", matches = "true")
  void modelLearnsDarkSensorAndSurvivesRoundTrip(@TempDir Path directory) throws IOException {
    Recipe recipe = Recipe.preset("easy").withSubjects(2).withImpressions(4).withSize(440, 96);
    List<Impression> impressions = Population.of(recipe).impressions().toList();
    List<GreyImage> prints =
        impressions.stream().map(impression -> darkenImage(impression.image())).toList();
    LearnedModel model = new LearnedTraining().device(Device.CPU).steps(60).train(prints);

    Contact contact = impressions.get(0).contact();
    GreyImage rendered = model.generator(Device.CPU).render(contact, new Chance(1));
    assertThat(rendered.get(0, 0)).isCloseTo(prints.get(0).get(0, 0), within(3));
    assertThat(computeCentreMeanGrey(rendered))
        .isCloseTo(computeCentreMeanGrey(prints.get(0)), within(30.0));

    Path file = directory.resolve("dim.safetensors");
    model.save(file);
    assertThat(LearnedModel.load(file).generator(Device.CPU).render(contact, new Chance(1)))
        .isEqualTo(rendered);
  }

  @Test
  void trainRejectsBlankImages() {
    List<GreyImage> blankImages = Collections.nCopies(8, GreyImage.of(80, 80, new byte[80 * 80]));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> new LearnedTraining().train(blankImages))
        .withMessageContaining("0 of 8");
  }
}
