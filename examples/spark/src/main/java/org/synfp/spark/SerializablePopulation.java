package org.synfp.spark;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Serializable;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.synfp.core.Population;
import org.synfp.core.dataset.Output;
import org.synfp.core.dataset.RecipeFile;

/**
 * The serialisable form of a population, from which each executor recreates it.
 *
 * @param inputRecipeJson the recipe including {@code device}, which stored recipes omit
 * @param storedRecipeJson the recipe with its release and checksums, which every executor must
 *     reproduce
 */
record SerializablePopulation(String inputRecipeJson, String storedRecipeJson)
    implements Serializable {
  /** Parquet readers skip file names that begin with an underscore. */
  private static final String RECIPE_FILE_NAME = "_recipe.json";

  static SerializablePopulation of(RecipeFile inputRecipe) {
    Population population = Population.of(inputRecipe.recipe());
    inputRecipe.checkReproducedBy(population);
    return new SerializablePopulation(
        inputRecipe.json(), RecipeFile.of(population, inputRecipe.output()).json());
  }

  static SerializablePopulation read(Path gallery, Configuration hadoopConfiguration)
      throws IOException {
    Path file = new Path(gallery, RECIPE_FILE_NAME);
    if (!file.getFileSystem(hadoopConfiguration).exists(file)) {
      throw new IOException(gallery + " is not a complete gallery: missing " + RECIPE_FILE_NAME);
    }
    try (InputStream in = file.getFileSystem(hadoopConfiguration).open(file)) {
      return of(RecipeFile.parse(new String(in.readAllBytes(), UTF_8)));
    }
  }

  void write(Path gallery, Configuration hadoopConfiguration) throws IOException {
    try (OutputStream out =
        gallery.getFileSystem(hadoopConfiguration).create(new Path(gallery, RECIPE_FILE_NAME))) {
      out.write(storedRecipeJson.getBytes(UTF_8));
    }
  }

  Population createPopulation() throws IOException {
    Population population = Population.of(RecipeFile.parse(inputRecipeJson).recipe());
    RecipeFile.parse(storedRecipeJson).checkReproducedBy(population);
    return population;
  }

  Output parseOutput() throws IOException {
    return RecipeFile.parse(storedRecipeJson).output();
  }
}
