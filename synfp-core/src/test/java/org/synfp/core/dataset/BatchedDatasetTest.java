package org.synfp.core.dataset;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.synfp.api.Chance;
import org.synfp.api.Contact;
import org.synfp.api.Generator;
import org.synfp.api.GreyImage;
import org.synfp.api.Options;
import org.synfp.core.GeneratorProviderLoader;
import org.synfp.core.Population;

class BatchedDatasetTest {
  @TempDir Path directory;

  /** Renders flat images, and records the size of each batch. */
  public static final class RecordingGenerator implements Generator {
    private final List<Integer> batchSizes = new CopyOnWriteArrayList<>();
    private int batchSize = 1;
    private int levelOffset;

    @Override
    public String name() {
      return "recording";
    }

    @Override
    public String description() {
      return "flat images";
    }

    @Override
    public Generator with(Options options) {
      return new RecordingGenerator();
    }

    @Override
    public GreyImage render(Contact contact, Chance chance) {
      byte[] pixels = new byte[32 * 32];
      Arrays.fill(pixels, (byte) (256 * chance.uniform() + levelOffset));
      return GreyImage.of(32, 32, GreyImage.STANDARD_PPI, pixels);
    }

    @Override
    public List<GreyImage> renderAll(List<Contact> contacts, List<Chance> chances) {
      batchSizes.add(contacts.size());
      return Generator.super.renderAll(contacts, chances);
    }

    @Override
    public int batchSize() {
      return batchSize;
    }
  }

  @ParameterizedTest
  @CsvSource({"SYNFP, 4, 2", "WEBDATASET, 5, 1"})
  void batchesSpanSubjectsAndKeepBytes(FileNamingScheme layout, int firstSize, int secondSize)
      throws IOException {
    Population population = createPopulation();
    RecordingGenerator generator = (RecordingGenerator) population.generator();
    DatasetWriter writer = createWriter(population, layout);
    writer.write(directory.resolve("single"));
    generator.batchSizes.clear();
    generator.batchSize = 5;

    writer.write(directory.resolve("batched"));

    assertThat(generator.batchSizes).containsExactly(firstSize, secondSize);
    assertThat(DatasetFixtures.computeChecksums(directory.resolve("batched")))
        .isEqualTo(DatasetFixtures.computeChecksums(directory.resolve("single")));
  }

  @Test
  void tarFilesOfChangedGeneratorAreRejected() throws IOException {
    Population population = createPopulation();
    DatasetWriter writer = createWriter(population, FileNamingScheme.WEBDATASET);
    writer.write(directory.resolve("out"));
    ((RecordingGenerator) population.generator()).levelOffset = 1;

    assertThatThrownBy(() -> writer.write(directory.resolve("out")))
        .hasMessageContaining("whose prints differ");
  }

  private static DatasetWriter createWriter(Population population, FileNamingScheme layout) {
    return Dataset.writer(population).withOutput(Output.STANDARD.withNaming(layout)).withThreads(1);
  }

  private Population createPopulation() throws IOException {
    return GeneratorProviderLoader.callWithGenerators(
        directory.resolve("services"),
        List.of(RecordingGenerator.class),
        () ->
            Population.of(
                DatasetFixtures.SMALL_RECIPE
                    .withGenerator("recording")
                    .withSubjects(3)
                    .withImpressions(2)
                    .withSize(32, 32)));
  }
}
