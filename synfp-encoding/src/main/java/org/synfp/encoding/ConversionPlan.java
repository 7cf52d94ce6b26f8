package org.synfp.encoding;

import static java.util.stream.Collectors.toSet;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.synfp.encoding.naming.FileNames;
import org.synfp.encoding.standard.PositionCodes;

/** Assigns the input prints to output files. */
final class ConversionPlan {
  /** {@code <subject>_<position>_<impression>}. */
  private static final Pattern DATASET_NAME_PATTERN =
      Pattern.compile("(.+)_(" + PositionCodes.NAME_REGEX + ")_(\\d+)");

  record Job(Path target, Format format, List<StoredPrint> prints) {}

  /** The files to write, and an exception for each input that no output file would contain. */
  record Schedule(List<Job> jobs, List<IOException> omissions) {}

  private final PrintReader reader;
  private final Path input;
  private final Path output;
  private final Path inputRoot;

  ConversionPlan(PrintReader reader, Path input, Path output) {
    this.reader = reader;
    this.input = input;
    this.output = output;
    inputRoot =
        Files.isDirectory(input) ? DatasetRecipe.resolvePrintRoot(input) : input.resolveSibling("");
  }

  Schedule createSchedule(List<Format> formats) throws IOException {
    boolean isFileOutput =
        !Files.isDirectory(output)
            && (Format.of(output).isPresent()
                || (!Files.isDirectory(input) && !FileNames.getExtension(output).isEmpty()));
    List<Format> outputFormats = isFileOutput ? List.of(resolveFileFormat(formats)) : formats;
    if (outputFormats.isEmpty()) {
      throw new IllegalArgumentException(
          "specify --format for the output directory "
              + output
              + ", or an output file with a format's extension");
    }
    if (!isFileOutput && Files.isRegularFile(output)) {
      throw new IOException(output + " is a file, not a directory");
    }
    checkNotNested();
    List<StoredPrint> listed = reader.prints(input);
    List<StoredPrint> prints =
        listed.stream().filter(print -> print.getFailure().isEmpty()).toList();
    if (prints.isEmpty()) {
      return new Schedule(List.of(), listOmissions(listed, List.of()));
    }
    List<Job> jobs = new ArrayList<>();
    for (Format format : outputFormats) {
      List<StoredPrint> supportedPrints = selectSupportedPrints(prints, format);
      jobs.addAll(
          isFileOutput
              ? List.of(createFileJob(supportedPrints, format))
              : createDirectoryJobs(supportedPrints, format));
    }
    reportOmittedContent(prints, outputFormats);
    checkInputNotOverwritten(jobs);
    return new Schedule(jobs, listOmissions(listed, jobs));
  }

  /** A print counts as converted if a job has a print of its name, or another from its file. */
  private static List<IOException> listOmissions(List<StoredPrint> listed, List<Job> jobs) {
    List<StoredPrint> converted = jobs.stream().flatMap(job -> job.prints().stream()).toList();
    Set<String> names = converted.stream().map(StoredPrint::name).collect(toSet());
    Set<Path> files = converted.stream().map(StoredPrint::file).collect(toSet());
    List<IOException> omissions = new ArrayList<>();
    for (StoredPrint print : listed) {
      if (print.getFailure().isPresent()) {
        omissions.add(print.getFailure().get());
      } else if (!names.contains(print.name()) && !files.contains(print.file())) {
        String missingContent = print.hasImage() ? "minutiae" : "image";
        omissions.add(
            new IOException(
                print
                    + ": contains no "
                    + missingContent
                    + " to write as "
                    + jobs.get(0).format()));
      }
    }
    return omissions;
  }

  /**
   * Returns the finger position in a {@code name} of the form {@link #DATASET_NAME_PATTERN}, or 0.
   */
  static int parsePosition(String name) {
    Matcher matcher = DATASET_NAME_PATTERN.matcher(name);
    return matcher.matches() ? Integer.parseInt(matcher.group(2)) : 0;
  }

  /**
   * Rejects an output inside the input directory, where it would later be read as prints with
   * duplicate names.
   */
  private void checkNotNested() throws IOException {
    Path existingAncestor = output.toAbsolutePath().normalize();
    while (!Files.exists(existingAncestor)) {
      existingAncestor = existingAncestor.resolveSibling("");
    }
    for (Path inputDirectory :
        Files.isDirectory(input) ? List.of(input, inputRoot) : List.<Path>of()) {
      if (existingAncestor.toRealPath().startsWith(inputDirectory.toRealPath())) {
        throw new IOException(
            output
                + " is inside the input directory "
                + inputDirectory
                + "; specify an output path outside it");
      }
    }
  }

  private Format resolveFileFormat(List<Format> formats) {
    Optional<Format> extensionFormat = Format.of(output);
    if (formats.isEmpty()) {
      Format format =
          extensionFormat.orElseThrow(
              () ->
                  new IllegalArgumentException(
                      output + ": the extension matches no format; specify --format"));
      Format.checkWritable(List.of(format));
      return format;
    }
    Format requestedFormat = formats.get(0);
    boolean matchesExtension =
        extensionFormat.isEmpty()
            || extensionFormat.get().extension().equals(requestedFormat.extension())
            || (extensionFormat.get().isMinutiaeRecord() && requestedFormat.isMinutiaeRecord());
    if (formats.size() > 1 || !matchesExtension) {
      throw new IllegalArgumentException(
          output + " does not have a file extension for the format " + formats);
    }
    return requestedFormat;
  }

  private List<StoredPrint> selectSupportedPrints(List<StoredPrint> prints, Format format)
      throws IOException {
    List<StoredPrint> supportedPrints =
        prints.stream()
            .filter(
                print ->
                    (format.holdsImages() && print.hasImage())
                        || (format.holdsMinutiae() && print.hasTemplate()))
            .toList();
    if (supportedPrints.isEmpty()) {
      // Throws the actual cause if the file is corrupt.
      prints.get(0).readView(true, true);
      throw new IOException(
          input
              + ": contains no "
              + (format.holdsImages() ? "image" : "minutiae")
              + " to write as "
              + format);
    }
    return supportedPrints;
  }

  private Job createFileJob(List<StoredPrint> prints, Format format) throws IOException {
    if (prints.size() > 1 && !format.holdsSeveral()) {
      throw new IOException(
          "%s has %s prints, but %s stores one; specify an output directory and --format, or --view N"
              .formatted(input, prints.size(), format));
    }
    return new Job(output, format, prints);
  }

  /**
   * Creates one job per print; for AN2, one per subject and impression, with all of its fingers.
   */
  private List<Job> createDirectoryJobs(List<StoredPrint> prints, Format format)
      throws IOException {
    Map<Path, Job> jobs = new LinkedHashMap<>();
    Map<String, Path> transactions = new HashMap<>();
    for (StoredPrint print : prints) {
      Path directory = output.resolve(inputRoot.relativize(print.file())).resolveSibling("");
      Path target = directory.resolve(print.name() + "." + format.extension());
      Matcher nameMatcher = DATASET_NAME_PATTERN.matcher(print.name());
      if (format == Format.AN2 && nameMatcher.matches()) {
        target =
            transactions.computeIfAbsent(nameMatcher.replaceFirst("$1_$3.an2"), directory::resolve);
      }
      Job job = jobs.computeIfAbsent(target, file -> new Job(file, format, new ArrayList<>()));
      int position = parsePosition(print.name());
      for (StoredPrint other : job.prints()) {
        int otherPosition = parsePosition(other.name());
        if (otherPosition == position || otherPosition == 0 || position == 0) {
          throw MatedNameResolver.createDuplicateNameError(
              print.name(), other.file(), print.file());
        }
      }
      job.prints().add(print);
    }
    return List.copyOf(jobs.values());
  }

  private void reportOmittedContent(List<StoredPrint> prints, List<Format> formats) {
    if (formats.stream().noneMatch(Format::holdsImages)
        && prints.stream().anyMatch(StoredPrint::hasImage)) {
      reader.notices().emitOnce("%s cannot store images, so they are omitted", formats.get(0));
    }
    if (formats.stream().noneMatch(Format::holdsMinutiae)
        && prints.stream().anyMatch(StoredPrint::hasTemplate)) {
      reader.notices().emitOnce("%s cannot store minutiae, so they are omitted", formats.get(0));
    }
  }

  /**
   * Every print file in the input directory counts as input, including those shadowed by a file of
   * the same name.
   */
  private void checkInputNotOverwritten(List<Job> jobs) throws IOException {
    List<Path> existingTargets = jobs.stream().map(Job::target).filter(Files::exists).toList();
    if (existingTargets.isEmpty()) {
      return;
    }
    Set<Path> inputs = new HashSet<>();
    for (Path file :
        Files.isDirectory(input)
            ? DirectoryWalker.findPrintFiles(inputRoot).keySet()
            : Set.of(input)) {
      if (Files.exists(file)) {
        inputs.add(file.toRealPath());
      }
    }
    for (Path target : existingTargets) {
      if (inputs.contains(target.toRealPath())) {
        throw new IOException(target + " is an input, and is never overwritten");
      }
    }
  }
}
