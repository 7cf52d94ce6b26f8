package org.synfp.eval.matchers;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Base64;
import java.util.List;
import org.synfp.api.GreyImage;
import org.synfp.api.Matcher;
import org.synfp.api.Template;

/** A program that returns vectors, and so receives no {@code compare} requests. */
abstract class VectorProcessMatcher extends ProcessMatcher<float[]> {
  private static final Splitter WORDS = Splitter.on(CharMatcher.whitespace()).omitEmptyStrings();

  private final int vectorLength;

  private VectorProcessMatcher(
      CommandProcess process, String name, double threshold, int vectorLength) {
    super(process, name, threshold);
    this.vectorLength = vectorLength;
  }

  @Override
  public int vectorLength() {
    return vectorLength;
  }

  @Override
  public double compare(float[] probe, float[] candidate) {
    return Matcher.computeCosine(probe, candidate);
  }

  float[] requestVector(String request) {
    List<float[]> vectors = requestVectors(request);
    checkArgument(
        vectors.size() == 1, "the program returned %s vectors for one print", vectors.size());
    return vectors.get(0);
  }

  List<float[]> requestVectors(String request) {
    return sendRequest(
        request,
        response -> WORDS.splitToStream(response).map(VectorProcessMatcher::decodeVector).toList());
  }

  private static float[] decodeVector(String text) {
    String problem = "the program's vector is not Base64 of 32-bit floats";
    byte[] bytes;
    try {
      bytes = Base64.getDecoder().decode(text);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(problem, e);
    }
    checkArgument(bytes.length % Float.BYTES == 0, "%s: it has %s bytes", problem, bytes.length);
    float[] vector = new float[bytes.length / Float.BYTES];
    ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).asFloatBuffer().get(vector);
    return vector;
  }

  static final class ImageInput extends VectorProcessMatcher implements Matcher.OfImages<float[]> {
    private final boolean usesNativeResolution;

    ImageInput(
        CommandProcess process,
        String name,
        double threshold,
        int vectorLength,
        boolean usesNativeResolution) {
      super(process, name, threshold, vectorLength);
      this.usesNativeResolution = usesNativeResolution;
    }

    @Override
    public boolean usesNativeResolution() {
      return usesNativeResolution;
    }

    @Override
    public float[] enrol(GreyImage image) {
      return requestVector(formatEnrolment(List.of(image)));
    }

    @Override
    public List<float[]> enrolAll(List<GreyImage> images) {
      return requestVectors(formatEnrolment(images));
    }
  }

  static final class MinutiaeInput extends VectorProcessMatcher
      implements Matcher.OfMinutiae<float[]> {
    MinutiaeInput(CommandProcess process, String name, double threshold, int vectorLength) {
      super(process, name, threshold, vectorLength);
    }

    @Override
    public float[] enrol(Template template) {
      return requestVector(formatEnrolment(template));
    }
  }
}
