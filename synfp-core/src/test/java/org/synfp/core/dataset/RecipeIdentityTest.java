package org.synfp.core.dataset;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;

class RecipeIdentityTest {
  @Test
  void differenceOfProfilesNamesOneSetting() throws IOException {
    String json =
        "{\"profiles\": [{\"preset\": \"ink\"}, {\"preset\": \"hard\", \"width\": %s}%s]}";
    RecipeIdentity identity = RecipeIdentity.of(RecipeFile.parse(json.formatted(64, "")));

    assertThat(identity.findDifference(RecipeFile.parse(json.formatted(96, ""))))
        .contains("width 64, not 96 in profile 'hard'");
    assertThat(
            identity.findDifference(
                RecipeFile.parse(json.formatted(64, ", {\"preset\": \"easy\"}"))))
        .contains("2 listed profiles, not 3");
  }
}
