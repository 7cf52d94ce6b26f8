package org.synfp.cli.evaluation;

import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.synfp.encoding.PrintReader;
import org.synfp.eval.Evaluation;
import org.synfp.eval.Prints;
import picocli.CommandLine.Option;

/** The options of a separate probe set. */
final class ProbeOptions {
  @Option(
      names = "--probes",
      paramLabel = "DIR",
      description = "Other prints of the same fingers, to verify against DIR's as references.")
  @Nullable Path directory;

  @Option(names = "--probe-ppi", paramLabel = "N", description = "Replaces --ppi for --probes.")
  @Nullable Integer ppi;

  @Option(
      names = "--probe-name-pattern",
      paramLabel = "REGEX",
      description = "Replaces --name-pattern or --mates for --probes.")
  @Nullable String namePattern;

  @Option(
      names = "--probe-mates",
      paramLabel = "CSV",
      description = "Replaces --name-pattern or --mates for --probes.")
  @Nullable Path matesFile;

  /** Adds the probes, if any, which are read as the references are unless an option differs. */
  Evaluation applyTo(Evaluation evaluation, PrintReader referenceReader) throws IOException {
    if (directory == null) {
      if (ppi != null || namePattern != null || matesFile != null) {
        throw new IllegalArgumentException(
            "--probe-ppi, --probe-name-pattern and --probe-mates require --probes");
      }
      return evaluation;
    }
    if (namePattern != null && matesFile != null) {
      throw new IllegalArgumentException("specify --probe-name-pattern or --probe-mates, not both");
    }
    PrintReader reader = ppi == null ? referenceReader : referenceReader.withPpi(ppi);
    reader = namePattern == null ? reader : reader.withNamePattern(namePattern);
    reader = matesFile == null ? reader : reader.withMates(matesFile);
    return evaluation.withProbes(Prints.open(directory, reader));
  }
}
