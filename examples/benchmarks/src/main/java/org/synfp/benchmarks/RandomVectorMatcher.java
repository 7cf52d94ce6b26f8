package org.synfp.benchmarks;

import java.nio.ByteBuffer;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.SplittableRandom;
import org.synfp.api.GreyImage;
import org.synfp.api.Matcher;
import org.synfp.eval.Prints;

/**
 * Enrols tiny images as random vectors, at negligible cost. The vectors of one finger correlate.
 */
final class RandomVectorMatcher implements Matcher.OfImages<float[]> {
  private static final int VECTOR_LENGTH = 256;
  private static final int IMPRESSION_COUNT = 4;

  /** The amplitude of an impression's noise, relative to that of its finger's vector. */
  private static final double NOISE_AMPLITUDE = 1.5;

  /** Returns {@code printCount} images, whose four pixels are their index. */
  static Prints createPrints(int printCount) {
    Map<String, GreyImage> images = new LinkedHashMap<>();
    for (int index = 0; index < printCount; index++) {
      images.put(
          (index / IMPRESSION_COUNT + 1) + "_" + (index % IMPRESSION_COUNT + 1),
          GreyImage.of(2, 2, ByteBuffer.allocate(Integer.BYTES).putInt(index).array()));
    }
    return Prints.of(images);
  }

  @Override
  public String name() {
    return "random-vectors";
  }

  @Override
  public int vectorLength() {
    return VECTOR_LENGTH;
  }

  @Override
  public float[] enrol(GreyImage image) {
    int index = ByteBuffer.wrap(image.pixels()).getInt();
    SplittableRandom finger = new SplittableRandom(index / IMPRESSION_COUNT);
    SplittableRandom impression = new SplittableRandom(-1L - index);
    float[] vector = new float[VECTOR_LENGTH];
    for (int i = 0; i < vector.length; i++) {
      vector[i] = (float) (finger.nextGaussian() + NOISE_AMPLITUDE * impression.nextGaussian());
    }
    return vector;
  }

  @Override
  public double compare(float[] probe, float[] candidate) {
    return Matcher.computeCosine(probe, candidate);
  }
}
