package org.synfp.core.dataset.index;

import com.google.common.hash.Hashing;
import com.google.common.io.MoreFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import org.synfp.core.Traits;

/**
 * One line of a manifest.
 *
 * @param checksum the SHA-256 of the image file
 * @param truthChecksum the SHA-256 of the recipe's identity, the label and the other files
 */
public record ManifestRow(Slot slot, Label label, String checksum, String truthChecksum) {
  /**
   * The ground truth that is stored in the manifest itself.
   *
   * @param finger empty for a slap
   * @param traits empty unless the recipe has a mix of people
   */
  public record Label(Optional<FingerLabel> finger, Optional<Traits> traits) {
    public String toChecksumText() {
      return finger.map(FingerLabel::toChecksumText).orElse("slap")
          + traits.map(value -> " " + ManifestFormat.getTraitCells(value)).orElse("");
    }
  }

  public boolean isChecksumOf(Path imagePath) throws IOException {
    return MoreFiles.asByteSource(imagePath).hash(Hashing.sha256()).toString().equals(checksum);
  }
}
