package org.synfp.eval.quality;

import static com.google.common.base.Preconditions.checkState;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.auto.service.AutoService;
import com.google.common.base.Suppliers;
import com.google.common.collect.Lists;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.synfp.api.GreyImage;
import org.synfp.api.Options;
import org.synfp.api.QualityScorer;
import org.synfp.encoding.Images;
import org.synfp.eval.process.ExternalProgram;
import org.synfp.eval.process.ExternalProgram.Outcome;
import org.synfp.eval.process.ProcessWorkspace;

/**
 * Runs NIST's NFIQ 2 program. It takes half a second to start, so prefer {@link #scoreAll}. An
 * image that it rejects, or on which it crashes or hangs, scores NaN.
 *
 * <p>The option {@code program} is the path of the executable, by default {@code nfiq2} on PATH,
 * and {@code timeout} is the time limit of one run in seconds.
 */
@AutoService(QualityScorer.class)
public final class Nfiq2Scorer implements QualityScorer {
  private static final Logger LOG = LoggerFactory.getLogger(Nfiq2Scorer.class);

  /**
   * Large enough to amortise the start-up time, and small enough to finish well within the timeout.
   */
  private static final int BATCH_SIZE = 64;

  /** Matches an output row: the file name, the finger position code and the score. */
  private static final Pattern ROW_PATTERN = Pattern.compile("\"(\\d+)\\.png\",\\d+,(\\d+|NA),.*");

  /** The highest exit status of a normal termination; a signal yields a higher one. */
  private static final int MAX_NORMAL_EXIT_STATUS = 127;

  private final Supplier<ExternalProgram> program;
  private final Duration timeout;

  /** Creates a scorer that searches PATH for {@code nfiq2} on first use. */
  public Nfiq2Scorer() {
    this(Options.NONE);
  }

  private Nfiq2Scorer(Options options) {
    program = Suppliers.memoize(() -> findProgram(options));
    timeout = ExternalProgram.parseTimeout(options, 120);
  }

  @Override
  public String name() {
    return "nfiq2";
  }

  @Override
  public String description() {
    return "NIST's NFIQ 2, if installed; options: program, timeout";
  }

  @Override
  public Nfiq2Scorer with(Options options) {
    options.allowOnly(this, "program", "timeout");
    findProgram(options);
    return new Nfiq2Scorer(options);
  }

  @Override
  public double score(GreyImage image) {
    return scoreBatch(List.of(image))[0];
  }

  @Override
  public double[] scoreAll(List<GreyImage> images) {
    return Lists.partition(images, BATCH_SIZE).stream()
        .map(this::scoreBatch)
        .flatMapToDouble(Arrays::stream)
        .toArray();
  }

  /**
   * Scores one batch. If the program aborts, the images without a result are retried individually.
   */
  private double[] scoreBatch(List<GreyImage> images) {
    Outcome outcome = runProgram(images);
    Map<Integer, Double> scoresByIndex = parseScores(outcome.standardOutput());
    if (scoresByIndex.size() < images.size()) {
      // A normal exit with an error status means a failure independent of the image, such as a
      // missing model.
      checkState(
          !outcome.succeeded(),
          "nfiq2 returned no score; its output does not have the format of NFIQ 2.3");
      checkState(
          outcome.timedOut()
              || outcome.exitStatus() < 0
              || outcome.exitStatus() > MAX_NORMAL_EXIT_STATUS,
          "nfiq2 %s",
          outcome.describeFailure());
      if (images.size() == 1) {
        LOG.warn("nfiq2 {}; the image has no score", outcome.describeFailure());
        return new double[] {Double.NaN};
      }
    }
    double[] scores = new double[images.size()];
    for (int i = 0; i < scores.length; i++) {
      Double parsedScore = scoresByIndex.get(i);
      scores[i] = parsedScore == null ? score(images.get(i)) : parsedScore;
    }
    return scores;
  }

  /**
   * Runs the program on numbered files, since it does not escape file names. With -F it never
   * prompts.
   */
  private Outcome runProgram(List<GreyImage> images) {
    ExternalProgram executable = program.get();
    try (ProcessWorkspace workspace = ProcessWorkspace.create()) {
      StringBuilder fileList = new StringBuilder();
      for (int i = 0; i < images.size(); i++) {
        workspace.writeFile(i + ".png", Images.png(images.get(i)));
        fileList.append(i).append(".png\n");
      }
      workspace.writeFile("images.txt", fileList.toString().getBytes(UTF_8));
      return executable.run(workspace, timeout, List.of("-F", "-f", "images.txt"));
    }
  }

  private static Map<Integer, Double> parseScores(String output) {
    Map<Integer, Double> scoresByIndex = new HashMap<>();
    for (Matcher row : output.lines().map(ROW_PATTERN::matcher).filter(Matcher::matches).toList()) {
      boolean rejected = row.group(2).equals("NA");
      if (rejected) {
        LOG.debug("nfiq2 rejected an image: {}", row.group());
      }
      scoresByIndex.put(
          Integer.parseInt(row.group(1)), rejected ? Double.NaN : Double.parseDouble(row.group(2)));
    }
    return scoresByIndex;
  }

  private static ExternalProgram findProgram(Options options) {
    return ExternalProgram.find(
        options.text("program").orElse("nfiq2"),
        "install NIST's NFIQ 2 (github.com/usnistgov/NFIQ2) and put it on PATH, give the option"
            + " program=FILE, or use the scorer "
            + Nfiq2Estimate.NAME);
  }
}
