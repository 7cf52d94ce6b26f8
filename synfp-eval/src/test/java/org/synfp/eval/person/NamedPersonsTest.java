package org.synfp.eval.person;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.synfp.api.GreyImage;
import org.synfp.eval.Evaluation;
import org.synfp.eval.PersonSearch;
import org.synfp.eval.PersonSearchResult;
import org.synfp.eval.Prints;
import org.synfp.eval.person.ScoreTableMatcher.PrintId;

/** Searches among a user's own prints, whose subjects and positions come from their names. */
class NamedPersonsTest {
  private static final Evaluation EVALUATION =
      Evaluation.of(new ScoreTableMatcher((a, b) -> a.subject() == b.subject() ? 90 : 5, true));

  @TempDir Path directory;

  @ParameterizedTest
  @CsvSource({
    "12_3, 12, 3",
    "00002302_02, 00002302, 2",
    "000_L0, 000, l0",
    "1_Left-index, 1, left-index",
    "anna_smith_R_2, anna_smith, r_2",
    "site/anna/left_thumb/, site/anna, left_thumb",
    "101, 101, ''"
  })
  void fingerNameGivesSubjectAndPosition(String finger, String subject, String position) {
    assertThat(SubjectFinger.parseFingerName(finger))
        .isEqualTo(new SubjectFinger(subject, position));
  }

  @Test
  void positionsAreOrderedFromIndexFingersToThumbs() {
    assertThat(
            IntStream.rangeClosed(1, 10)
                .mapToObj(Integer::toString)
                .sorted(SubjectFinger.POSITION_ORDER))
        .containsExactly("2", "7", "3", "8", "4", "9", "5", "10", "1", "6");
    assertThat(
            Stream.of("right-thumb", "left-index", "right-index")
                .sorted(SubjectFinger.POSITION_ORDER))
        .containsExactly("right-index", "left-index", "right-thumb");
  }

  @Test
  void namesStayTextInThePageAndInCandidateListsThatAreImportedAgain() throws IOException {
    Prints prints =
        createPrints(1, 2, Map.of("=1+1", 1, "<b>x", 2, "Zoë, \"Z\"", 3, "copy", 1))
            .withAnswerKey(writeKey("copy,=1+1"));
    PersonSearch search = PersonSearch.deduplication(EVALUATION);
    Path report = directory.resolve("report");

    search.run(prints).write(report);

    assertThat(report.resolve("report.html"))
        .content(UTF_8)
        .contains("&lt;b&gt;x")
        .doesNotContain("<b>");
    assertThat(report.resolve("candidates.csv")).content(UTF_8).contains("copy,'=1+1,");
    search
        .importCandidates(prints, report.resolve("candidates.csv"), true)
        .write(directory.resolve("again"));
    assertThat(directory.resolve("again/candidates.csv"))
        .hasSameBinaryContentAs(report.resolve("candidates.csv"));
  }

  @Test
  void separateProbesAndDistractorsExtendTheSearchesAndTheGallery() throws IOException {
    Evaluation evaluation =
        EVALUATION
            .withProbes(createPrints(2, 2, Map.of("a", 1, "b", 2, "stranger", 3)))
            .withDistractors(createPrints(1, 2, Map.of("a", 4, "b", 5, "c", 6)));

    PersonSearchResult result =
        PersonSearch.identification(evaluation).run(createPrints(1, 2, Map.of("a", 1, "b", 2)));

    assertThat(result.overall().gallery()).isEqualTo(5);
    assertThat(result.overall().rankOne().orElseThrow().toString()).endsWith("2 of 2");
    assertThat(result.overall().atThreshold().orElseThrow().fmr().toString()).startsWith("0 of 3");
  }

  @Test
  void unsuitableInputIsRejectedWithItsCause() throws IOException {
    Prints prints = createPrints(1, 2, Map.of("a", 1, "b", 2));
    PersonSearch search = PersonSearch.identification(EVALUATION);

    assertThatIllegalArgumentException()
        .isThrownBy(() -> search.run(prints))
        .withMessageContaining("no mated searches");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> search.withPositions(List.of("9")).run(prints))
        .withMessage("the gallery has no finger position '9'; it has 2, 1");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> search.run(createPrints(1, 11, Map.of("a", 1, "b", 2))))
        .withMessageContaining("the names give 11 positions");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> PersonSearch.deduplication(EVALUATION).run(prints))
        .withMessageContaining("has no re-enrolments");
    assertThatIOException()
        .isThrownBy(() -> prints.withAnswerKey(writeKey("b,c")))
        .withMessageContaining("line 2: duplicate_of 'c' does not identify a subject");
  }

  private Path writeKey(String row) throws IOException {
    return Files.writeString(directory.resolve("key.csv"), "subject,duplicate_of\n" + row + "\n");
  }

  /** Creates one impression of each finger, with subjects in alphabetical order. */
  private static Prints createPrints(
      int impression, int positionCount, Map<String, Integer> personBySubject) {
    Map<String, GreyImage> images = new LinkedHashMap<>();
    for (String subject : personBySubject.keySet().stream().sorted().toList()) {
      for (int position = 1; position <= positionCount; position++) {
        PrintId print = new PrintId(personBySubject.get(subject), position, impression, false);
        images.put(subject + "_" + position + "_" + impression, print.createImage());
      }
    }
    return Prints.of(images);
  }
}
