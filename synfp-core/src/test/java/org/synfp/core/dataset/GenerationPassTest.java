package org.synfp.core.dataset;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.synfp.core.Population;
import org.synfp.core.Recipe;
import org.synfp.core.dataset.GenerationPass.ImpressionProducer;
import org.synfp.core.dataset.ImpressionFileStore.EncodedImpression;
import org.synfp.core.dataset.index.ManifestRow;
import org.synfp.core.dataset.index.Slot;
import org.synfp.encoding.ProgressListener;

class GenerationPassTest {
  @Test
  void slapSharesSubjectWithItsFingersAndRowsStayInOrder(@TempDir Path directory)
      throws IOException {
    // Five impressions give a hand more slots than one task takes.
    Recipe recipe =
        Recipe.preset("tenprint").withGenerator("gabor").withSubjects(2).withImpressions(5);
    ShardMetadata metadata =
        ShardMetadata.ofUnsharded(
            directory, RecipeFile.of(Population.of(recipe), Output.STANDARD.withTruth(List.of())));
    Map<Object, List<Slot>> slotsByGroup = new ConcurrentHashMap<>();
    ImpressionProducer producer =
        (jobs, sink) -> {
          for (GenerationPass.Job job : jobs) {
            slotsByGroup
                .computeIfAbsent(job.groupSubject(), key -> new CopyOnWriteArrayList<>())
                .add(job.slot());
            sink.accept(createEmptyFiles(job.slot()));
          }
        };
    List<ManifestRow> rows = new ArrayList<>();

    new GenerationPass(metadata, producer, 4, ProgressListener.NONE).run(List.of(), rows::addAll);

    List<Integer> thumbs = List.of(1, 6, 15);
    List<Integer> rightHand = List.of(2, 3, 4, 5, 13);
    List<Integer> leftHand = List.of(7, 8, 9, 10, 14);
    assertThat(slotsByGroup.values())
        .map(slots -> slots.stream().map(Slot::position).distinct().sorted().toList())
        .containsExactlyInAnyOrder(thumbs, rightHand, leftHand, thumbs, rightHand, leftHand);
    assertThat(rows)
        .map(row -> row.slot().index())
        .isEqualTo(LongStream.range(0, 2 * 13 * 5).boxed().toList());
  }

  private static EncodedImpression createEmptyFiles(Slot slot) {
    ManifestRow.Label label = new ManifestRow.Label(Optional.empty(), Optional.empty());
    return new EncodedImpression(
        new ManifestRow(slot, label, "", ""), Collections.nCopies(2, new byte[0]));
  }
}
