package org.synfp.core.dataset.tar;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.synfp.core.CaptureProfile;
import org.synfp.core.Population;
import org.synfp.core.dataset.index.CaptureRequest;
import org.synfp.core.dataset.index.Slot;
import org.synfp.core.dataset.tar.SampleEncoder.Member;
import org.synfp.core.dataset.tar.TarFileStore.TarFile;

/** Renders a stored sample again, to detect tar files that another build wrote. */
public final class StoredSampleProbe {
  private StoredSampleProbe() {}

  /**
   * Whether {@code population} renders the second sample of an existing tar file differently. The
   * first may be an unperturbed impression. A model's pixels may vary by device, so with a model
   * the image is not compared.
   */
  public static boolean hasDifferentSamples(
      TarFileStore store, Population population, Predicate<CaptureProfile> hasModel)
      throws IOException {
    SampleEncoder encoder = store.getEncoder();
    for (TarFile file : store.listExistingFiles()) {
      List<Member> storedMembers =
          store.findError(file).isEmpty() ? readProbeSample(store.getPath(file)) : List.of();
      if (!storedMembers.isEmpty()) {
        Slot slot = encoder.getGrid().findSlot(getKey(storedMembers.get(0).name())).orElseThrow();
        List<Member> members =
            encoder.encodeSample(new CaptureRequest(slot, population.subject(slot.subject())));
        int startIndex = hasModel.test(encoder.getGrid().getProfile(slot)) ? 1 : 0;
        return members.size() != storedMembers.size()
            || IntStream.range(startIndex, members.size())
                .anyMatch(
                    index ->
                        !Arrays.equals(
                            members.get(index).content(), storedMembers.get(index).content()));
      }
    }
    return false;
  }

  /** Reads the second sample of {@code file}, or else its only one, or else nothing. */
  private static List<Member> readProbeSample(Path file) throws IOException {
    List<Member> members = new ArrayList<>();
    try (TarArchiveInputStream archive =
        new TarArchiveInputStream(new BufferedInputStream(Files.newInputStream(file)))) {
      int sampleCount = 0;
      for (TarArchiveEntry entry = archive.getNextEntry();
          entry != null;
          entry = archive.getNextEntry()) {
        if (members.isEmpty() || !getKey(entry.getName()).equals(getKey(members.get(0).name()))) {
          if (++sampleCount > 2) {
            break;
          }
          members.clear();
        }
        members.add(new Member(entry.getName(), archive.readAllBytes()));
      }
    }
    return members;
  }

  private static String getKey(String memberName) {
    return memberName.substring(0, memberName.indexOf('.'));
  }
}
