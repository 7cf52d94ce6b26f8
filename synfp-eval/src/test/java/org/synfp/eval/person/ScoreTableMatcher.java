package org.synfp.eval.person;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.OptionalDouble;
import java.util.function.ToDoubleBiFunction;
import org.synfp.api.GreyImage;
import org.synfp.api.Matcher;

/** A stub matcher of 2x2 images that encode a subject, a position and an impression. */
record ScoreTableMatcher(ToDoubleBiFunction<PrintId, PrintId> similarity, boolean higherIsBetter)
    implements Matcher.OfImages<ScoreTableMatcher.PrintId> {
  static final double THRESHOLD_SIMILARITY = 20;

  record PrintId(int subject, int position, int impression, boolean failsToEnrol) {
    String formatName() {
      return subject + "_" + position + "_" + impression;
    }

    GreyImage createImage() {
      return GreyImage.of(
          2,
          2,
          new byte[] {
            (byte) subject, (byte) position, (byte) impression, (byte) (failsToEnrol ? 1 : 0)
          });
    }
  }

  @Override
  public String name() {
    return "table";
  }

  @Override
  public PrintId enrol(GreyImage image) {
    checkArgument(image.get(1, 1) == 0, "poor quality");
    return new PrintId(image.get(0, 0), image.get(1, 0), image.get(0, 1), false);
  }

  @Override
  public double compare(PrintId probe, PrintId candidate) {
    checkArgument(probe.position() == candidate.position(), "different positions");
    return (higherIsBetter ? 1 : -1) * similarity.applyAsDouble(probe, candidate);
  }

  @Override
  public OptionalDouble threshold() {
    return OptionalDouble.of((higherIsBetter ? 1 : -1) * THRESHOLD_SIMILARITY);
  }

  @Override
  public boolean isThreadSafe() {
    return true;
  }
}
