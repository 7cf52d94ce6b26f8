package org.synfp.core.capture.slap;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleBinaryOperator;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.synfp.api.Chance;
import org.synfp.api.Options;
import org.synfp.api.Perturbation;
import org.synfp.api.Point;
import org.synfp.core.capture.plain.PlainCaptureMethod;
import org.synfp.core.contact.FingerTouch;
import org.synfp.core.math.ImageFrame;
import org.synfp.core.perturbation.AperturePerturbation;
import org.synfp.core.perturbation.SmallAreaPerturbation;

/**
 * Captures several fingers at once. The perturbations shape each pad as in a plain print, and the
 * hand determines its pose. Thread-safe.
 */
public final class SlapCaptureMethod {
  /** The smallest frame, in pixels at 500 ppi, that shows the four fingers of an adult. */
  private static final int MIN_WIDTH = 1200;

  private static final int MIN_HEIGHT = 800;

  private final SlapOptions options;
  private final PlainCaptureMethod plainMethod;
  private final ImageFrame frame;

  /**
   * Creates the method.
   *
   * @throws IllegalArgumentException if an option, the frame or a plug-in does not suit slaps
   */
  public SlapCaptureMethod(Options options, PlainCaptureMethod plainMethod, ImageFrame frame) {
    checkArgument(
        frame.standardWidth() >= MIN_WIDTH && frame.standardHeight() >= MIN_HEIGHT,
        "the frame is %s, but a slap needs at least %sx%s at 500 ppi",
        frame,
        MIN_WIDTH,
        MIN_HEIGHT);
    checkArgument(
        plainMethod.preservesGroundTruth(),
        "generator '%s' cannot render slaps, since it does not preserve the outline of a finger",
        plainMethod.generator().name());
    for (Perturbation perturbation : plainMethod.perturbations()) {
      checkArgument(
          !(perturbation instanceof AperturePerturbation
              || perturbation instanceof SmallAreaPerturbation),
          "perturbation '%s' models a single-finger sensor, so a slap cannot use it",
          perturbation.name());
    }
    this.options = SlapOptions.parseOptions(options);
    this.plainMethod = plainMethod;
    this.frame = frame;
  }

  /**
   * Returns a capture that depends only on the arguments.
   *
   * @param touches every finger of {@code kind} from left to right, upright and centred
   * @param isPresent whether the finger at an index of {@code touches} leaves a print
   * @param personRandom the same in all slaps of the person
   */
  public SlapCapture captureSlap(
      HandKind kind,
      List<FingerTouch> touches,
      IntPredicate isPresent,
      Chance personRandom,
      Chance random) {
    ScoreSampler scores =
        new ScoreSampler(
            personRandom.derive(kind == HandKind.THUMBS ? "thumbs" : "fingers"),
            personRandom.derive(kind.name()),
            random);
    List<Point> padRadii = touches.stream().map(FingerTouch::padRadii).toList();
    HandLayout hand =
        HandLayout.sampleLayout(kind, padRadii, options.meanGap(), scores.deriveSampler("layout"));
    hand = HandPlacement.placeHand(kind, hand, options, frame, scores.deriveSampler("placement"));
    List<FingerLoad> loads =
        FingerLoad.sampleLoads(kind, options.phalanxContact(), scores.deriveSampler("load"));
    List<FingerTouch> perturbed =
        HandCondition.coupleLevels(
            IntStream.range(0, touches.size())
                .mapToObj(i -> plainMethod.applyPerturbations(touches.get(i), random.derive(i)))
                .toList());
    Map<Integer, FingerPatch> patches = new LinkedHashMap<>();
    for (int i = 0; i < touches.size(); i++) {
      int index = i;
      if (isPresent.test(index)) {
        Chance fingerRandom = random.derive(index);
        FlatFingerContact contact =
            new FlatFingerContact(
                perturbed.get(index),
                loads.get(index),
                createBoundaryDistances(hand, index),
                fingerRandom.derive("contact"));
        FingerPatch.createPatch(
                contact, hand.fingers().get(index), frame, plainMethod.generator(), fingerRandom)
            .ifPresent(patch -> patches.put(index, patch));
      }
    }
    return new SlapCapture(
        frame, patches, plainMethod.generator(), options.hasRotatedBoxes(), random.derive("look"));
  }

  /**
   * Returns, in the pad coordinates of finger {@code index}, its signed distance from each
   * boundary. Any two fingers are on opposite sides of at least one, so they cannot overlap.
   */
  private static List<DoubleBinaryOperator> createBoundaryDistances(HandLayout hand, int index) {
    List<DoubleBinaryOperator> distances = new ArrayList<>();
    for (int i = 0; i < hand.boundaries().size(); i++) {
      RigidTransform padToBoundary =
          hand.fingers().get(index).andThen(hand.boundaries().get(i).computeInverse());
      double side = index <= i ? -1 : 1;
      distances.add((x, y) -> side * padToBoundary.mapX(x, y));
    }
    return distances;
  }
}
