package org.synfp.core.dataset;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.synfp.core.CaptureProfile;
import org.synfp.core.Recipe;
import org.synfp.core.dataset.index.Slot;
import org.synfp.core.dataset.index.SlotGrid;

class DatasetLayoutTest {
  @Property(tries = 200, seed = "4")
  void slotRoundTripsThroughFileNameAndDirectorySizeIsBounded(
      @ForAll @IntRange(min = 1, max = Recipe.MAX_SUBJECTS) int subject,
      @ForAll @IntRange(min = 1, max = 10) int fingerCount,
      @ForAll @IntRange(min = 1, max = Recipe.MAX_IMPRESSIONS) int impressionCount) {
    Recipe recipe =
        DatasetFixtures.SMALL_RECIPE
            .withSubjects(subject)
            .withFingers(fingerCount)
            .withImpressions(impressionCount);
    DatasetLayout layout = new DatasetLayout(Path.of("out"), recipe, Output.STANDARD);
    Slot lastSlot = layout.getGrid().getSlot(recipe.images() - 1);

    assertThat(lastSlot.subject()).isEqualTo(subject);
    assertThat(layout.getGrid().findSlot(lastSlot.name())).contains(lastSlot);
    assertThat(layout.getRelativeImagePath(lastSlot))
        .matches("images(/x\\d{3})*/\\d{3}/[\\d_]+.png");
    assertThat(layout.getDirectory("images", layout.getGrid().getSlot(lastSlot.index() + 250)))
        .isNotEqualTo(layout.getDirectory("images", lastSlot));
  }

  @Property(tries = 100, seed = "5")
  void slotsWithSlapsAreOrderedAndRoundTrip(
      @ForAll @IntRange(min = 1, max = Recipe.MAX_SUBJECTS) int subject,
      @ForAll @IntRange(min = 1, max = 10) int fingerCount,
      @ForAll @IntRange(max = 3) int impressionCount,
      @ForAll @IntRange(min = 1, max = 3) int slapImpressionCount) {
    List<CaptureProfile> profiles =
        new ArrayList<>(
            List.of(CaptureProfile.preset("slap").withImpressions(slapImpressionCount)));
    if (impressionCount > 0) {
      profiles.add(CaptureProfile.preset("rolled").withImpressions(impressionCount));
    }
    Recipe recipe =
        DatasetFixtures.SMALL_RECIPE
            .withSubjects(subject)
            .withFingers(fingerCount)
            .withProfiles(profiles);
    SlotGrid grid = new DatasetLayout(Path.of("out"), recipe, Output.STANDARD).getGrid();
    List<Slot> slots =
        grid.streamSlots(grid.getFirstSlot(subject).index(), recipe.images()).toList();

    assertThat(slots)
        .hasSize(
            fingerCount * impressionCount + recipe.slapPositions().size() * slapImpressionCount)
        .isSortedAccordingTo(
            Comparator.comparingInt(Slot::position).thenComparingInt(Slot::impression))
        .allMatch(
            slot -> slot.subject() == subject && grid.getProfile(slot).isSlap() == slot.isSlap())
        .allSatisfy(slot -> assertThat(grid.findSlot(slot.name())).contains(slot));
    assertThat(slots.stream().map(slot -> grid.getDirectory("images", slot)).distinct()).hasSize(1);
    assertThat(grid.findSlot(subject, 13, slapImpressionCount + 1)).isEmpty();
  }

  @Test
  void directoriesNestAfterFirstThousand() {
    DatasetLayout layout =
        new DatasetLayout(
            Path.of("out"), DatasetFixtures.SMALL_RECIPE.withImpressions(10), Output.STANDARD);
    assertThat(layout.getRelativeImagePath(layout.getGrid().getSlot(249_999)))
        .isEqualTo("images/999/25000_2_10.png");
    assertThat(layout.getRelativeImagePath(layout.getGrid().getSlot(250_000)))
        .isEqualTo("images/x001/000/25001_2_1.png");
  }
}
