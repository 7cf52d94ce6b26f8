package org.synfp.core;

import com.google.common.base.Suppliers;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;
import org.synfp.api.GreyImage;
import org.synfp.core.capture.TruthSource;
import org.synfp.core.capture.slap.SlapCapture;
import org.synfp.core.capture.slap.SlapCaptureMethod;
import org.synfp.core.demography.Enrolment;

/**
 * One capture of a subject's four fingers or both thumbs: an image and its ground truth. It shows
 * the same skin as the fingers' {@linkplain Impression impressions}.
 *
 * <p>Thread-safe. It computes its results on demand and caches them, which takes up to 9 MB at 500
 * ppi, in addition to the fingers.
 */
public final class Slap {
  private final Subject subject;
  private final SlapPosition position;
  private final int number;
  private final CaptureProfile profile;
  private final Supplier<SlapCapture> capture;
  private final Supplier<GreyImage> image;
  private final Supplier<GroundTruth> truth;
  private final Supplier<List<SlapSegment>> segments = Suppliers.memoize(this::createSegments);

  Slap(
      Population population,
      Subject subject,
      Enrolment enrolment,
      SlapPosition position,
      int number) {
    Recipe.validateRange("slap number", number, 1, Integer.MAX_VALUE);
    this.subject = subject;
    this.position = position;
    this.number = number;
    List<CaptureProfile> profiles = population.recipe().profiles();
    profile = ProfileLists.findSlapProfile(profiles, number);
    // A profile's slaps do not depend on the other profiles of its recipe.
    int numberInProfile = number - ProfileLists.countImpressionsBefore(profiles, profile);
    SlapCaptureMethod method =
        population.getConfiguredProfile(profile.name()).slapMethod().orElseThrow();
    capture =
        Suppliers.memoize(
            () ->
                method.captureSlap(
                    position.getHandKind(),
                    position.fingers().stream()
                        .map(subject::finger)
                        .map(finger -> finger.createTouch(profile, numberInProfile, true))
                        .toList(),
                    index ->
                        subject.condition(position.fingers().get(index)) == FingerCondition.PRESENT,
                    enrolment.familyRandom().derive("hand"),
                    profile
                        .deriveRandom(enrolment.subjectRandom().derive("slap"))
                        .derive(position.code())
                        .derive(numberInProfile)));
    image = Suppliers.memoize(() -> capture.get().renderImage());
    truth = Suppliers.memoize(() -> new GroundTruth(capture.get().getTruth(index -> true)));
  }

  /** The number of the subject. */
  public int subject() {
    return subject.number();
  }

  /** Which fingers it shows. */
  public SlapPosition position() {
    return position;
  }

  /** The number of this slap among the subject's slaps of its position, from 1. */
  public int number() {
    return number;
  }

  /** The capture profile that made it. */
  public CaptureProfile profile() {
    return profile;
  }

  /** {@code <subject>_<position>_<impression>}, with the position as its ISO code. */
  public String name() {
    return subject.number() + "_" + position.code() + "_" + number;
  }

  /** The image, at its profile's resolution. */
  public GreyImage image() {
    return image.get();
  }

  /**
   * The ground truth of all fingers, including their second phalanges, from left to right. A
   * minutia's ID is unique only within its {@linkplain #minutiaPositions finger}.
   */
  public GroundTruth truth() {
    return truth.get();
  }

  /** The ground truth of {@code finger} alone, in the slap's pixels; empty if it is not shown. */
  public GroundTruth truth(FingerPosition finger) {
    return new GroundTruth(getTruthSource(finger));
  }

  /** The finger of each minutia in the template of {@link #truth()}, in order. */
  public List<FingerPosition> minutiaPositions() {
    List<FingerPosition> positions = new ArrayList<>();
    for (FingerPosition finger : position.fingers()) {
      positions.addAll(Collections.nCopies(truth(finger).minutiaIds().size(), finger));
    }
    return List.copyOf(positions);
  }

  /** The {@linkplain FingerPosition#code code} of each pixel's finger, and 0 on the background. */
  public GreyImage positionMap() {
    byte[] codes = new byte[profile.imageWidth() * profile.imageHeight()];
    for (FingerPosition finger : position.fingers()) {
      byte[] mask = truth(finger).mask().pixels();
      for (int i = 0; i < codes.length; i++) {
        if (mask[i] != 0 && codes[i] == 0) {
          codes[i] = (byte) finger.code();
        }
      }
    }
    return GreyImage.of(profile.imageWidth(), profile.imageHeight(), profile.ppi(), codes);
  }

  /**
   * The segment of each finger, from left to right. A finger that is missing, bandaged or entirely
   * off the platen has none. Calling this does not render the image.
   */
  public List<SlapSegment> segments() {
    return segments.get();
  }

  TruthSource getTruthSource(FingerPosition finger) {
    return capture.get().getTruth(index -> position.fingers().get(index) == finger);
  }

  private List<SlapSegment> createSegments() {
    List<SlapSegment> result = new ArrayList<>();
    for (int i = 0; i < position.fingers().size(); i++) {
      Finger finger = subject.finger(position.fingers().get(i));
      capture.get().computeBoxes(i).ifPresent(b -> result.add(new SlapSegment(this, finger, b)));
    }
    return List.copyOf(result);
  }

  @Override
  public String toString() {
    return name();
  }
}
