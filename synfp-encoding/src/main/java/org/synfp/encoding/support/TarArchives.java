package org.synfp.encoding.support;

import java.io.IOException;
import java.nio.file.Path;

/** Rejects prints in tar archives, which synfp writes for trainers but does not read. */
public final class TarArchives {
  private TarArchives() {}

  /** Returns the exception of a reader that is given a dataset with layout {@code webdataset}. */
  public static IOException createLayoutException(Path dataset) {
    return new IOException(
        ("%s has layout webdataset, whose tar files synfp verifies but does not read; for the same"
                + " prints as files, run 'synfp generate OUT --recipe %s --layout synfp'")
            .formatted(dataset, dataset.resolve(DatasetPaths.RECIPE_FILE)));
  }
}
