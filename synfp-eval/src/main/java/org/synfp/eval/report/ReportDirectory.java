package org.synfp.eval.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import com.google.common.hash.Hashing;
import com.google.common.io.MoreFiles;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.synfp.encoding.support.AtomicFile;
import org.synfp.encoding.support.Directories;
import org.synfp.eval.format.HtmlPage;
import org.synfp.eval.format.ReportFormat;

/**
 * The output directory of a report. A file is deleted only if {@code .report.sha256} shows that an
 * earlier report wrote it and that it is unchanged. The files of a report without checksums are
 * moved to a subdirectory.
 */
public final class ReportDirectory {
  private static final String JSON_FILE = ReportFormat.JSON_FILE;
  private static final String HTML_FILE = "report.html";
  private static final String CHECKSUM_FILE = ".report.sha256";

  private static final Pattern HEADER =
      Pattern.compile("\\{\\s*\"format\": \\d+,\\s*\"kind\": \"([\\w-]+)\"");

  private final Path directory;
  private final List<String> fileNames;

  private ReportDirectory(Path directory, ReportKind type) {
    this.directory = directory;
    fileNames = listFileNames(type);
  }

  private static List<String> listFileNames(ReportKind type) {
    return Stream.concat(Stream.of(HTML_FILE, JSON_FILE), type.getDataFileNames().stream())
        .toList();
  }

  /** Creates {@code directory}, or removes the previous report from it. */
  public static ReportDirectory clear(Path directory, ReportKind type, Collection<Path> inputs)
      throws IOException {
    ReportDirectory output = new ReportDirectory(directory, type);
    List<Path> previousFiles = output.validateWritable(inputs);
    if (Files.deleteIfExists(directory.resolve(CHECKSUM_FILE))) {
      for (Path file : previousFiles) {
        Files.delete(file);
      }
    } else if (!previousFiles.isEmpty()) {
      output.moveToBackup(previousFiles);
    }
    // Marks the directory as a report's, so that a run that is killed from here on can be repeated.
    AtomicFile.write(
        directory.resolve(JSON_FILE),
        "{\"format\": 1, \"kind\": \"unfinished\"}\n".getBytes(UTF_8));
    return output;
  }

  public static void validateWritable(Path directory, ReportKind type, Collection<Path> inputs)
      throws IOException {
    new ReportDirectory(directory, type).validateWritable(inputs);
  }

  /** Returns the previous report's files, or throws if writing would overwrite another file. */
  private List<Path> validateWritable(Collection<Path> inputs) throws IOException {
    Directories.createWritableDirectory(directory);
    List<Path> previousFiles =
        Files.exists(directory.resolve(CHECKSUM_FILE))
            ? listUnchangedFiles()
            : listUnverifiedFiles();
    for (Path file : previousFiles) {
      for (Path input : inputs) {
        if (Files.exists(input) && Files.isSameFile(input, file)) {
          throw new IOException(
              "the report would replace %s, which is an input of this run; specify another directory"
                  .formatted(file));
        }
      }
    }
    for (String name : fileNames) {
      Path file = directory.resolve(name);
      if (Files.exists(file, NOFOLLOW_LINKS) && !previousFiles.contains(file)) {
        throw new IOException(
            file
                + " would be overwritten, but no earlier report wrote it, or it has changed since;"
                + " move it, or specify another directory");
      }
    }
    return previousFiles;
  }

  private List<Path> listUnchangedFiles() throws IOException {
    List<String> lines = Files.readAllLines(directory.resolve(CHECKSUM_FILE), UTF_8);
    List<String> names =
        Arrays.stream(ReportKind.values())
            .flatMap(type -> listFileNames(type).stream())
            .distinct()
            .toList();
    List<Path> unchanged = new ArrayList<>();
    for (Path file : listRegularFiles(names)) {
      if (lines.contains(formatChecksumLine(file))) {
        unchanged.add(file);
      }
    }
    return unchanged;
  }

  /** Lists the files that the kind in {@code report.json} implies. */
  private List<Path> listUnverifiedFiles() throws IOException {
    Path json = directory.resolve(JSON_FILE);
    Matcher header =
        HEADER.matcher(
            Files.isRegularFile(json) ? new String(Files.readAllBytes(json), UTF_8) : "");
    if (!header.lookingAt()) {
      return List.of();
    }
    return listRegularFiles(
        switch (header.group(1)) {
          case "evaluation" -> listFileNames(ReportKind.EVALUATION);
          case "audit" -> listFileNames(ReportKind.AUDIT);
          case "search", PersonSearchReport.KIND -> listFileNames(ReportKind.SEARCH);
          case SegmentationReport.KIND -> listFileNames(ReportKind.SEGMENTATION);
          case ExtractionReport.KIND -> listFileNames(ReportKind.EXTRACTION);
          case "unfinished" -> fileNames;
          default -> listFileNames(ReportKind.OTHER);
        });
  }

  private List<Path> listRegularFiles(List<String> names) {
    return names.stream()
        .map(directory::resolve)
        .filter(file -> Files.isRegularFile(file, NOFOLLOW_LINKS))
        .toList();
  }

  private void moveToBackup(List<Path> files) throws IOException {
    int number = 1;
    while (Files.exists(directory.resolve("previous-" + number), NOFOLLOW_LINKS)) {
      number++;
    }
    Path backup = Files.createDirectory(directory.resolve("previous-" + number));
    for (Path file : files) {
      Files.move(file, backup.resolve(file.getFileName()));
    }
  }

  private static String formatChecksumLine(Path file) throws IOException {
    return MoreFiles.asByteSource(file).hash(Hashing.sha256()) + "  " + file.getFileName();
  }

  public void writeJson(JsonObject json) throws IOException {
    String text =
        new GsonBuilder()
            .setPrettyPrinting()
            .serializeNulls()
            .disableHtmlEscaping()
            .create()
            .toJson(json);
    AtomicFile.write(directory.resolve(JSON_FILE), (text + "\n").getBytes(UTF_8));
  }

  /** Writes the page, and then the checksums of all files. It must be the last write. */
  public void writePage(HtmlPage page) throws IOException {
    AtomicFile.write(directory.resolve(HTML_FILE), page.renderHtml().getBytes(UTF_8));
    StringBuilder lines = new StringBuilder();
    for (Path file : listRegularFiles(fileNames)) {
      lines.append(formatChecksumLine(file)).append('\n');
    }
    AtomicFile.write(directory.resolve(CHECKSUM_FILE), lines.toString().getBytes(UTF_8));
  }
}
