package org.synfp.eval.quality;

import java.util.List;
import java.util.stream.Stream;
import org.synfp.api.GreyImage;
import org.synfp.core.CaptureProfile;
import org.synfp.core.Impression;
import org.synfp.core.Population;
import org.synfp.core.Recipe;
import org.synfp.core.SlapSegment;

/**
 * A kind of generated print: one capture profile, with the people of its preset.
 *
 * @param weight the factor of the subject count, which is larger where the scores vary more
 */
record GeneratedSource(String name, Recipe recipe, int weight) {
  /** Every capture method, bundled sensor and built-in renderer. */
  static final List<GeneratedSource> ALL =
      List.of(
          ofPreset("optical"),
          ofPreset("capacitive").withWeight(5),
          ofPreset("desktop").withWeight(2),
          ofPreset("small-160"),
          ofPreset("easy"),
          ofPreset("hard"),
          ofPreset("optical").withGenerator("gabor"),
          ofPreset("paper").withGenerator("gabor"),
          new GeneratedSource("ink", createRecipe("optical", "ink"), 1),
          ofPreset("rolled"),
          ofPreset("rolled").withGenerator("ink"),
          ofPreset("slap"),
          ofPreset("latent"),
          ofPreset("contactless"));

  private static GeneratedSource ofPreset(String name) {
    return new GeneratedSource(name, createRecipe(name, name), 1);
  }

  private static Recipe createRecipe(String presetName, String profileName) {
    return Recipe.preset(presetName)
        .withProfiles(List.of(CaptureProfile.preset(profileName).withImpressions(1)));
  }

  private GeneratedSource withGenerator(String generatorName) {
    return new GeneratedSource(
        name + ", " + generatorName, recipe.withGenerator(generatorName), weight);
  }

  private GeneratedSource withWeight(int newWeight) {
    return new GeneratedSource(name, recipe, newWeight);
  }

  /** Returns one print of each finger of each subject. Slaps are cropped to their fingers. */
  List<GreyImage> generateImages(long seed, int subjectCount) {
    Population population =
        Population.of(recipe.withSeed(seed).withSubjects(weight * subjectCount).withFingers(10));
    Stream<GreyImage> images =
        recipe.profiles().get(0).isSlap()
            ? population.slaps().flatMap(slap -> slap.segments().stream()).map(SlapSegment::image)
            : population.impressions().map(Impression::image);
    return images.toList();
  }
}
