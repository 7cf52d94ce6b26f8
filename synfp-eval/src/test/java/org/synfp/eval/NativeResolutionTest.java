package org.synfp.eval;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.synfp.api.GreyImage;
import org.synfp.api.Matcher;
import org.synfp.core.Impression;
import org.synfp.core.Population;
import org.synfp.core.Recipe;
import org.synfp.core.dataset.Dataset;
import org.synfp.encoding.Images;

@EnabledIfSystemProperty(named = "synfp.slow", matches = "true")
class NativeResolutionTest {
  private static final Recipe RECIPE =
      Recipe.preset("easy")
          .withGenerator("gabor")
          .withSubjects(2)
          .withFingers(1)
          .withImpressions(2)
          .withSize(96, 96)
          .withPpi(1000);

  @TempDir Path directory;

  /** Records the resolution of each image. */
  private record RecordingMatcher(boolean usesNativeResolution, Set<Integer> resolutions)
      implements Matcher.OfImages<Integer> {
    @Override
    public String name() {
      return "recording";
    }

    @Override
    public Integer enrol(GreyImage image) {
      resolutions.add(image.ppi());
      return image.width() * 500 / image.ppi();
    }

    @Override
    public double compare(Integer probe, Integer candidate) {
      return 0;
    }
  }

  private interface Workflow {
    void run(Evaluation evaluation) throws IOException;
  }

  private static Set<Integer> collectResolutions(boolean isNative, Workflow workflow)
      throws IOException {
    RecordingMatcher matcher = new RecordingMatcher(isNative, ConcurrentHashMap.newKeySet());
    workflow.run(Evaluation.of(matcher).withThreshold(1));
    return matcher.resolutions();
  }

  @Test
  void onlyMatcherThatAsksReceivesNativeResolution() throws IOException {
    Population population = Population.of(RECIPE);
    Dataset dataset = Dataset.write(RECIPE, directory.resolve("dataset"));
    Path scans = Files.createDirectory(directory.resolve("scans"));
    Map<String, GreyImage> images = new TreeMap<>();
    for (Impression impression : population.impressions().toList()) {
      images.put(impression.name(), impression.image());
      Images.write(impression.image(), scans.resolve(impression.name() + ".png"));
    }
    List<Workflow> workflows =
        List.of(
            e -> e.run(Prints.of(population)),
            e -> e.run(Prints.of(images)),
            e -> e.run(Prints.open(dataset.folder())),
            e -> e.run(Prints.open(scans)),
            e -> GallerySearch.of(e, population).withProbes(1, 1).run(),
            e -> GallerySearch.of(e, population).withProbes(1, 1).run(dataset));
    for (Workflow workflow : workflows) {
      assertThat(collectResolutions(true, workflow)).containsExactly(1000);
      assertThat(collectResolutions(false, workflow)).containsExactly(500);
    }

    Workflow audit = e -> e.audit(Prints.of(population), Prints.images(scans));
    assertThat(collectResolutions(true, audit)).containsExactlyInAnyOrder(500, 1000);
    assertThat(collectResolutions(false, audit)).containsExactly(500);
  }

  @Test
  void reportAt500PpiIsBaselineForNativeResolution() throws IOException {
    Prints prints = Prints.open(Dataset.write(RECIPE, directory.resolve("dataset")).folder());
    Path baseline = directory.resolve("baseline");
    collectResolutions(false, e -> e.run(prints).write(baseline));
    collectResolutions(
        true, e -> assertThat(e.withBaseline(baseline).run(prints).baseline()).isPresent());
  }
}
