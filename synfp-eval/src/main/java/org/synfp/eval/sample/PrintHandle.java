package org.synfp.eval.sample;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.synfp.api.GreyImage;
import org.synfp.api.Template;
import org.synfp.core.Finger;
import org.synfp.core.FingerPosition;
import org.synfp.core.Impression;
import org.synfp.core.Mark;
import org.synfp.core.PatternClass;
import org.synfp.core.Population;
import org.synfp.core.Slap;
import org.synfp.core.SlapPosition;
import org.synfp.encoding.Images;
import org.synfp.encoding.Templates;

/**
 * A lazy reference to one impression to be evaluated; {@code source} loads or generates it.
 *
 * @param pattern the label of its finger's pattern class, or null if unknown
 */
public record PrintHandle(String name, String finger, @Nullable String pattern, Source source) {
  /** Loads or generates the data of a print. */
  public interface Source {
    boolean hasImage();

    boolean hasTemplate();

    /** Loads the image at its own resolution. */
    GreyImage loadNativeImage(ImpressionCache cache) throws IOException;

    /** Loads the image at 500 ppi. */
    default GreyImage loadImage(ImpressionCache cache) throws IOException {
      return Images.resample(loadNativeImage(cache), GreyImage.STANDARD_PPI);
    }

    Template loadTemplate(ImpressionCache cache) throws IOException;

    /** Returns whether the print is known to contain no real person's fingerprint. */
    boolean isSynthetic() throws IOException;

    /** Returns the properties of the mark, if the print is a generated latent. */
    default Optional<Mark> findMark(ImpressionCache cache) {
      return Optional.empty();
    }

    /** Returns how it was captured, if it is generated, without rendering it. */
    default Optional<GeneratedCapture> findCapture() {
      return Optional.empty();
    }

    /** Returns its subject and finger position, if it is generated. */
    default Optional<GeneratedFinger> findFinger() {
      return Optional.empty();
    }

    /** Returns its person, if it is generated. */
    default Optional<GeneratedPerson> findPerson() {
      return findPopulation()
          .flatMap(people -> findFinger().map(finger -> people.subject(finger.subject())))
          .map(GeneratedPerson::of);
    }

    /** The population that generates it, if it is generated in memory. */
    default Optional<Population> findPopulation() {
      return Optional.empty();
    }

    /**
     * Returns whether a minutiae matcher receives extracted minutiae by default, instead of the
     * template.
     */
    default boolean prefersImage() {
      return false;
    }

    /** Returns the file that an external matcher should read. */
    default Optional<Path> findFile() {
      return Optional.empty();
    }

    /** Returns the file that contains the print, even if it is only a part of that image. */
    default Optional<Path> findContainingFile() {
      return findFile();
    }
  }

  /**
   * Caches the most recently used finger, impression and slap, so that each is generated or decoded
   * once. Use one instance per task.
   */
  public static final class ImpressionCache {
    private @Nullable GeneratedSource lastSource;
    private @Nullable Finger finger;
    private @Nullable Impression impression;
    private @Nullable Population slapPopulation;
    private @Nullable Slap slap;
    private StoredSlapFinger.@Nullable SlapFiles lastSlapFiles;
    private @Nullable GreyImage slapImage;

    private Impression getImpression(GeneratedSource print) {
      if (finger == null || lastSource == null || !lastSource.isOfSameFinger(print)) {
        finger = print.population().subject(print.subject()).finger(print.position());
      }
      if (impression == null || !print.equals(lastSource)) {
        impression = finger.impression(print.impressionNumber());
      }
      lastSource = print;
      return impression;
    }

    Slap getSlap(GeneratedSlapFinger print) {
      SlapPosition position = SlapPosition.of(print.position());
      if (slap == null
          || !print.population().equals(slapPopulation)
          || slap.subject() != print.subject()
          || slap.position() != position
          || slap.number() != print.slapNumber()) {
        slap = print.population().subject(print.subject()).slap(position, print.slapNumber());
        slapPopulation = print.population();
      }
      return slap;
    }

    GreyImage getSlapImage(StoredSlapFinger.SlapFiles files) throws IOException {
      if (slapImage == null || !files.equals(lastSlapFiles)) {
        slapImage =
            files
                .imageReader()
                .orElseThrow(() -> new IOException(files.file() + ": contains no image"))
                .readImage();
        lastSlapFiles = files;
      }
      return slapImage;
    }
  }

  /** A print that is generated on demand. */
  public record GeneratedSource(
      Population population,
      int subject,
      FingerPosition position,
      int impressionNumber,
      boolean prefersImage)
      implements Source {
    public GeneratedSource(
        Population population, int subject, FingerPosition position, int impressionNumber) {
      this(population, subject, position, impressionNumber, false);
    }

    @Override
    public Optional<Population> findPopulation() {
      return Optional.of(population);
    }

    @Override
    public Optional<GeneratedCapture> findCapture() {
      return Optional.of(
          GeneratedCapture.of(population.recipe(), subject, position, impressionNumber));
    }

    @Override
    public Optional<GeneratedFinger> findFinger() {
      return Optional.of(new GeneratedFinger(population.recipe(), subject, position));
    }

    private boolean isOfSameFinger(GeneratedSource other) {
      return population.equals(other.population)
          && subject == other.subject
          && position == other.position;
    }

    @Override
    public boolean hasImage() {
      return true;
    }

    @Override
    public boolean hasTemplate() {
      return true;
    }

    @Override
    public GreyImage loadNativeImage(ImpressionCache cache) {
      return cache.getImpression(this).image();
    }

    @Override
    public Template loadTemplate(ImpressionCache cache) {
      return Templates.resample(
          cache.getImpression(this).truth().template(), GreyImage.STANDARD_PPI);
    }

    @Override
    public Optional<Mark> findMark(ImpressionCache cache) {
      return cache.getImpression(this).mark();
    }

    @Override
    public boolean isSynthetic() {
      return population.backgroundsChecksum().isEmpty()
          || !isOnPhoto(findMark(new ImpressionCache()));
    }
  }

  /** An in-memory image that the user supplied. */
  public record InMemorySource(Supplier<GreyImage> supplier) implements Source {
    @Override
    public boolean hasImage() {
      return true;
    }

    @Override
    public boolean hasTemplate() {
      return false;
    }

    @Override
    public GreyImage loadNativeImage(ImpressionCache cache) {
      return supplier.get();
    }

    @Override
    public Template loadTemplate(ImpressionCache cache) {
      throw new IllegalStateException("an image in memory has no template");
    }

    @Override
    public boolean isSynthetic() {
      return false;
    }
  }

  /**
   * Returns the label among the paper's five classes, in which a loop is ulnar or radial depending
   * on {@code position}.
   */
  static String getClassLabel(PatternClass pattern, FingerPosition position) {
    return switch (pattern) {
      case LEFT_LOOP, RIGHT_LOOP -> pattern.isUlnarLoopOn(position) ? "ulnar-loop" : "radial-loop";
      default -> pattern.label();
    };
  }

  /**
   * Returns whether {@code mark} has a user's photo as its background, which may contain real
   * prints.
   */
  static boolean isOnPhoto(Optional<Mark> mark) {
    return mark.map(Mark::surface).equals(Optional.of(Mark.Surface.PHOTO));
  }

  /**
   * Loads the image at 500 ppi, without the notice of resampling that concerns a matcher's input.
   */
  public GreyImage loadStandardImage(ImpressionCache cache) throws IOException {
    return Images.resample(source.loadNativeImage(cache), GreyImage.STANDARD_PPI);
  }

  /**
   * Returns this print with {@code prefix} before its name and finger, to avoid name collisions
   * with another set.
   */
  public PrintHandle withPrefix(String prefix) {
    return new PrintHandle(prefix + name, prefix + finger, pattern, source);
  }

  /** Returns a finger of a slap, named {@code <slap's name>_<finger position>}. */
  static PrintHandle ofSlapFinger(
      int subject, FingerPosition position, int slapNumber, PatternClass pattern, Source source) {
    return new PrintHandle(
        subject + "_" + SlapPosition.of(position).code() + "_" + slapNumber + "_" + position.code(),
        subject + "_" + position.code(),
        getClassLabel(pattern, position),
        source);
  }

  /** Returns the path of its file with links resolved, if it has a file. */
  Optional<Path> findRealPath() {
    return source.findContainingFile().map(PrintHandle::resolveLinks);
  }

  private static Path resolveLinks(Path file) {
    try {
      return file.toRealPath();
    } catch (IOException e) {
      return file.toAbsolutePath().normalize(); // Reading the print reports the error.
    }
  }
}
