package org.synfp.cli.support;

import org.jspecify.annotations.Nullable;
import org.synfp.encoding.Format;
import org.synfp.encoding.PrintReader;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The options of every command that reads prints or templates. */
@SuppressWarnings("NullAway.Init")
public // picocli sets the fields.
final class ReaderOptions {
  @Option(
      names = "--ppi",
      paramLabel = "N",
      description = "Overrides the input resolution (default: from the file's metadata, or 500).")
  @Nullable Integer ppi;

  @Option(
      names = "--size",
      paramLabel = "WxH",
      description =
          "The image size for raw images, and for .xyt files without an accompanying image.")
  @Nullable ImageSize size;

  @Option(
      names = "--xyt",
      paramLabel = "NAME",
      description = "The convention of .xyt input: mindtct's 'default', or its 'm1'.")
  @Nullable String xytConvention;

  @Option(
      names = "--view",
      paramLabel = "N",
      description = "Read only the Nth print of a file that contains several.")
  public @Nullable Integer viewNumber;

  @Spec(Spec.Target.MIXEE)
  CommandSpec spec;

  private @Nullable PrintReader reader;

  /** Returns the command's shared reader, which prints each notice once to standard error. */
  public PrintReader getReader() {
    if (reader == null) {
      PrintReader configuredReader =
          PrintReader.standard()
              .withNotices(notice -> Diagnostics.printDiagnostic(spec.commandLine(), notice));
      configuredReader = ppi == null ? configuredReader : configuredReader.withPpi(ppi);
      configuredReader =
          size == null ? configuredReader : configuredReader.withSize(size.width(), size.height());
      configuredReader =
          xytConvention == null
              ? configuredReader
              : configuredReader.withXyt(parseXytConvention(xytConvention));
      reader = viewNumber == null ? configuredReader : configuredReader.withView(viewNumber);
    }
    return reader;
  }

  private static Format parseXytConvention(String name) {
    return switch (name) {
      case "default", "xyt" -> Format.XYT;
      case "m1", "xyt-m1" -> Format.XYT_M1;
      default ->
          throw new IllegalArgumentException("--xyt must be default or m1, not '" + name + "'");
    };
  }
}
