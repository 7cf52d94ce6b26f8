package org.synfp.core;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class BatchRenderingTest {
  @Test
  void renderAllKeepsOrderAndPixelsAcrossProfiles() {
    CaptureProfile plain = CaptureProfile.preset("optical").withImpressions(2).withSize(64, 64);
    CaptureProfile latent = CaptureProfile.preset("latent").withImpressions(1).withSize(96, 96);
    Population population =
        Population.of(
            Recipe.preset("optical")
                .withSubjects(2)
                .withFingers(1)
                .withProfiles(List.of(plain, latent)));
    List<Impression> impressions = population.impressions().toList();

    List<Impression> rendered = Impression.renderAll(impressions);

    assertThat(population.batchSize()).isEqualTo(1);
    assertThat(rendered).hasSize(6);
    for (int i = 0; i < rendered.size(); i++) {
      assertThat(rendered.get(i).name()).isEqualTo(impressions.get(i).name());
      assertThat(rendered.get(i).image())
          .isEqualTo(impressions.get(i).image())
          .isSameAs(rendered.get(i).image());
    }
  }
}
