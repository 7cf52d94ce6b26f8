package org.synfp.cli.evaluation;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.synfp.cli.support.PairingOptions;
import org.synfp.cli.support.ReaderOptions;
import org.synfp.encoding.PrintReader;
import org.synfp.encoding.StoredPrint;
import org.synfp.eval.Prints;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The synthetic and the real prints of {@code compare} and {@code audit}. */
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class PrintSetArguments {
  @Parameters(index = "0", paramLabel = "SYNTHETIC", description = "A dataset, or any images.")
  Path syntheticDirectory;

  @Parameters(
      index = "1",
      paramLabel = "REAL",
      description = "Real images, preferably named <finger>_<impression>.")
  Path realDirectory;

  @Mixin ReaderOptions readerOptions;

  @Mixin PairingOptions pairingOptions;

  @Option(names = "--real-ppi", paramLabel = "N", description = "As --ppi, for REAL only.")
  @Nullable Integer realPpi;

  @Option(
      names = "--synthetic-ppi",
      paramLabel = "N",
      description = "As --ppi, for SYNTHETIC only.")
  @Nullable Integer syntheticPpi;

  @Option(
      names = "--include-real-images",
      description = "Show prints in the report even if they may be real people's.")
  boolean includeRealImages;

  Prints openSyntheticPrints() throws IOException {
    return openPrints(syntheticDirectory, readerOptions.getReader(), syntheticPpi);
  }

  Prints openRealPrints() throws IOException {
    return openPrints(
        realDirectory, pairingOptions.configureReader(readerOptions.getReader()), realPpi);
  }

  /** Rejects a file that is known to be unreadable, which a sample of a large set could omit. */
  void checkReadable() throws IOException {
    for (Path directory : List.of(syntheticDirectory, realDirectory)) {
      for (StoredPrint print : readerOptions.getReader().images(directory)) {
        print.checkReadable();
      }
    }
  }

  private static Prints openPrints(Path directory, PrintReader reader, @Nullable Integer ppi)
      throws IOException {
    return Prints.images(directory, ppi == null ? reader : reader.withPpi(ppi));
  }
}
