package org.synfp.core.dataset;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Objects;
import java.util.Properties;

/** The release version of synfp. Within one release, a recipe always produces the same bytes. */
public final class ReleaseVersion {
  private static final String CURRENT = loadVersion();

  private ReleaseVersion() {}

  /** The release that is running, such as {@code 0.1.0}. */
  public static String current() {
    return CURRENT;
  }

  private static String loadVersion() {
    try (InputStream in = ReleaseVersion.class.getResourceAsStream("release.properties")) {
      Properties properties = new Properties();
      properties.load(Objects.requireNonNull(in, "release.properties is missing from the jar"));
      return Objects.requireNonNull(properties.getProperty("release"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
