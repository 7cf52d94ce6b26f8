package org.synfp.cli.dataset;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.synfp.cli.support.RecipeOptions;
import org.synfp.cli.support.TerminalProgress;
import org.synfp.cli.support.ThreadsOption;
import org.synfp.core.Recipe;
import org.synfp.core.dataset.Dataset;
import org.synfp.core.dataset.DatasetWriter;
import org.synfp.core.dataset.FileNamingScheme;
import org.synfp.core.dataset.GroundTruthMap;
import org.synfp.core.dataset.Output;
import org.synfp.core.dataset.Shard;
import org.synfp.encoding.Format;
import org.synfp.encoding.record.Compression.Codec;
import picocli.CommandLine.Command;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import picocli.CommandLine.TypeConversionException;

@Command(
    name = "generate",
    description = "Writes a dataset of mated prints with their ground truth.",
    footer =
        "%nRepeat the command to resume an interrupted dataset or repair a damaged one. "
            + "A larger --subjects extends the dataset in place.")
@SuppressWarnings("NullAway.Init")
public // picocli sets the fields.
final class GenerateCommand implements Callable<Integer> {
  static final String LABELS_HELP =
      "Also write these labels of each pixel: any of masks, orientations, ridges, skeleton, period,"
          + " skin and quality, or all.";

  @Parameters(paramLabel = "OUT", description = "A new or empty directory, or the same dataset.")
  Path outputDirectory;

  @Mixin RecipeOptions recipeOptions;

  @Option(
      names = "--format",
      paramLabel = "NAME",
      description =
          "png (default), tif, bmp, jpg, pgm, raw, wsq, jp2, j2k, fir or an2; "
              + "or a format of --truth, for templates without images.")
  @Nullable Format format;

  @Option(names = "--bitrate", paramLabel = "BITS", description = ConvertCommand.BIT_RATE_HELP)
  @Nullable Double bitRate;

  @Option(
      names = "--compression",
      paramLabel = "NAME",
      description = ConvertCommand.COMPRESSION_HELP)
  @Nullable String compression;

  @Option(
      names = "--layout",
      paramLabel = "NAME",
      description =
          "synfp (default); fvc for names such as 101_1.tif in one directory; mosip to add a"
              + " profile of MOSIP's mock device for each enrolment; or webdataset for tar files.")
  @Nullable String layout;

  @Option(
      names = "--test-fraction",
      paramLabel = "F",
      description =
          "With --layout webdataset, write this fraction of the subjects to separate test files.")
  @Nullable Double testFraction;

  @Option(
      names = "--samples-per-tar",
      paramLabel = "N",
      description =
          "With --layout webdataset, the most samples in a tar file, rounded to whole subjects"
              + " (default: 1000).")
  @Nullable Integer samplesPerTar;

  @Option(
      names = "--scorer",
      paramLabel = "NAME",
      description =
          "The quality scorer of --format an2 and --layout mosip, or none (default: "
              + Output.DEFAULT_SCORER
              + ").")
  @Nullable String scorer;

  @Mixin TruthOptions truthOptions;

  @Option(names = "--masks", description = "The same as --labels masks.")
  boolean writeMasks;

  @Option(names = "--orientations", description = "The same as --labels orientations.")
  boolean writeOrientations;

  @Option(
      names = "--shard",
      paramLabel = "I/N",
      converter = ShardConverter.class,
      description =
          "Write only shard I of N, from 1. In one directory, the last to finish joins the shards; "
              + "for several directories, see join.")
  @Nullable Shard shard;

  @Mixin ThreadsOption threadsOption;

  @Spec CommandSpec spec;

  static final class ShardConverter implements ITypeConverter<Shard> {
    @Override
    public Shard convert(String text) {
      try {
        return Shard.parse(text);
      } catch (IllegalArgumentException e) {
        throw new TypeConversionException(e.getMessage());
      }
    }
  }

  @Override
  public Integer call() throws IOException {
    RecipeOptions.Selection selection = recipeOptions.resolveSelection();
    Recipe recipe = selection.population().recipe();
    truthOptions.validateFor(selection.population());
    Output output = applyOutputOptions(selection.output());
    Optional<Dataset> completeDataset;
    try (TerminalProgress progress = new TerminalProgress()) {
      DatasetWriter writer =
          Dataset.writer(selection.population())
              .withOutput(output)
              .withThreads(threadsOption.threadCount)
              .withProgress(progress);
      completeDataset =
          shard == null
              ? Optional.of(writer.write(outputDirectory))
              : writer.writeShard(shard, outputDirectory);
    }
    PrintWriter out = spec.commandLine().getOut();
    if (shard != null) {
      // A tar file can extend into the next shard's subjects, so the shard's own count is wrong.
      String content =
          output.naming() == FileNamingScheme.WEBDATASET
              ? ""
              : ", with " + formatCount(shard.images(recipe), "print");
      out.println(outputDirectory + ": shard " + shard + " is finished" + content);
    }
    if (completeDataset.isPresent()) {
      out.println(outputDirectory + ": " + formatSummary(completeDataset.get()));
    }
    return 0;
  }

  private Output applyOutputOptions(Output baseOutput) {
    Output output =
        layout == null ? baseOutput : baseOutput.withNaming(FileNamingScheme.of(layout));
    output = format == null ? output : output.withFormat(format);
    if (scorer != null || (format == Format.AN2 && baseOutput.format() != Format.AN2)) {
      output = output.withScorer(scorer == null ? Output.DEFAULT_SCORER : scorer);
    }
    output = compression == null ? output : output.withCompression(Codec.parse(compression));
    output = bitRate == null ? output : output.withBitRate(bitRate);
    output = testFraction == null ? output : output.withTestFraction(testFraction);
    output = samplesPerTar == null ? output : output.withSamplesPerTar(samplesPerTar);
    output = truthOptions.applyTo(output);
    output = writeMasks ? output.with(GroundTruthMap.MASKS) : output;
    return writeOrientations ? output.with(GroundTruthMap.ORIENTATIONS) : output;
  }

  static String formatSummary(Dataset dataset) throws IOException {
    Recipe recipe = dataset.recipe();
    String subjects = formatCount(recipe.subjects(), "subject");
    List<String> terms = new ArrayList<>();
    if (recipe.impressions() > 0) {
      terms.add(
          subjects
              + (" x " + formatCount(recipe.fingers().size(), "finger"))
              + (" x " + formatCount(recipe.impressions(), "impression")));
    }
    if (recipe.slapImpressions() > 0) {
      terms.add(
          subjects
              + (" x " + formatCount(recipe.slapPositions().size(), "slap"))
              + (" x " + formatCount(recipe.slapImpressions(), "impression")));
    }
    long imageCount = dataset.imageCount();
    long absentCount = recipe.images() - imageCount;
    return formatCount(imageCount, dataset.output().hasImages() ? "image" : "template")
        + (" (" + String.join(" + ", terms))
        + (absentCount == 0 ? ")" : " - " + absentCount + " of missing or bandaged fingers)");
  }

  static String formatCount(long number, String noun) {
    return number + " " + noun + (number == 1 ? "" : "s");
  }
}
