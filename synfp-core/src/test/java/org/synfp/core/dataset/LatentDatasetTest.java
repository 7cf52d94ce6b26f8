package org.synfp.core.dataset;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.synfp.api.GreyImage;
import org.synfp.api.Options;
import org.synfp.core.Impression;
import org.synfp.core.Mark;
import org.synfp.core.Population;
import org.synfp.core.Recipe;
import org.synfp.encoding.Images;

class LatentDatasetTest {
  private static final Recipe PAIR_RECIPE =
      Recipe.preset("latent").withSubjects(1).withFingers(1).withImpressions(2).withSize(240, 280);

  @TempDir Path directory;

  @Test
  void latentResolutionMaskAndGradeRoundTrip() throws IOException {
    Recipe recipe = PAIR_RECIPE.withPpi(1000).withLatents(Options.NONE.with("overlay", 1));
    Dataset.write(recipe, directory);
    Dataset dataset = Dataset.open(directory);
    Impression mark = Population.of(recipe).impressions().toList().get(1);
    assertThat(dataset.recipe()).isEqualTo(recipe);
    try (Stream<Entry> stream = dataset.entries()) {
      List<Entry> entries = stream.toList();
      assertThat(entries.get(0).mark()).isEmpty();
      assertThat(entries.get(1).mark()).isPresent().isEqualTo(mark.mark());
      assertThat(entries.get(1).image()).isEqualTo(mark.image());
      assertThat(entries.get(1).template().ppi()).isEqualTo(1000);
      assertThat(entries.get(1).template().minutiae()).hasSameSizeAs(mark.truth().minutiaIds());
    }
    assertThat(directory.resolve("masks/000/1_2_2.png"))
        .hasBinaryContent(Images.png(mark.truth().mask()));
    assertThat(mark.truth().overlayMask().pixels()).contains(255);
    assertThat(directory.resolve("overlays/000/1_2_2.png"))
        .hasBinaryContent(Images.png(mark.truth().overlayMask()));
    assertThat(Images.read(directory.resolve("overlays/000/1_2_1.png")).pixels()).containsOnly(0);
    assertThat(dataset.verify().isValid()).isTrue();

    Path manifest = directory.resolve("manifest.csv");
    Files.writeString(
        manifest, Files.readString(manifest).replaceAll(",(good|bad|ugly),", ",reference,"));
    assertThat(dataset.verify().isValid()).isFalse();
  }

  @Test
  void identityDependsOnPhotoContentNotDirectory() throws IOException {
    Path outputDirectory = directory.resolve("out");
    Dataset.write(createRecipe(createPhotoDirectory("first", 200)), outputDirectory);
    assertThat(
            Dataset.write(createRecipe(createPhotoDirectory("moved", 200)), outputDirectory)
                .verify()
                .isValid())
        .isTrue();
    Recipe otherRecipe = createRecipe(createPhotoDirectory("other", 190));
    assertThatIOException()
        .isThrownBy(() -> Dataset.write(otherRecipe, outputDirectory))
        .withMessageContaining("backgrounds_checksum");
    RecipeFile written = RecipeFile.read(outputDirectory.resolve("recipe.json"));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> written.checkReproducedBy(Population.of(otherRecipe)))
        .withMessageContaining("other background photos");
  }

  @Test
  void darkPhotoGetsLightRidgesAndCorruptPhotoIsReported() throws IOException {
    Path photoDirectory = createPhotoDirectory("dark", 40);
    Impression mark = Population.of(createRecipe(photoDirectory)).impressions().toList().get(1);
    assertThat(mark.mark().map(Mark::surface)).contains(Mark.Surface.PHOTO);
    assertThat(mark.mark().orElseThrow().development())
        .isIn(Mark.Development.WHITE_POWDER, Mark.Development.CYANOACRYLATE);

    Files.writeString(photoDirectory.resolve("torn.png"), "no image");
    assertThatThrownBy(() -> Population.of(createRecipe(photoDirectory)))
        .isInstanceOf(UncheckedIOException.class)
        .hasMessageContaining("torn.png");
  }

  private static Recipe createRecipe(Path photoDirectory) {
    return PAIR_RECIPE.withLatents(Options.NONE.with("backgrounds", photoDirectory.toString()));
  }

  private Path createPhotoDirectory(String name, int greyLevel) throws IOException {
    byte[] pixels = new byte[90 * 70];
    Arrays.fill(pixels, (byte) greyLevel);
    Path photoDirectory = Files.createDirectory(directory.resolve(name));
    Images.write(GreyImage.of(90, 70, pixels), photoDirectory.resolve("wall.png"));
    return photoDirectory;
  }
}
