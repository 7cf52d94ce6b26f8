package org.synfp.core.capture.rolled;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.synfp.api.GreyImage;
import org.synfp.api.Minutia;
import org.synfp.api.Point;
import org.synfp.api.SkinDetail;
import org.synfp.core.CaptureProfile;
import org.synfp.core.Finger;
import org.synfp.core.FingerPosition;
import org.synfp.core.Impression;
import org.synfp.core.Population;
import org.synfp.core.Recipe;
import org.synfp.core.Recipe.Step;
import org.synfp.core.math.FloatGrid;

class RolledPrintTest {
  private static Finger createFinger(int subject, Step capture, Step generator) {
    CaptureProfile rolled =
        CaptureProfile.preset("rolled")
            .withImpressions(1)
            .withCapture(capture)
            .withGenerator(generator)
            .withPerturbations(List.of());
    Recipe recipe =
        Recipe.preset("rolled").withProfiles(List.of(rolled, CaptureProfile.preset("optical")));
    return Population.of(recipe).subject(subject).finger(FingerPosition.of(1 + subject % 10));
  }

  private static Finger createFinger(int subject, Step capture) {
    return createFinger(subject, capture, Step.of("gabor"));
  }

  @Test
  void showsTheMinutiaeOfThePlainPrintAndManyMore() {
    int plainCount = 0;
    int sharedCount = 0;
    int rolledCount = 0;
    for (int subject = 1; subject <= 4; subject++) {
      Finger finger = createFinger(subject, Step.of("rolled"));
      Set<Integer> rolledIds = new HashSet<>(finger.impression(1).truth().minutiaIds());
      List<Integer> plainIds = finger.impression(2).truth().minutiaIds();
      plainCount += plainIds.size();
      rolledCount += rolledIds.size();
      sharedCount += (int) plainIds.stream().filter(rolledIds::contains).count();
    }
    assertThat(sharedCount).isGreaterThan(plainCount * 3 / 4);
    assertThat(rolledCount).isGreaterThan(plainCount * 3 / 2);
  }

  @Test
  void skinCoordinatesAreThoseOfThePlainPrint() {
    Finger finger = createFinger(2, Step.of("rolled"));
    Map<Integer, Point> expected = locateOnSkin(finger.impression(2));
    Map<Integer, Point> actual = locateOnSkin(finger.impression(1));

    // A minutia that appears as the other type lies a few pixels away.
    assertThat(
            actual.keySet().stream()
                .filter(
                    id ->
                        expected.containsKey(id)
                            && actual.get(id).distance(expected.get(id)) < 0.5))
        .hasSizeGreaterThan(15);
  }

  /** The ground truth inverts the distortion, which fails if the skin folds. */
  @Property(tries = 6, seed = "15")
  void minutiaeStayOnTheirSkinUnderTheStrongestDistortion(
      @ForAll @IntRange(min = 1, max = 1000) int subject) {
    Finger strained =
        createFinger(
            subject, Step.of("rolled").with("stretch", 2).with("slip", 1).with("extent", 1));
    Finger rigid = createFinger(subject, Step.of("rolled").with("stretch", 0).with("slip", 0));
    Map<Integer, Point> expected = locateOnSkin(rigid.impression(1));
    Map<Integer, Point> actual = locateOnSkin(strained.impression(1));
    actual.keySet().retainAll(expected.keySet());

    assertThat(actual)
        .hasSizeGreaterThan(20)
        .allSatisfy((id, point) -> assertThat(point.distance(expected.get(id))).isLessThan(0.5));
  }

  @Test
  void heavySmearHidesMinutiaeAndFillsValleys() {
    Step slipping = Step.of("rolled").with("slip", 1);
    Impression clean = createFinger(3, slipping.with("smear", 0), Step.of("ink")).impression(1);
    Impression smeared = createFinger(3, slipping.with("smear", 3), Step.of("ink")).impression(1);

    assertThat(clean.truth().minutiaIds())
        .containsAll(smeared.truth().minutiaIds())
        .hasSizeGreaterThan(smeared.truth().minutiaIds().size());
    assertThat(sumLevels(smeared.image())).isLessThan(sumLevels(clean.image()));
  }

  @Test
  void rejectsAnUnknownOption() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> createFinger(1, Step.of("rolled").with("slipp", 1)))
        .withMessageContaining("'rolled' has no option 'slipp'");
  }

  private static Map<Integer, Point> locateOnSkin(Impression impression) {
    SkinDetail skin = impression.contact().skin();
    FloatGrid xs = FloatGrid.of(skin.x());
    FloatGrid ys = FloatGrid.of(skin.y());
    List<Minutia> minutiae = impression.truth().template().minutiae();
    List<Integer> ids = impression.truth().minutiaIds();
    Map<Integer, Point> points = new LinkedHashMap<>();
    for (int i = 0; i < ids.size(); i++) {
      Minutia minutia = minutiae.get(i);
      points.put(
          ids.get(i),
          new Point(xs.sample(minutia.x(), minutia.y()), ys.sample(minutia.x(), minutia.y())));
    }
    return points;
  }

  private static long sumLevels(GreyImage image) {
    long sum = 0;
    for (byte level : image.pixels()) {
      sum += level & 0xff;
    }
    return sum;
  }
}
