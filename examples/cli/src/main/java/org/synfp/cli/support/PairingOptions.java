package org.synfp.cli.support;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.synfp.encoding.PrintReader;
import picocli.CommandLine.Option;

/** The options that identify the finger of each print, for the commands that need mates. */
public final class PairingOptions {
  @Option(
      names = "--name-pattern",
      paramLabel = "REGEX",
      description =
          "Its groups capture the finger from each name or relative path. With two sets, it"
              + " applies to the real one.")
  @Nullable String namePattern;

  @Option(
      names = "--mates",
      paramLabel = "CSV",
      description =
          "A table with the columns file,finger. With two sets, it applies to the real one.")
  @Nullable Path matesFile;

  /** Whether the user has stated how fingers are identified. */
  public boolean isSpecified() {
    return namePattern != null || matesFile != null;
  }

  public PrintReader configureReader(PrintReader reader) {
    if (namePattern != null && matesFile != null) {
      throw new IllegalArgumentException("specify --name-pattern or --mates, not both");
    }
    if (namePattern != null) {
      return reader.withNamePattern(namePattern);
    }
    return matesFile == null ? reader : reader.withMates(matesFile);
  }
}
