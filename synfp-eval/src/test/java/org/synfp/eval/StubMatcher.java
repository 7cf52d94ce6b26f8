package org.synfp.eval;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.synfp.api.Chance;
import org.synfp.api.GreyImage;
import org.synfp.api.Matcher;
import org.synfp.api.Template;
import org.synfp.encoding.Images;
import org.synfp.eval.sample.PrintHandle;
import org.synfp.eval.sample.PrintSet;

/**
 * A stub matcher with a configurable score function, and 2x2 test images that encode their finger
 * and impression numbers.
 */
class StubMatcher implements Matcher.OfImages<StubMatcher.Id> {
  record Id(int finger, int impression) {}

  interface ScoreFunction {
    double score(Id probe, Id candidate);
  }

  static final ScoreFunction PERFECT = (a, b) -> a.finger() == b.finger() ? 90 : 10;

  private final ScoreFunction scoreFunction;

  StubMatcher(ScoreFunction scoreFunction) {
    this.scoreFunction = scoreFunction;
  }

  /**
   * Returns deterministic, normally distributed scores with unit variance: mated pairs have mean
   * {@code matedMean}, and non-mated pairs 0.
   */
  static ScoreFunction createNoisyScores(double matedMean, int seed) {
    return (a, b) -> {
      var random = new Chance(seed).derive(a.toString()).derive(b.toString());
      return random.normal() + (a.finger() == b.finger() ? matedMean : 0);
    };
  }

  static Prints createPrints(int fingerCount, int impressionCount) {
    return createPrints(fingerCount, impressionCount, finger -> null);
  }

  static Prints createPrints(
      int fingerCount, int impressionCount, IntFunction<String> classOfFinger) {
    List<PrintHandle> prints = new ArrayList<>();
    for (int finger = 1; finger <= fingerCount; finger++) {
      for (int impression = 1; impression <= impressionCount; impression++) {
        prints.add(createPrint(finger, impression, classOfFinger.apply(finger)));
      }
    }
    return new Prints(new PrintSet("toys", prints, null));
  }

  static PrintHandle createPrint(int finger, int impression, String classLabel) {
    return new PrintHandle(
        finger + "_" + impression,
        "" + finger,
        classLabel,
        new InMemorySource(new Id(finger, impression)));
  }

  static Path writePrint(Path directory, String name, int finger, int impression)
      throws IOException {
    Path file = Files.createDirectories(directory).resolve(name + ".png");
    Images.write(createImage(new Id(finger, impression)), file);
    return file;
  }

  static Path writePrints(Path directory, int fingerCount, int impressionCount) throws IOException {
    for (int finger = 1; finger <= fingerCount; finger++) {
      for (int impression = 1; impression <= impressionCount; impression++) {
        writePrint(directory, finger + "_" + impression, finger, impression);
      }
    }
    return directory;
  }

  private static GreyImage createImage(Id id) {
    int finger = id.finger();
    return GreyImage.of(
        2,
        2,
        new byte[] {
          (byte) (finger >> 16), (byte) (finger >> 8), (byte) finger, (byte) id.impression()
        });
  }

  @Override
  public String name() {
    return "toy";
  }

  @Override
  public Id enrol(GreyImage image) {
    return new Id(image.get(0, 0) << 16 | image.get(1, 0) << 8 | image.get(0, 1), image.get(1, 1));
  }

  @Override
  public double compare(Id probe, Id candidate) {
    return scoreFunction.score(probe, candidate);
  }

  private record InMemorySource(Id id) implements PrintHandle.Source {
    @Override
    public boolean hasImage() {
      return true;
    }

    @Override
    public boolean hasTemplate() {
      return false;
    }

    @Override
    public GreyImage loadNativeImage(PrintHandle.ImpressionCache fingers) {
      return createImage(id);
    }

    @Override
    public Template loadTemplate(PrintHandle.ImpressionCache fingers) {
      throw new AssertionError("a stub print has no template");
    }

    @Override
    public boolean isSynthetic() {
      return false;
    }
  }
}
