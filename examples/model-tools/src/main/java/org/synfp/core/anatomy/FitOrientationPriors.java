package org.synfp.core.anatomy;

import static com.google.common.base.Preconditions.checkArgument;
import static com.google.common.base.Preconditions.checkState;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.synfp.core.anatomy.OrientationModel.Family;
import org.synfp.encoding.Images;

/** Fits the resources of {@link OrientationPrior} to real prints. */
final class FitOrientationPriors {
  private static final double MAX_MEAN_ERROR_DEGREES = 4;

  private FitOrientationPriors() {}

  /**
   * Takes the output directory, and then one argument for each group of subjects: a directory of
   * prints named {@code FINGER_IMPRESSION}, or several, separated by commas, if they have the same
   * fingers under the same names.
   */
  public static void main(String[] args) throws IOException {
    checkArgument(
        args.length >= 2, "usage: FitOrientationPriors OUTPUT_DIRECTORY PRINTS[,PRINTS...]...");
    Path outputDirectory = Files.createDirectories(Path.of(args[0]));
    List<List<ObservedOrientationField>> printsByFinger = new ArrayList<>();
    for (String directories : List.of(args).subList(1, args.length)) {
      printsByFinger.addAll(readFingers(directories.split(",", -1)));
    }
    for (Family family : Family.values()) {
      OrientationPriorFitter fitter = new OrientationPriorFitter(family, printsByFinger);
      double meanErrorDegrees = Math.toDegrees(fitter.computeMeanError());
      System.out.printf(
          Locale.ROOT,
          "%s: %d fingers, mean error %.2f degrees%n",
          family,
          fitter.getFitsByFinger().size(),
          meanErrorDegrees);
      checkState(
          meanErrorDegrees < MAX_MEAN_ERROR_DEGREES,
          "the mean error of %s is not below %s degrees",
          family,
          MAX_MEAN_ERROR_DEGREES);
      Files.writeString(
          outputDirectory.resolve(OrientationPrior.getResourceName(family)),
          fitter.formatStatistics());
    }
  }

  /** Measures the prints in {@code directories}, and groups them by finger. */
  private static Collection<List<ObservedOrientationField>> readFingers(String[] directories)
      throws IOException {
    Map<String, List<ObservedOrientationField>> printsByFinger = new TreeMap<>();
    for (String directory : directories) {
      try (Stream<Path> files = Files.list(Path.of(directory))) {
        for (Path file : files.sorted().toList()) {
          String name = file.getFileName().toString();
          checkArgument(name.contains("_"), "%s is not named FINGER_IMPRESSION", file);
          printsByFinger
              .computeIfAbsent(name.substring(0, name.lastIndexOf('_')), key -> new ArrayList<>())
              .add(ObservedOrientationField.of(Images.read(file)));
        }
      }
    }
    return printsByFinger.values();
  }
}
