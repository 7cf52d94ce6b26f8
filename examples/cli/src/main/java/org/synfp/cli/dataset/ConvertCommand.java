package org.synfp.cli.dataset;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.synfp.cli.support.Diagnostics;
import org.synfp.cli.support.ReaderOptions;
import org.synfp.cli.support.TerminalProgress;
import org.synfp.encoding.Conversion;
import org.synfp.encoding.Format;
import org.synfp.encoding.PrintReader;
import org.synfp.encoding.record.Compression.Codec;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "convert",
    description = "Converts a file or directory of images, templates or containers.",
    footer = "%nIf a file cannot be converted, conversion continues and the exit status is 1.")
@SuppressWarnings("NullAway.Init")
public // picocli sets the fields.
final class ConvertCommand implements Callable<Integer> {
  static final String BIT_RATE_HELP =
      "Bits per pixel of WSQ (default: 0.75) or of JPEG 2000 (default: lossless).";
  static final String COMPRESSION_HELP =
      "The codec inside fir and an2: none, wsq or jp2 (default: none, or wsq with --bitrate).";

  @Parameters(index = "0", paramLabel = "IN", description = "A file, a directory or a dataset.")
  Path inputPath;

  @Parameters(
      index = "1",
      paramLabel = "OUT",
      description = "A file, whose extension determines its format, or a directory.")
  Path outputPath;

  @Option(
      names = {"--format", "--truth"},
      paramLabel = "NAME",
      split = ",",
      description =
          "png, tif, bmp, jpg, pgm, raw, wsq, jp2, j2k; fir, an2; iso, iso2011, ansi, ansi2009,"
              + " xyt, xyt-m1, json. An output directory accepts several, such as wsq,iso.")
  List<Format> formats = new ArrayList<>();

  @Option(names = "--bitrate", paramLabel = "BITS", description = BIT_RATE_HELP)
  @Nullable Double bitRate;

  @Option(names = "--compression", paramLabel = "NAME", description = COMPRESSION_HELP)
  @Nullable String compression;

  @Option(names = "--keep-resolution", description = "Do not resample to 500 ppi.")
  boolean keepResolution;

  @Option(names = "--force", description = "Overwrite existing files, except input files.")
  boolean force;

  @Mixin ReaderOptions readerOptions;

  @Spec CommandSpec spec;

  @Override
  public Integer call() throws IOException {
    PrintReader reader =
        keepResolution ? readerOptions.getReader().withoutResampling() : readerOptions.getReader();
    Conversion conversion = Conversion.of(reader).to(formats);
    conversion = bitRate == null ? conversion : conversion.withBitRate(bitRate);
    conversion =
        compression == null ? conversion : conversion.withCompression(Codec.parse(compression));
    conversion = force ? conversion.replacing() : conversion;
    Conversion.Result result;
    try (TerminalProgress progress = new TerminalProgress()) {
      result = conversion.run(inputPath, outputPath, progress);
    }
    result.failures().stream()
        .map(Diagnostics::describeError)
        .distinct()
        .forEach(failure -> Diagnostics.printDiagnostic(spec.commandLine(), failure));
    if (result.files() > 0) {
      spec.commandLine()
          .getOut()
          .println(outputPath + ": " + GenerateCommand.formatCount(result.files(), "file"));
    }
    return result.failures().isEmpty() ? 0 : 1;
  }
}
