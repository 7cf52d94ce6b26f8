package org.synfp.core.dataset.record;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.ImmutableList;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.synfp.core.CaptureProfile;
import org.synfp.encoding.FingerRepresentation;
import org.synfp.encoding.Format;
import org.synfp.encoding.record.Compression;
import org.synfp.encoding.record.Compression.Codec;
import org.synfp.encoding.support.DatasetPaths;

/**
 * One profile of MOSIP's mock device, which reads one ISO/IEC 19794-4:2011 record for each finger
 * from {@code Profile/<profile ID>/<purpose>/}.
 */
public final class MosipProfile {

  // The limits of MOSIP's FingerISOStandardsValidator. Its compression ratio is at most 15:1.
  private static final int MIN_PPI = 490;
  private static final int MAX_PPI = 1010;
  private static final double MIN_BIT_RATE = 0.55;

  private static final Compression LOSSLESS = Compression.of(Codec.JP2);
  private static final ImmutableList<String> FINGER_NAMES =
      ImmutableList.of("Thumb", "Index", "Middle", "Ring", "Little");

  private final Map<Path, Compression> compressionByDirectory = new LinkedHashMap<>();

  /**
   * Creates the profile of one enrolment in the dataset at {@code root}. It has files for
   * registration, and also for authentication if {@code compression} has a bit rate.
   */
  public MosipProfile(Path root, int subject, int enrolment, Compression compression) {
    Path directory = root.resolve(DatasetPaths.MOSIP_DIRECTORY).resolve(subject + "_" + enrolment);
    compressionByDirectory.put(directory.resolve("Registration"), LOSSLESS);
    compression
        .bitRate()
        .ifPresent(
            rate ->
                compressionByDirectory.put(directory.resolve("Auth"), LOSSLESS.withBitRate(rate)));
  }

  /** Throws {@link IllegalArgumentException} if MOSIP's validator would reject the files. */
  public static void validateCompression(Compression compression) {
    Codec codec = compression.codec().orElse(Codec.JP2);
    checkArgument(codec == Codec.JP2, "layout mosip writes compression jp2, not %s", codec);
    double bitRate = compression.bitRate().orElse(MIN_BIT_RATE);
    checkArgument(
        bitRate >= MIN_BIT_RATE,
        "layout mosip requires a bit rate of at least %s (a ratio of up to 15:1), not %s",
        MIN_BIT_RATE,
        bitRate);
  }

  /** Throws {@link IllegalArgumentException} if MOSIP's validator would reject its prints. */
  public static void validateResolution(CaptureProfile profile) {
    checkArgument(
        profile.ppi() >= MIN_PPI && profile.ppi() <= MAX_PPI,
        "layout mosip requires %s to %s ppi, but profile '%s' has %s",
        MIN_PPI,
        MAX_PPI,
        profile.name(),
        profile.ppi());
  }

  public List<Path> listDirectories() {
    return List.copyOf(compressionByDirectory.keySet());
  }

  /** Returns the paths of the fingers with the ISO codes {@code positions}, for every purpose. */
  public List<Path> listPaths(List<Integer> positions) {
    return listDirectories().stream()
        .flatMap(directory -> positions.stream().map(code -> directory.resolve(getFileName(code))))
        .toList();
  }

  /** Returns the files of {@code fingers}, which are images of distinct single fingers. */
  public List<RecordFile> listFiles(List<FingerRepresentation> fingers) {
    List<RecordFile> files = new ArrayList<>();
    compressionByDirectory.forEach(
        (directory, compression) -> {
          for (FingerRepresentation finger : fingers) {
            Path path = directory.resolve(getFileName(finger.position()));
            files.add(new RecordFile(path, Format.FIR, compression, List.of(finger)));
          }
        });
    return files;
  }

  private static String getFileName(int position) {
    String hand = position <= FINGER_NAMES.size() ? "Right_" : "Left_";
    return hand + FINGER_NAMES.get((position - 1) % FINGER_NAMES.size()) + ".iso";
  }
}
