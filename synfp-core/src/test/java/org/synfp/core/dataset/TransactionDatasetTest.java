package org.synfp.core.dataset;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.synfp.api.Options;
import org.synfp.core.Population;
import org.synfp.core.Recipe;
import org.synfp.encoding.Conversion;
import org.synfp.encoding.Format;
import org.synfp.encoding.PrintReader;
import org.synfp.encoding.ProgressListener;

class TransactionDatasetTest {
  private static final Recipe RECIPE =
      DatasetFixtures.SMALL_RECIPE.withSubjects(1).withFingers(1).withImpressions(2);

  @TempDir Path directory;

  @Test
  void generatedAndConvertedTransactionsStateTheImpressionTypeAndSubject() throws IOException {
    Path dataset =
        generateDataset("latents", RECIPE.withGenerator("ink").withLatents(Options.NONE));
    Path converted = directory.resolve("converted");
    Conversion.of(PrintReader.standard().withNotices(notice -> {}))
        .to(List.of(Format.AN2))
        .run(dataset, converted, ProgressListener.NONE);

    for (Path root : List.of(dataset.resolve("transactions"), converted)) {
      assertThat(root.resolve("000/1_1.an2"))
          .content(ISO_8859_1)
          .contains("2.003:1\034", "9.003:2\035", "14.003:2\035");
      assertThat(root.resolve("000/1_2.an2"))
          .content(ISO_8859_1)
          .contains("2.003:1\034", "9.003:4\035", "13.003:4\035")
          .doesNotContain("14.001:");
    }
  }

  /** The recipes differ only in the impression count, so they share their first print. */
  @Test
  void controlNumbersDifferBetweenImpressionsAndRecipes() throws IOException {
    Path first = generateDataset("first", RECIPE).resolve("transactions/000");
    Path second = generateDataset("second", RECIPE.withImpressions(1)).resolve("transactions/000");

    List<String> controlNumbers = new ArrayList<>();
    for (Path file :
        List.of(first.resolve("1_1.an2"), first.resolve("1_2.an2"), second.resolve("1_1.an2"))) {
      String text = Files.readString(file, ISO_8859_1);
      assertThat(text).contains("14.003:0\035");
      Pattern.compile("\0351\\.009:(\\w+)")
          .matcher(text)
          .results()
          .forEach(m -> controlNumbers.add(m.group(1)));
    }
    assertThat(controlNumbers).hasSize(3).doesNotHaveDuplicates();
  }

  private Path generateDataset(String name, Recipe recipe) throws IOException {
    Path root = directory.resolve(name);
    Dataset.writer(Population.of(recipe))
        .withOutput(Output.STANDARD.withFormat(Format.AN2))
        .write(root);
    return root;
  }
}
