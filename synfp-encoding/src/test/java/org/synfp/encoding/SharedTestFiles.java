package org.synfp.encoding;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;

/** Locates third-party sample files. A test that requests a missing file is skipped. */
public final class SharedTestFiles {
  private SharedTestFiles() {}

  public static Path requireFile(String name) {
    Path file = Path.of(System.getProperty("synfp.shared", "absent"), name);
    assumeTrue(Files.exists(file), "missing sample under synfp.shared: " + file);
    return file;
  }
}
