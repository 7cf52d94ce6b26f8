package org.synfp.core.dataset;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Maps;
import com.google.common.hash.Hashing;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.synfp.core.Recipe;

/**
 * Pins the bytes of a small dataset of each preset, and of the {@code gabor} generator. A recipe
 * gives the same bytes throughout a release, so a refactoring must keep these digests, and a
 * released version's must never change.
 */
class PinnedDigestsTest {
  @ParameterizedTest
  @CsvSource({
    "optical, d776736f105f634b, 9038b04d0ebdf264, 671a5224555043ba",
    "small-96, 55b05bc4e08c0be9, b107e8c49cb30885, eb1c3233ad6b256f",
    "gabor, f6baa49550f690e9, 9038b04d0ebdf264, 7d8d91e567282a1c",
    "easy, db24dbbe3c012a70, 6527ed0480ded08b, 3e8fb2252dc73ce4",
    "hard, 7935148048f43a1e, b11fe5d8fa94d73e, 07048b11e2eaeb0d",
    "paper, 0de06a82493819d5, 232e00843c0782f5, 5421ef44c6e3c991",
    "latent, b49a6f57cf173479, bd89f8a891b8a800, 0a8a86f611d4c6ee",
    "rolled, 51f5ac29d4093581, c942e8dd2cc8f535, ed4e3e322b15b810",
    "slap, 1925829ca08b0554, a385f7014fda682a, cb408d97b1868179",
    "contactless, 902466d494af9a38, 2d9a925657cc707c, 0f625f5b983c5182",
    "capacitive, 43c4ca96d552869b, 4452df2bf8dec3c5, b189c0a445c6315a",
    "training, 0da565fbbff9be4e, db35f825afb3ca11, 9a682bd08e9780a5",
    "desktop, 287d268426b55e67, 7716491ce7058fac, 8d28427a383e0aff",
  })
  void presetKeepsDigests(
      String preset, String images, String templates, String manifest, @TempDir Path directory)
      throws IOException {
    Recipe base =
        preset.equals("gabor")
            ? Recipe.preset("optical").withGenerator("gabor")
            : Recipe.preset(preset);
    Recipe recipe = base.withSubjects(2).withFingers(1).withImpressions(2);
    Dataset.write(recipe, directory);

    Map<String, String> checksums = DatasetFixtures.computeChecksums(directory);
    assertThat(
            List.of(
                computeDigest(checksums, "images.*\\.png"),
                computeDigest(checksums, "images.*\\.(iso|xyt)"),
                computeDigest(checksums, "manifest\\.csv")))
        .as("the digests of images, templates and manifest")
        .isEqualTo(List.of(images, templates, manifest));
  }

  private static String computeDigest(Map<String, String> checksums, String pathPattern) {
    Map<String, String> selected = Maps.filterKeys(checksums, path -> path.matches(pathPattern));
    assertThat(selected).isNotEmpty();
    String joined = String.join(" ", selected.values());
    return Hashing.sha256().hashString(joined, UTF_8).toString().substring(0, 16);
  }
}
