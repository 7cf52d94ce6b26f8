package org.synfp.encoding;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.synfp.encoding.image.FileSignature;
import org.synfp.encoding.naming.FileNames;
import org.synfp.encoding.standard.LazyPrintRecord;
import org.synfp.encoding.support.OrderedExecutor;

/**
 * Finds the prints in a file or a directory, and pairs each image with the template of the same
 * name.
 */
final class PrintFileScanner {

  private static final Pattern SUBJECT_AND_IMPRESSION = Pattern.compile("(.+)_(\\d+)");

  private record PrintEntry(String name, PrintLocator locator, Format format) {}

  /** The entries that have the same name and directory. */
  private record NameGroup(
      List<PrintEntry> images, List<PrintEntry> templates, List<StoredPrint> unreadable) {}

  private final PrintReader reader;
  private final Function<Path, PrintReader> readerByFile;
  private final Map<String, NameGroup> groupsByPath = new TreeMap<>();

  private PrintFileScanner(PrintReader reader, Function<Path, PrintReader> readerByFile) {
    this.reader = reader;
    this.readerByFile = readerByFile;
  }

  static List<StoredPrint> scan(PrintReader reader, Path source) throws IOException {
    if (!Files.exists(source)) {
      throw new NoSuchFileException(source.toString());
    }
    if (!Files.isDirectory(source)) {
      PrintFileScanner scanner = new PrintFileScanner(reader, file -> reader);
      Format format = FormatDetector.detect(source).or(() -> Format.of(source)).orElse(Format.PNG);
      scanner.addPrintRecords(source, format);
      return scanner.collectPrints(true, true);
    }
    DatasetRecipe.checkHasNoTarLayout(source);
    boolean isDataset = DatasetRecipe.isDataset(source);
    PrintFileScanner scanner =
        new PrintFileScanner(
            reader, isDataset ? DatasetRecipe.configureReaders(reader, source) : file -> reader);
    Map<Path, Format> files =
        DirectoryWalker.findPrintFiles(DatasetRecipe.resolvePrintRoot(source));
    for (Path labelDirectory : DatasetRecipe.listRebuiltLabelDirectories(source)) {
      files.keySet().removeIf(file -> labelDirectory.equals(file.getParent()));
    }
    scanner.removeBackups(files);
    // Images first: a template with an image of the same name belongs to it, and need not be opened
    // to count its views.
    for (boolean isImagePass : new boolean[] {true, false}) {
      for (Map.Entry<Path, Format> file : files.entrySet()) {
        OrderedExecutor.throwIfInterrupted();
        if (file.getValue().holdsImages() == isImagePass) {
          scanner.addFile(file.getKey(), file.getValue());
        }
      }
    }
    return scanner.collectPrints(false, isDataset);
  }

  /**
   * Returns the file with the same directory and base name as {@code file} whose format is the most
   * precise that passes {@code formatFilter}.
   */
  static Optional<Path> findSibling(Path file, Predicate<Format> formatFilter) throws IOException {
    String baseName = FileNames.getBaseName(file);
    // Trying the default extensions first avoids listing a large directory once per file.
    for (Format format : Format.values()) {
      Path candidate = file.resolveSibling(baseName + "." + format.extension());
      if (!format.holdsMinutiae() && formatFilter.test(format) && Files.exists(candidate)) {
        return Optional.of(candidate);
      }
    }
    Map<Format, Path> siblingsByFormat = new TreeMap<>();
    try (DirectoryStream<Path> siblings =
        Files.newDirectoryStream(
            file.toAbsolutePath().resolveSibling(""),
            path -> FileNames.getBaseName(path).equals(baseName))) {
      for (Path sibling : siblings) {
        FormatDetector.detect(sibling)
            .filter(formatFilter)
            .ifPresent(
                format -> siblingsByFormat.put(format, file.resolveSibling(sibling.getFileName())));
      }
    }
    return siblingsByFormat.values().stream().findFirst();
  }

  /**
   * Removes each file such as {@code 1_1.png.bak} or {@code 1_1.old} whose original is listed. One
   * that differs from its original is listed as unreadable, since it may be another print.
   */
  private void removeBackups(Map<Path, Format> files) throws IOException {
    for (Path file : List.copyOf(files.keySet())) {
      Optional<Path> original = BackupFiles.findOriginal(file, files);
      if (original.isPresent()) {
        files.remove(file);
        if (Files.mismatch(file, original.get()) >= 0) {
          String message = ": is named as a copy of " + original.get() + ", but differs from it";
          addUnreadable(file, FileNames.getBaseName(file), true, new IOException(file + message));
        }
      }
    }
  }

  private void addFile(Path file, Format format) {
    boolean hasImage = !getOrCreateGroup(file, FileNames.getBaseName(file)).images().isEmpty();
    try {
      if (format.holdsSeveral() && (format.holdsImages() || !hasImage)) {
        addPrintRecords(file, format);
      } else {
        if (format == Format.PNG && Format.of(file).isEmpty()) {
          // Throws if no decoder reads its type.
          new PrintLocator(readerByFile.apply(file), file).readHeader();
        }
        addSinglePrint(file, format);
      }
    } catch (IOException e) {
      FileSignature signature = FormatDetector.readSignature(file);
      if (signature == FileSignature.MINUTIAE_RECORD) {
        // The error recurs when it is read, so the other files can still be processed.
        addSinglePrint(file, format);
      } else {
        addUnreadable(file, FileNames.getBaseName(file), format.holdsMinutiae(), e);
      }
    }
  }

  private void addUnreadable(Path file, String name, boolean mayHoldMinutiae, IOException cause) {
    PrintLocator locator = new PrintLocator(readerByFile.apply(file), file);
    getOrCreateGroup(file, name)
        .unreadable()
        .add(StoredPrint.ofUnreadable(name, locator, mayHoldMinutiae, cause));
  }

  private void addSinglePrint(Path file, Format format) {
    PrintEntry entry =
        new PrintEntry(
            FileNames.getBaseName(file), new PrintLocator(readerByFile.apply(file), file), format);
    NameGroup group = getOrCreateGroup(file, entry.name());
    (format.holdsImages() ? group.images() : group.templates()).add(entry);
  }

  private void addPrintRecords(Path file, Format format) throws IOException {
    Set<Integer> unreadTypes = new TreeSet<>();
    List<LazyPrintRecord> printRecords =
        new PrintLocator(readerByFile.apply(file), file).readPrintRecords(unreadTypes::add);
    if (reader.settings().viewNumber() == 0) {
      for (int type : unreadTypes) {
        String message =
            ": its Type-"
                + type
                + " record may show ridges, and is not read; convert extracts the other prints";
        addUnreadable(
            file,
            FileNames.getBaseName(file) + "-type" + type,
            false,
            new IOException(file + message));
      }
    }
    for (int i = 0; i < printRecords.size(); i++) {
      PrintEntry entry =
          new PrintEntry(
              createPrintName(file, format, printRecords, i),
              new PrintLocator(readerByFile.apply(file), file, i),
              format);
      if (printRecords.get(i).hasImage()) {
        getOrCreateGroup(file, entry.name()).images().add(entry);
      }
      if (printRecords.get(i).hasMinutiae()) {
        getOrCreateGroup(file, entry.name()).templates().add(entry);
      }
    }
  }

  /** Views with the same finger position are named as mates. Views of unknown fingers are not. */
  private static String createPrintName(
      Path file, Format format, List<LazyPrintRecord> printRecords, int index) {
    String baseName = FileNames.getBaseName(file);
    int position = printRecords.get(index).position();
    if (printRecords.size() == 1 && (format != Format.AN2 || position == 0)) {
      return baseName;
    }
    if (position == 0) {
      return baseName + "-" + (index + 1) + "_1";
    }
    long precedingCount =
        printRecords.subList(0, index).stream().filter(p -> p.position() == position).count();
    Matcher nameMatcher = SUBJECT_AND_IMPRESSION.matcher(baseName);
    return nameMatcher.matches()
        ? nameMatcher.group(1)
            + "_"
            + position
            + "_"
            + nameMatcher.group(2)
            + (precedingCount == 0 ? "" : "-" + (precedingCount + 1))
        : baseName + "_" + position + "_" + (precedingCount + 1);
  }

  private NameGroup getOrCreateGroup(Path file, String name) {
    return groupsByPath.computeIfAbsent(
        FileNames.toSortKey(file.resolveSibling(name).toString()),
        key -> new NameGroup(new ArrayList<>(), new ArrayList<>(), new ArrayList<>()));
  }

  private List<StoredPrint> collectPrints(boolean isListedAlone, boolean suppressNotices) {
    List<StoredPrint> prints = new ArrayList<>();
    for (NameGroup group : groupsByPath.values()) {
      List<PrintEntry> templates = group.templates();
      templates.sort(Comparator.comparing(PrintEntry::format));
      if (templates.size() > 1 && !suppressNotices) {
        reader
            .notices()
            .emitOnce(
                "%s is read and not %s; of templates with one name, the most precise format is"
                    + " used",
                templates.get(0).locator().file(), templates.get(1).locator().file());
      }
      PrintLocator minutiae = templates.isEmpty() ? null : templates.get(0).locator();
      for (PrintEntry image : group.images()) {
        prints.add(new StoredPrint(image.name(), image.locator(), minutiae, isListedAlone));
      }
      if (group.images().isEmpty() && minutiae != null) {
        prints.add(new StoredPrint(templates.get(0).name(), null, minutiae, isListedAlone));
      }
      prints.addAll(group.unreadable());
    }
    return prints;
  }
}
