package org.synfp.eval;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReportOverwriteTest {
  private static final Evaluation EVALUATION = Evaluation.of(new StubMatcher(StubMatcher.PERFECT));
  private static final Prints PRINTS = StubMatcher.createPrints(3, 3);

  @TempDir Path directory;
  private Report report;
  private Path scores;

  @BeforeEach
  void writeReport() throws IOException {
    report = EVALUATION.run(PRINTS);
    report.write(directory);
    scores = directory.resolve("scores.csv");
  }

  @Test
  void rejectsOverwritingInputFiles(@TempDir Path otherDirectory) throws IOException {
    String expected = Files.readString(scores);
    Path link = Files.createLink(otherDirectory.resolve("link.csv"), scores);
    for (Report dependent :
        List.of(
            EVALUATION.withProtocol(Protocol.FVC).importScores(PRINTS, scores, true),
            EVALUATION.importScores(PRINTS, link, true),
            EVALUATION.withBaseline(directory).run(PRINTS))) {
      assertThatIOException()
          .isThrownBy(() -> dependent.write(directory))
          .withMessageContaining("is an input");
    }
    assertThat(scores).hasContent(expected);
  }

  @Test
  void keepsUserFilesAndEditedFiles() throws IOException {
    Path candidates = Files.writeString(directory.resolve("candidates.csv"), "user data");
    report.write(directory);
    assertThat(candidates).hasContent("user data");
    assertThat(directory.resolve("previous-1")).doesNotExist();

    Files.writeString(scores, "edited");
    assertThatIOException()
        .isThrownBy(() -> ReportableResult.prepare(directory))
        .withMessageContaining("scores.csv");
    assertThat(scores).hasContent("edited");
  }

  @Test
  void backsUpReportWithoutChecksums() throws IOException {
    Files.delete(directory.resolve(".report.sha256"));
    Files.writeString(scores, "edited");
    Path candidates = Files.writeString(directory.resolve("candidates.csv"), "user data");
    report.write(directory);
    assertThat(directory.resolve("previous-1/scores.csv")).hasContent("edited");
    assertThat(candidates).hasContent("user data");
  }
}
