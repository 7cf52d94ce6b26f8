package org.synfp.core;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SmallAreaPresetTest {
  @ParameterizedTest
  @ValueSource(ints = {96, 160})
  void touchesCoverTheSensorAndSpreadOverThePad(int side) {
    Recipe recipe = Recipe.preset("small-" + side).withSubjects(1).withFingers(1);
    assertThat(recipe.build()).isEqualTo(Recipe.preset("optical").build());
    List<Impression> touches = Population.of(recipe).impressions().toList();
    for (Impression touch : touches) {
      assertThat(touch.truth().mask().pixels()).hasSize(side * side).containsOnly(255);
    }
    assertThat(touches)
        .anyMatch(touch -> Math.cos(touch.pose().rotation()) < -0.5)
        .anyMatch(touch -> Math.cos(touch.pose().rotation()) > 0.5);
    List<List<Integer>> minutiaIds =
        touches.stream().map(touch -> touch.truth().minutiaIds()).toList();
    assertThat(minutiaIds.stream().flatMap(List::stream).distinct().count())
        .isGreaterThan(minutiaIds.stream().mapToInt(List::size).max().orElseThrow() + 5);
  }
}
