package org.synfp.eval.sample;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.synfp.api.GreyImage;
import org.synfp.api.Template;
import org.synfp.core.Finger;
import org.synfp.core.FingerPosition;
import org.synfp.core.Population;
import org.synfp.core.SlapPosition;
import org.synfp.core.SlapSegment;
import org.synfp.encoding.Templates;
import org.synfp.eval.sample.PrintHandle.ImpressionCache;

/**
 * The upright crop of one finger of a slap that is generated on demand. A finger that is entirely
 * off the platen has a blank image and no minutiae, since only generating the slap detects it.
 */
public record GeneratedSlapFinger(
    Population population, int subject, FingerPosition position, int slapNumber)
    implements PrintHandle.Source {
  private static final int BLANK_SIZE = 256;

  /**
   * Lists the recipe's present fingers in slap {@code slapNumber} of {@code subject}. Fingers of
   * one slap are adjacent, so that an {@link ImpressionCache} generates it once.
   */
  public static List<PrintHandle> listPrints(Population population, int subject, int slapNumber) {
    return population.subject(subject).fingers().stream()
        .sorted(Comparator.comparing(finger -> SlapPosition.of(finger.position())))
        .map(finger -> createHandle(population, finger, slapNumber))
        .toList();
  }

  private static PrintHandle createHandle(Population population, Finger finger, int slapNumber) {
    return PrintHandle.ofSlapFinger(
        finger.subject(),
        finger.position(),
        slapNumber,
        finger.pattern(),
        new GeneratedSlapFinger(population, finger.subject(), finger.position(), slapNumber));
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
    return findSegment(cache).map(SlapSegment::image).orElseGet(GeneratedSlapFinger::createBlank);
  }

  @Override
  public Template loadTemplate(ImpressionCache cache) {
    return findSegment(cache)
        .map(segment -> Templates.resample(segment.truth().template(), GreyImage.STANDARD_PPI))
        .orElseGet(() -> Template.of(BLANK_SIZE, BLANK_SIZE, List.of()));
  }

  @Override
  public boolean isSynthetic() {
    return true;
  }

  @Override
  public Optional<GeneratedCapture> findCapture() {
    return Optional.of(GeneratedCapture.ofSlap(population.recipe(), slapNumber));
  }

  @Override
  public Optional<GeneratedFinger> findFinger() {
    return Optional.of(new GeneratedFinger(population.recipe(), subject, position));
  }

  @Override
  public Optional<Population> findPopulation() {
    return Optional.of(population);
  }

  private Optional<SlapSegment> findSegment(ImpressionCache cache) {
    return cache.getSlap(this).segments().stream()
        .filter(segment -> segment.position() == position)
        .findFirst();
  }

  private static GreyImage createBlank() {
    byte[] pixels = new byte[BLANK_SIZE * BLANK_SIZE];
    Arrays.fill(pixels, (byte) 255);
    return GreyImage.of(BLANK_SIZE, BLANK_SIZE, pixels);
  }
}
