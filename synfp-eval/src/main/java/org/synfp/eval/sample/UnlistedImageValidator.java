package org.synfp.eval.sample;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.toSet;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Streams;
import com.google.common.io.MoreFiles;
import java.io.IOException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.synfp.core.CaptureProfile;
import org.synfp.core.dataset.Dataset;
import org.synfp.core.dataset.FileNamingScheme;
import org.synfp.core.dataset.Output;
import org.synfp.core.dataset.VerificationResult;
import org.synfp.encoding.Format;
import org.synfp.encoding.StoredPrint;
import org.synfp.encoding.support.DatasetPaths;

/**
 * Rejects a directory with images that the reader did not list, since an audit would otherwise pass
 * without examining them.
 */
final class UnlistedImageValidator extends SimpleFileVisitor<Path> {
  /** Extensions of images that the reader neither reads nor lists. */
  private static final ImmutableSet<String> UNSUPPORTED_EXTENSIONS = ImmutableSet.of("npy", "npz");

  private static final Pattern ARCHIVE_NAME =
      Pattern.compile("(?is).*\\.(tar(\\.\\w+)?|tgz|tbz2?|txz|tzst|zip|7z|rar)");

  private static final String TAR_SIGNATURE = "ustar";
  private static final int TAR_SIGNATURE_OFFSET = 257;

  private final Path directory;
  private final Set<Path> listed;

  /** The top-level paths of a dataset whose images need not be listed; empty if it is none. */
  private final Set<String> datasetPaths;

  private UnlistedImageValidator(
      Path directory, List<StoredPrint> listed, Set<String> datasetPaths) {
    this.directory = directory;
    this.listed = listed.stream().map(StoredPrint::file).collect(toSet());
    this.datasetPaths = datasetPaths;
  }

  /**
   * Throws, naming the file, if {@code directory} contains an image that is not in {@code listed},
   * or an archive.
   *
   * @param dataset the dataset in {@code directory}, if it is one
   */
  static void validateAllListed(Path directory, List<StoredPrint> listed, @Nullable Dataset dataset)
      throws IOException {
    Set<String> datasetPaths = new HashSet<>();
    if (dataset != null) {
      datasetPaths.addAll(verifyDerivedImages(dataset));
      datasetPaths.addAll(List.of(DatasetPaths.IMAGES_DIRECTORY, DatasetPaths.CONTACT_SHEET_FILE));
    }
    Files.walkFileTree(
        directory,
        Set.of(FileVisitOption.FOLLOW_LINKS),
        Integer.MAX_VALUE,
        new UnlistedImageValidator(directory, listed, datasetPaths));
  }

  /**
   * Returns the directories of the dataset's labels, photos and records. Their images are not
   * listed, so an audit covers them only if they are those that were written with the listed ones.
   */
  private static List<String> verifyDerivedImages(Dataset dataset) throws IOException {
    Output output = dataset.output();
    List<String> directories = new ArrayList<>();
    output.extras().forEach(label -> directories.add(label.getLabel()));
    if (dataset.recipe().profiles().stream()
        .anyMatch(profile -> profile.capture().name().equals(CaptureProfile.CONTACTLESS))) {
      directories.add(DatasetPaths.PHOTOS_DIRECTORY);
    }
    if (output.format() == Format.AN2) {
      directories.add(DatasetPaths.TRANSACTIONS_DIRECTORY);
    }
    if (output.naming() == FileNamingScheme.MOSIP) {
      directories.add(DatasetPaths.MOSIP_DIRECTORY);
    }
    if (!directories.isEmpty()) {
      VerificationResult result = dataset.verify();
      if (!result.isValid()) {
        throw new IOException(
            ("%s is not valid, so its labels, records or photos may show other prints than its"
                    + " images: %s")
                .formatted(dataset.folder(), result.firstFaults().get(0)));
      }
    }
    return directories;
  }

  @Override
  public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) throws IOException {
    if (listed.contains(file)) {
      return FileVisitResult.CONTINUE;
    }
    if (attributes.isRegularFile() && isArchive(file)) {
      throw new IOException(
          file + ": the images in an archive are not read; extract it, or move it out");
    }
    String topLevelName = directory.relativize(file).getName(0).toString();
    if (isHidden(file)
        || (datasetPaths.contains(topLevelName)
            && !topLevelName.equals(DatasetPaths.IMAGES_DIRECTORY))) {
      return FileVisitResult.CONTINUE;
    }
    if (UNSUPPORTED_EXTENSIONS.contains(
        MoreFiles.getFileExtension(file).toLowerCase(Locale.ROOT))) {
      throw new IOException(file + ": images of this kind cannot be read; convert it");
    }
    boolean isImage = Format.of(file).filter(Format::holdsImages).isPresent();
    if (isImage && Files.exists(directory.resolve(DatasetPaths.RECONSTRUCTION_FILE))) {
      throw new IOException(
          file
              + ": a reconstruction has no checksums, so this image may show another print; move it"
              + " out, or specify the directory "
              + directory.resolve(DatasetPaths.IMAGES_DIRECTORY));
    }
    if (isImage && !datasetPaths.isEmpty() && !datasetPaths.contains(topLevelName)) {
      throw new IOException(file + ": it is not one of the dataset's images; move it out");
    }
    return FileVisitResult.CONTINUE;
  }

  @Override
  public FileVisitResult visitFileFailed(Path file, IOException cause) throws IOException {
    if (cause instanceof FileSystemLoopException || isHidden(file)) {
      return FileVisitResult.CONTINUE;
    }
    throw cause;
  }

  private boolean isArchive(Path file) throws IOException {
    if (ARCHIVE_NAME.matcher(String.valueOf(file.getFileName())).matches()) {
      return true;
    }
    return (Files.isReadable(file) || !isHidden(file))
        && MoreFiles.asByteSource(file)
            .slice(TAR_SIGNATURE_OFFSET, TAR_SIGNATURE.length())
            .asCharSource(ISO_8859_1)
            .read()
            .equals(TAR_SIGNATURE);
  }

  private boolean isHidden(Path file) {
    return Streams.stream(directory.relativize(file))
        .anyMatch(part -> part.toString().startsWith("."));
  }
}
