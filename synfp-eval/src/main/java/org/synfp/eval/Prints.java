package org.synfp.eval;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.synfp.api.GreyImage;
import org.synfp.core.Population;
import org.synfp.core.Recipe;
import org.synfp.encoding.PrintReader;
import org.synfp.eval.person.AnswerKey;
import org.synfp.eval.person.StoredGallery;
import org.synfp.eval.sample.PrintDirectoryLoader;
import org.synfp.eval.sample.PrintSet;

/**
 * The prints of an evaluation: a generated population, a dataset on disk, or any directory of
 * images or templates named {@code <finger>_<impression>}. Images are read or generated on demand.
 * Immutable.
 */
public final class Prints {

  /** The prints with the finger names of their files. */
  final PrintSet namedSet;

  /** The same prints, in which a re-enrolment has the finger names of its original. */
  final PrintSet set;

  private final AnswerKey answerKey;

  Prints(PrintSet set) {
    this(set, AnswerKey.EMPTY);
  }

  private Prints(PrintSet namedSet, AnswerKey answerKey) {
    this.namedSet = namedSet;
    this.answerKey = answerKey;
    set = answerKey.mergeFingers(namedSet, namedSet);
  }

  /** Returns the prints of a recipe, which are generated in memory. */
  public static Prints of(Recipe recipe) {
    return of(Population.of(recipe));
  }

  /**
   * Returns the prints of a population, with their classes and ground truth.
   *
   * @throws IllegalArgumentException if the list of prints would exceed the maximum heap size
   */
  public static Prints of(Population population) {
    return new Prints(PrintSet.of(population), AnswerKey.of(population));
  }

  /**
   * Returns in-memory images, in the map's iteration order. Names such as {@code 7_1} identify the
   * finger, as file names do. Reports treat the images as real people's prints.
   */
  public static Prints of(Map<String, GreyImage> images) {
    return new Prints(PrintSet.of(images));
  }

  /**
   * Returns the prints in {@code directory}, recursively: its images and any templates of the same
   * names, or else its templates. A generated dataset also supplies its classes.
   *
   * @throws IOException if there are none, or a name does not identify the finger
   */
  public static Prints open(Path directory) throws IOException {
    return open(directory, PrintReader.standard());
  }

  /** As {@link #open(Path)}, with a {@code reader} that can supply metadata that the files lack. */
  public static Prints open(Path directory, PrintReader reader) throws IOException {
    return ofDirectory(directory, PrintDirectoryLoader.loadMatedPrints(directory, reader));
  }

  /**
   * Returns the images in {@code directory} regardless of their names, for {@link Evaluation#audit}
   * and {@link Evaluation#compare}. Each is named by its relative path.
   *
   * @throws IOException if there are none, or one has an unsupported format
   */
  public static Prints images(Path directory) throws IOException {
    return images(directory, PrintReader.standard());
  }

  /**
   * As {@link #images(Path)}, with a {@code reader} that can supply metadata that the files lack.
   */
  public static Prints images(Path directory, PrintReader reader) throws IOException {
    return ofDirectory(directory, PrintDirectoryLoader.loadImages(directory, reader));
  }

  private static Prints ofDirectory(Path directory, PrintSet prints) throws IOException {
    return new Prints(prints, AnswerKey.ofDirectory(directory, prints));
  }

  /**
   * Returns these prints with the re-enrolments that a CSV file lists in the columns {@code
   * subject,duplicate_of}. Generated prints already have their own key. In every protocol, the
   * prints of a re-enrolment are mates of the original's.
   *
   * @throws IOException naming the line, if a subject is unknown
   */
  public Prints withAnswerKey(Path csv) throws IOException {
    return new Prints(namedSet, AnswerKey.read(csv, namedSet));
  }

  /** Whether some subjects are known to be re-enrolments of others. */
  public boolean hasDuplicates() {
    return !answerKey.isEmpty();
  }

  /**
   * Returns these prints with a class for each finger, for the {@code paper} protocol and for rates
   * by class.
   *
   * @param classes an arbitrary label for each finger's name; other keys are ignored
   * @throws IllegalArgumentException if a finger has no class
   */
  public Prints withClasses(Map<String, String> classes) {
    return new Prints(namedSet.withClasses(classes), answerKey);
  }

  /** As {@link #withClasses(Map)}, from a CSV file with the columns {@code finger,class}. */
  public Prints withClasses(Path csv) throws IOException {
    return new Prints(namedSet.withClasses(csv), answerKey);
  }

  /**
   * Returns one generated impression each of {@code count} fingers that are not in this set, as
   * distractors. They use this set's recipe, or else the default recipe.
   *
   * @throws IllegalArgumentException if the recipe's model file is missing or has changed
   */
  public Prints generateDistractors(int count) {
    return new Prints(set.generateDistractors(count));
  }

  /**
   * As {@link #generateDistractors(int)}, for a dataset whose model file has moved to {@code
   * model}.
   */
  public Prints generateDistractors(int count, Path model) {
    return new Prints(set.generateDistractors(count, model));
  }

  /** The number of prints. */
  public int size() {
    return set.size();
  }

  /** Returns {@code probes} with the finger names that their persons have in these prints. */
  PrintSet applyAnswerKey(Prints probes) {
    return answerKey.mergeFingers(probes.set, set);
  }

  StoredGallery createGallery(List<String> positions) {
    return new StoredGallery(namedSet, answerKey, positions);
  }

  @Override
  public String toString() {
    return set.toString();
  }
}
