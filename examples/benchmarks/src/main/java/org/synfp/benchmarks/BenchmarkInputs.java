package org.synfp.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.synfp.api.GreyImage;
import org.synfp.api.Minutia;
import org.synfp.api.Template;
import org.synfp.core.Impression;
import org.synfp.core.Population;
import org.synfp.core.Recipe;
import org.synfp.core.dataset.Dataset;
import org.synfp.core.dataset.Shard;
import org.synfp.encoding.Conversion;
import org.synfp.encoding.Format;
import org.synfp.encoding.PrintReader;
import org.synfp.encoding.ProgressListener;

/**
 * Creates the benchmark inputs from {@code seed}. Files are written once, and returned as paths
 * relative to {@code directory}.
 */
record BenchmarkInputs(Path directory, long seed) {
  /** As in the FVC sets. */
  static final int IMPRESSIONS_PER_FINGER = 8;

  Recipe createRecipe(String preset) {
    return Recipe.preset(preset).withSeed(seed);
  }

  /** Returns the recipe of the input prints, with the fastest generator. */
  Recipe createInputRecipe() {
    return createRecipe("optical").withGenerator("gabor");
  }

  /** Prepares a dataset of {@code printCount} prints, in complete fingers. */
  String prepareSyntheticDataset(int printCount) throws IOException {
    return prepareDataset("prints-" + printCount, createInputRecipe(), printCount);
  }

  /** Prepares a dataset from a different seed, which substitutes for real prints. */
  String prepareMockRealDataset(int printCount) throws IOException {
    return prepareDataset("others-" + printCount, createInputRecipe().withSeed(~seed), printCount);
  }

  /** Prepares the prints of {@link #prepareSyntheticDataset} as two shards. */
  List<String> prepareShards(int printCount) throws IOException {
    List<String> names = new ArrayList<>();
    for (Shard shard : List.of(new Shard(1, 2), new Shard(2, 2))) {
      String name = "shard-" + shard.number() + "-" + printCount;
      Dataset.writer(createPopulation(createInputRecipe(), printCount))
          .writeShard(shard, resolvePath(name));
      names.add(name);
    }
    return names;
  }

  /**
   * Converts the dataset of {@link #prepareSyntheticDataset} to a plain directory in {@code
   * format}.
   */
  String prepareConvertedFiles(Format format, int printCount) throws IOException {
    String name = format + "-" + printCount;
    if (!Files.exists(resolvePath(name))) {
      Conversion.of(PrintReader.standard().withNotices(notice -> {}))
          .to(List.of(format))
          .run(
              resolvePath(prepareSyntheticDataset(printCount)),
              resolvePath(name),
              ProgressListener.NONE);
    }
    return name;
  }

  /** Tiles {@code printCount} 400x500 prints into one image, in two rows if there are several. */
  GreyImage createTiledImage(int printCount) {
    List<GreyImage> tiles =
        generateImpressions(printCount).stream().map(Impression::image).toList();
    int width = tiles.get(0).width();
    int height = tiles.get(0).height();
    int columnCount = (printCount + 1) / 2;
    byte[] pixels = new byte[printCount * width * height];
    for (int i = 0; i < pixels.length; i++) {
      int x = i % (columnCount * width);
      int y = i / (columnCount * width);
      pixels[i] = (byte) tiles.get(y / height * columnCount + x / width).get(x % width, y % height);
    }
    return GreyImage.of(columnCount * width, printCount / columnCount * height, pixels);
  }

  /**
   * Returns at most {@code maxMinutiaCount} minutiae of the image from {@link #createTiledImage}.
   */
  Template createTiledTemplate(int printCount, int maxMinutiaCount) {
    List<Minutia> minutiae = new ArrayList<>();
    int columnCount = (printCount + 1) / 2;
    List<Template> tiles =
        generateImpressions(printCount).stream().map(i -> i.truth().template()).toList();
    int width = tiles.get(0).width();
    int height = tiles.get(0).height();
    for (int i = 0; i < printCount; i++) {
      int left = i % columnCount * width;
      int top = i / columnCount * height;
      tiles.get(i).minutiae().stream()
          .limit(maxMinutiaCount / printCount)
          .forEach(
              m -> minutiae.add(Minutia.of(left + m.x(), top + m.y(), m.direction(), m.type())));
    }
    return Template.of(columnCount * width, printCount / columnCount * height, minutiae);
  }

  Path resolvePath(String name) {
    return directory.resolve(name);
  }

  private List<Impression> generateImpressions(int printCount) {
    Recipe recipe = createInputRecipe().withSubjects(printCount).withFingers(1).withImpressions(1);
    return Population.of(recipe).impressions().toList();
  }

  private String prepareDataset(String name, Recipe recipe, int printCount) throws IOException {
    if (!Files.exists(resolvePath(name))) {
      Dataset.writer(createPopulation(recipe, printCount)).write(resolvePath(name));
    }
    return name;
  }

  private static Population createPopulation(Recipe recipe, int printCount) {
    int impressionCount = Math.min(printCount, IMPRESSIONS_PER_FINGER);
    return Population.of(
        recipe
            .withSubjects(printCount / impressionCount)
            .withFingers(1)
            .withImpressions(impressionCount));
  }
}
