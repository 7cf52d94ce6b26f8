package org.synfp.eval;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.synfp.api.GreyImage;
import org.synfp.api.QualityScorer;
import org.synfp.encoding.Images;
import org.synfp.encoding.PrintReader;
import org.synfp.encoding.StoredPrint;

class FileQualityScorerTest {
  private final AtomicInteger scoredCount = new AtomicInteger();
  private final QualityScorer firstPixelScorer =
      new QualityScorer() {
        @Override
        public String name() {
          return "first-pixel";
        }

        @Override
        public double score(GreyImage image) {
          scoredCount.incrementAndGet();
          return image.get(0, 0);
        }
      };

  @TempDir Path directory;

  @Test
  void preservesOrderAndContinuesAfterCorruptFile() throws IOException {
    List<StoredPrint> files = new ArrayList<>();
    for (int grey = 0; grey < 100; grey++) {
      files.add(writeSinglePixelPrint(grey));
    }
    Files.writeString(files.get(7).file(), "no image");
    List<FileQualityScore> scores = new ArrayList<>();
    FileQualityScorer.scoreAll(files, firstPixelScorer, scores::add);

    assertThat(scores).extracting(FileQualityScore::print).isEqualTo(files);
    FileQualityScore failedScore = scores.remove(7);
    assertThat(failedScore.score()).isNaN();
    assertThat(failedScore.failure().orElseThrow()).hasMessageContaining("7.png");
    assertThat(scores)
        .allSatisfy(s -> assertThat(s.print().file()).hasFileName((int) s.score() + ".png"));
  }

  @Test
  void stopsWhenInterrupted() throws IOException {
    List<StoredPrint> files = Collections.nCopies(1_000_000, writeSinglePixelPrint(1));
    assertThatThrownBy(
            () ->
                FileQualityScorer.scoreAll(
                    files, firstPixelScorer, s -> Thread.currentThread().interrupt()))
        .isInstanceOf(InterruptedIOException.class);
    assertThat(Thread.interrupted()).isTrue();
    assertThat(scoredCount.get()).isLessThan(files.size() / 10);
  }

  private StoredPrint writeSinglePixelPrint(int grey) throws IOException {
    Path file =
        Files.write(
            directory.resolve(grey + ".png"),
            Images.png(GreyImage.of(1, 1, new byte[] {(byte) grey})));
    return PrintReader.standard().images(file).get(0);
  }
}
