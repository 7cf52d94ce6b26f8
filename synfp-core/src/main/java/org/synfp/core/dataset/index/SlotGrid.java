package org.synfp.core.dataset.index;

import com.google.common.base.Strings;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.synfp.core.CaptureProfile;
import org.synfp.core.FingerCondition;
import org.synfp.core.FingerPosition;
import org.synfp.core.Recipe;
import org.synfp.core.SlapPosition;
import org.synfp.core.math.ImageFrame;
import org.synfp.core.render.RenderingMemory;

/**
 * The slots of a recipe, indexed from 0 by subject, position and impression. Every subject has the
 * same number of slots, and those of missing fingers are absent, so any index is computed in
 * constant time. Slots fill the subdirectories {@code 000} to {@code 999}, then {@code x001/000}
 * and so on. No path depends on the subject count, so a dataset can be extended without moving
 * files. Immutable.
 */
public final class SlotGrid {
  private static final int MAX_SLOTS_PER_DIRECTORY = 250;
  private static final int FIRST_FVC_FINGER = 101;
  private static final Pattern NAME_PATTERN = Pattern.compile("(\\d{1,9})_(\\d{1,2})_(\\d{1,4})");
  private static final Pattern FVC_NAME_PATTERN = Pattern.compile("(\\d{1,11})_(\\d{1,4})");

  private final Recipe recipe;
  private final boolean hasFvcNames;
  private final IntFunction<Map<FingerPosition, FingerCondition>> missingFingersBySubject;
  private final List<Integer> fingerCodes;
  private final List<Integer> slapCodes;
  private final int impressionCount;
  private final int slapImpressionCount;
  private final int slotsPerSubject;
  private final int slotsPerDirectory;

  /**
   * Creates a grid.
   *
   * @param hasFvcNames whether fingers are numbered from 101, all in one directory
   * @param missingFingersBySubject maps a subject's number to its fingers that are not present
   */
  public SlotGrid(
      Recipe recipe,
      boolean hasFvcNames,
      IntFunction<Map<FingerPosition, FingerCondition>> missingFingersBySubject) {
    this.recipe = recipe;
    this.hasFvcNames = hasFvcNames;
    this.missingFingersBySubject = missingFingersBySubject;
    fingerCodes = recipe.fingers().stream().map(FingerPosition::code).toList();
    slapCodes = recipe.slapPositions().stream().map(SlapPosition::code).toList();
    impressionCount = recipe.impressions();
    slapImpressionCount = recipe.slapImpressions();
    slotsPerSubject = countSlotsPerSubject(recipe);
    int batchSize = getBatchSize();
    slotsPerDirectory =
        batchSize > MAX_SLOTS_PER_DIRECTORY
            ? MAX_SLOTS_PER_DIRECTORY
            : MAX_SLOTS_PER_DIRECTORY / batchSize * batchSize;
  }

  /** Returns the number of slots of each subject, including absent ones. */
  public static int countSlotsPerSubject(Recipe recipe) {
    return (int) (recipe.images() / recipe.subjects());
  }

  public Recipe getRecipe() {
    return recipe;
  }

  /** Returns the number of slots, including absent ones. */
  public long getSlotCount() {
    return (long) recipe.subjects() * slotsPerSubject;
  }

  public boolean hasSlaps() {
    return slapImpressionCount > 0;
  }

  /**
   * Returns the length of the runs of consecutive slots that share no finger with each other: the
   * slots of a subject if there are slaps, and otherwise those of a finger.
   */
  public int getBatchSize() {
    return hasSlaps() ? slotsPerSubject : impressionCount;
  }

  /**
   * Returns the number of enrolments of a subject. Enrolment k is impression k of each position.
   */
  public int getEnrolmentCount() {
    return Math.max(impressionCount, slapImpressionCount);
  }

  public Slot getSlot(long index) {
    int subject = (int) (index / slotsPerSubject) + 1;
    int offset = (int) (index % slotsPerSubject);
    int slapOffset = offset - fingerCodes.size() * impressionCount;
    int position =
        slapOffset < 0
            ? fingerCodes.get(offset / impressionCount)
            : slapCodes.get(slapOffset / slapImpressionCount);
    int impression =
        (slapOffset < 0 ? offset % impressionCount : slapOffset % slapImpressionCount) + 1;
    String prefix =
        hasFvcNames
            ? Long.toString(FIRST_FVC_FINGER + index / impressionCount)
            : subject + "_" + position;
    return new Slot(index, subject, position, impression, prefix + "_" + impression);
  }

  public Slot getFirstSlot(int subject) {
    return getSlot((subject - 1L) * slotsPerSubject);
  }

  /** Returns the slot with these identifiers, present or not, if the recipe includes it. */
  public Optional<Slot> findSlot(long subject, int position, int impression) {
    boolean isSlap = slapCodes.contains(position);
    int positionIndex = (isSlap ? slapCodes : fingerCodes).indexOf(position);
    int count = isSlap ? slapImpressionCount : impressionCount;
    if (subject < 1
        || subject > recipe.subjects()
        || positionIndex < 0
        || impression < 1
        || impression > count) {
      return Optional.empty();
    }
    int offset =
        (isSlap ? fingerCodes.size() * impressionCount : 0)
            + positionIndex * count
            + impression
            - 1;
    return Optional.of(getSlot((subject - 1) * slotsPerSubject + offset));
  }

  /** Returns the slot with the base file name {@code name}, if the recipe includes it. */
  public Optional<Slot> findSlot(String name) {
    Matcher matcher = (hasFvcNames ? FVC_NAME_PATTERN : NAME_PATTERN).matcher(name);
    if (!matcher.matches()) {
      return Optional.empty();
    }
    long number = Long.parseLong(matcher.group(1));
    int impression = Integer.parseInt(matcher.group(matcher.groupCount()));
    if (!hasFvcNames) {
      return findSlot(number, Integer.parseInt(matcher.group(2)), impression);
    }
    long fingerIndex = number - FIRST_FVC_FINGER;
    return findSlot(
        Math.floorDiv(fingerIndex, fingerCodes.size()) + 1,
        fingerCodes.get(Math.floorMod(fingerIndex, fingerCodes.size())),
        impression);
  }

  /** Returns the fingers of {@code subject} that are not present. */
  public Map<FingerPosition, FingerCondition> getMissingFingers(int subject) {
    return missingFingersBySubject.apply(subject);
  }

  /**
   * Whether {@code slot} has an image: whether its finger, or any finger of its slap, is present.
   */
  public boolean isPresent(Slot slot) {
    List<FingerPosition> fingers =
        slot.isSlap() ? slot.getSlapPosition().fingers() : List.of(slot.getFingerPosition());
    return !getMissingFingers(slot.subject()).keySet().containsAll(fingers);
  }

  /** Streams the slots from {@code startIndex} to {@code endIndex}, exclusive, present or not. */
  public Stream<Slot> streamSlots(long startIndex, long endIndex) {
    return LongStream.range(startIndex, endIndex).mapToObj(this::getSlot);
  }

  /** As {@link #streamSlots}, without the absent slots. */
  public Stream<Slot> streamPresentSlots(long startIndex, long endIndex) {
    return streamSlots(startIndex, endIndex).filter(this::isPresent);
  }

  /** Returns the number of present slots from {@code startIndex} to {@code endIndex}, exclusive. */
  public long countImages(long startIndex, long endIndex) {
    return SubjectTables.hasMissingTable(recipe)
        ? streamPresentSlots(startIndex, endIndex).count()
        : endIndex - startIndex;
  }

  /** Returns the present slots of enrolment {@code number} of {@code subject}, by position. */
  public List<Slot> listEnrolment(int subject, int number) {
    return Stream.concat(fingerCodes.stream(), slapCodes.stream())
        .flatMap(position -> findSlot(subject, position, number).stream())
        .filter(this::isPresent)
        .toList();
  }

  public CaptureProfile getProfile(Slot slot) {
    return slot.isSlap()
        ? recipe.slapProfileOf(slot.impression())
        : recipe.profileOf(slot.subject(), slot.getFingerPosition(), slot.impression());
  }

  /**
   * Returns {@code threadCount}, reduced to the number of the recipe's frames that fit in the heap.
   */
  public int limitThreadCount(int threadCount) {
    return RenderingMemory.limitThreadCount(
        threadCount,
        recipe.profiles().stream()
            .map(
                profile ->
                    ImageFrame.ofImageSize(
                        profile.imageWidth(), profile.imageHeight(), profile.ppi())));
  }

  public boolean isFirstInDirectory(Slot slot) {
    return hasFvcNames ? slot.index() == 0 : slot.index() % slotsPerDirectory == 0;
  }

  /** Returns the relative path of the directory of {@code slot} under {@code topDirectory}. */
  public String getDirectory(String topDirectory, Slot slot) {
    if (hasFvcNames) {
      return topDirectory;
    }
    long directoryIndex = slot.index() / slotsPerDirectory;
    StringBuilder subdirectory = new StringBuilder(formatThreeDigits(directoryIndex));
    for (directoryIndex /= 1000; directoryIndex > 0; directoryIndex /= 1000) {
      subdirectory.insert(0, "x" + formatThreeDigits(directoryIndex) + "/");
    }
    return topDirectory + "/" + subdirectory;
  }

  /** Returns a file's path relative to the root, with forward slashes on every platform. */
  public String getRelativePath(String topDirectory, Slot slot, String extension) {
    return getDirectory(topDirectory, slot) + "/" + slot.name() + "." + extension;
  }

  private static String formatThreeDigits(long number) {
    return Strings.padStart(Long.toString(number % 1000), 3, '0');
  }
}
