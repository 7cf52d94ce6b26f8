package org.synfp.eval.person;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.synfp.core.Population;
import org.synfp.core.Recipe;
import org.synfp.core.Subject;
import org.synfp.eval.Evaluation;
import org.synfp.eval.PersonSearch;
import org.synfp.eval.PersonSearchResult;
import org.synfp.eval.metrics.OperatingPoint;

class CandidateListsTest {
  private static final String HEADER = "probe,candidate,score\n";
  private static final Population POPULATION =
      Population.of(
          Recipe.preset("optical").withGenerator("gabor").withSubjects(100).withDuplicates(0.2));

  @TempDir Path directory;

  @Test
  void searchesThatReturnedNothingAreMissesAndCorrectRejections() throws IOException {
    String hits = formatRows(s -> s.number() > 50 ? formatMateRow(s, 90) : "");
    String emptyRows = formatRows(s -> s.number() <= 50 ? s + ",,\n" : "");

    PersonSearchResult result = importRows(hits, true);

    OperatingPoint point = result.overall().atThreshold().orElseThrow();
    assertThat(point.fnmr().toString()).endsWith("10 of 20");
    assertThat(point.fmr().toString()).startsWith("0 of 80");
    assertThat(result.overall().fnirAtFpir(0.1).count()).isEqualTo(10);
    assertThat(result.summary()).containsPattern("returned nothing +90").contains("needs 300");
    assertThat(importRows(emptyRows + hits, true).summary()).isEqualTo(result.summary());
    assertThatIllegalArgumentException().isThrownBy(() -> result.overall().fnirAtFpir(0.01));
  }

  @Test
  void listsWithoutAnyCandidateHaveNoThreshold() throws IOException {
    PersonSearchResult result = importRows("100,,\n", true);

    assertThat(result.overall().fnirAtFpir(0.1).value()).isOne();
    assertThat(result.summary()).doesNotContain("E+308");
  }

  @Test
  void topOneListsDoNotResolveSmallerGalleries() throws IOException {
    String rows =
        formatRows(
            s ->
                s.duplicateOf().isPresent()
                    ? formatMateRow(s, 50.5)
                    : formatPreviousRow(s, s.number()));

    PersonSearchResult result = importRows(rows, true);

    assertThat(result.overall().fnirAtFpir(0.1).value()).isOne();
    assertThat(result.byGallerySize(0).get(10).atFpir()).isEmpty();
    assertThat(result.summary()).containsPattern("up to 10 +lists too short");
  }

  @Test
  void reversedPolarityIsRejected() throws IOException {
    String distances =
        formatRows(
            s -> s.duplicateOf().isPresent() ? formatMateRow(s, 0.1) : formatPreviousRow(s, 0.8));

    assertThat(importRows(distances, false).overall().fnirAtFpir(0.1).count()).isZero();
    assertThatIllegalArgumentException()
        .isThrownBy(() -> importRows(distances, true))
        .withMessageEndingWith("add --lower-is-better");
  }

  @Test
  void unfinishedFileIsRejected() {
    assertThatIOException()
        .isThrownBy(() -> importRows(formatRows(s -> s.number() <= 80 ? s + ",,\n" : ""), true))
        .withMessageContaining("the last 20 of 100 searches, after probe '80', have no rows");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "0100,007,41.5",
        "100.0,7.0,4.15E1",
        "in/100_1.an2,'7_1,41.5",
        "100,7,\"41,5\",\n100,7,41.5\n9,NA,NA"
      })
  void otherSpellingsGiveTheSameCandidate(String rows) throws IOException {
    importRows(rows, true).write(directory.resolve("report"));

    assertThat(Files.readAllLines(directory.resolve("report/candidates.csv")))
        .hasSize(101)
        .anyMatch(line -> line.startsWith("100,7,41.5,1,"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"1,234.5", "1.234,5", "1\u00a0234,5"})
  void unambiguousThousandsSeparatorsAreRemoved(String score) throws IOException {
    importRows("100,7,\"" + score + "\"\n", true).write(directory.resolve("report"));

    assertThat(directory.resolve("report/candidates.csv")).content().contains("100,7,1234.5,");
  }

  @Test
  void decimalPointAmongThousandsPointsIsRejected() {
    assertThatIOException()
        .isThrownBy(() -> importRows("100,7,\"1.234,5\"\n100,8,1.500\n", true))
        .withMessageContaining("line 3: the point in '1.500' may separate thousands or decimals");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "101,7,50 | probe '101' does not identify a subject",
        "9,7_2_1,50 | candidate '7_2_1' does not identify a subject",
        "9,1.234,50 | candidate '1.234' does not identify a subject",
        ",7,50 | no value for probe",
        "9,9,50 | candidate '9' is the probe itself",
        "9,12,50 | candidate '12' was enrolled after probe '9'",
        "9,7, | candidate '7' has no score",
        "9,,50 | the score 50 has no candidate",
        "9,7,high | score must be a number, not 'high'",
        "9,7,41,5 | has 4 cells, but the header has 3",
        "9,7,\"1,500\" | the comma in '1,500' may separate thousands or decimals",
        "100,3,2 | probe '100' has candidate '3' twice"
      })
  void invalidRowIsRejectedWithItsLineNumber(String row, String expectedCause) {
    assertThatIOException()
        .isThrownBy(() -> importRows("100,3,1\n" + row + "\n", true))
        .withMessageContaining("lists.csv, line 3: " + expectedCause)
        .withMessageNotContaining("\n");
  }

  @Test
  void reportDoesNotReplaceImportedLists() throws IOException {
    Path report = directory.resolve("report");
    importRows("100,7,41.5\n", true).write(report);
    PersonSearchResult result =
        PersonSearch.deduplication(Evaluation.ofOutsideScores())
            .importCandidates(POPULATION, report.resolve("candidates.csv"), true);

    assertThatIOException().isThrownBy(() -> result.write(report)).withMessageContaining("input");
  }

  private static String formatMateRow(Subject subject, double score) {
    return subject.duplicateOf().isPresent()
        ? subject + "," + subject.duplicateOf().getAsInt() + "," + score + "\n"
        : "";
  }

  private static String formatPreviousRow(Subject subject, double score) {
    return subject.number() == 1 ? "" : subject + "," + (subject.number() - 1) + "," + score + "\n";
  }

  private static String formatRows(Function<Subject, String> formatSubject) {
    return POPULATION.subjects().map(formatSubject).collect(Collectors.joining());
  }

  private PersonSearchResult importRows(String rows, boolean higherIsBetter) throws IOException {
    Path file = Files.writeString(directory.resolve("lists.csv"), HEADER + rows);
    return PersonSearch.deduplication(Evaluation.ofOutsideScores().withThreshold(40))
        .importCandidates(POPULATION, file, higherIsBetter);
  }
}
