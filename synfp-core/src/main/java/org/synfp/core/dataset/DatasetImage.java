package org.synfp.core.dataset;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.synfp.api.GreyImage;
import org.synfp.api.Template;
import org.synfp.core.CaptureProfile;
import org.synfp.core.Recipe;
import org.synfp.core.Traits;
import org.synfp.core.dataset.index.ManifestRow;

/** One row of a dataset's manifest, whose files are read on each call. Immutable. */
public abstract sealed class DatasetImage permits Entry, SlapEntry {
  final DatasetLayout layout;
  final ManifestRow row;

  DatasetImage(DatasetLayout layout, ManifestRow row) {
    this.layout = layout;
    this.row = row;
  }

  /** The base name of its files, by default {@code <subject>_<position>_<impression>}. */
  public String name() {
    return row.slot().name();
  }

  /** The subject's number, from 1. */
  public int subject() {
    return row.slot().subject();
  }

  /** The impression's number among those of its position, from 1. */
  public int impression() {
    return row.slot().impression();
  }

  /** The capture profile that made it. */
  public CaptureProfile profile() {
    return layout.getGrid().getProfile(row.slot());
  }

  /** The subject's traits, if the recipe has a {@linkplain Recipe#people mix of people}. */
  public Optional<Traits> traits() {
    return row.label().traits();
  }

  /**
   * The image file, which is in the same directory as its templates; in a dataset without images,
   * the primary template file.
   */
  public Path file() {
    return layout.getImagePath(row.slot());
  }

  /** Whether the image file exists and matches the checksum in the manifest. */
  public boolean isImageIntact() throws IOException {
    return Files.exists(file()) && row.isChecksumOf(file());
  }

  /** Reads the image, which fails unless the dataset {@linkplain Output#hasImages has images}. */
  public GreyImage image() throws IOException {
    return layout.readImage(row.slot());
  }

  /**
   * Reads the ground truth minutiae from the most precise template format, by default ISO. Those of
   * a slap cover all its fingers.
   */
  public Template template() throws IOException {
    layout.checkHasGroundTruth();
    return layout.readTemplate(row.slot());
  }

  @Override
  public String toString() {
    return name();
  }
}
