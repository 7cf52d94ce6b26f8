package org.synfp.eval.matchers;

import static com.google.common.base.Preconditions.checkArgument;
import static com.google.common.base.Preconditions.checkState;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.auto.service.AutoService;
import com.google.common.base.Suppliers;
import com.google.common.collect.Lists;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.DoubleConsumer;
import java.util.function.Supplier;
import org.synfp.api.GreyImage;
import org.synfp.api.Matcher;
import org.synfp.api.Options;
import org.synfp.api.Template;
import org.synfp.encoding.Templates;
import org.synfp.eval.process.ExternalProgram;
import org.synfp.eval.process.ExternalProgram.Outcome;
import org.synfp.eval.process.ProcessWorkspace;

/** NIST's mindtct and bozorth3. The native template is the text of an {@code .xyt} file. */
@AutoService(Matcher.class)
@SuppressWarnings("rawtypes") // AutoService requires this for providers of a generic service.
public final class NbisMatcher
    implements Matcher.OfImages<String>, Matcher.OfMinutiae<String>, CalibratedMatcher<String> {
  /**
   * Large enough to amortise the start-up cost, and small enough to finish well within the timeout.
   */
  private static final int BATCH_SIZE = 256;

  private final NbisExtractor extractor;
  private final Supplier<ExternalProgram> bozorth3;
  private final Duration timeout;

  /** For ServiceLoader. */
  public NbisMatcher() {
    this(Options.NONE);
  }

  private NbisMatcher(Options options) {
    extractor = new NbisExtractor(options);
    bozorth3 = Suppliers.memoize(() -> NbisExtractor.findProgram("bozorth3", options));
    timeout = extractor.getTimeout();
  }

  @Override
  public String name() {
    return "nbis";
  }

  @Override
  public String description() {
    return "NIST's mindtct and bozorth3, if installed; options: mindtct, bozorth3, timeout";
  }

  @Override
  public NbisMatcher with(Options options) {
    options.allowOnly(this, "mindtct", "bozorth3", "timeout");
    // A missing program is reported now, and not as a failure of every print.
    NbisExtractor.findProgram("mindtct", options);
    NbisExtractor.findProgram("bozorth3", options);
    return new NbisMatcher(options);
  }

  @Override
  public String enrol(GreyImage image) {
    return validateMinutiaCount(extractor.runMindtct(image, "xyt", Files::readString));
  }

  @Override
  public String enrol(Template template) {
    return validateMinutiaCount(
        Templates.xyt(Templates.resample(template, GreyImage.STANDARD_PPI)));
  }

  @Override
  public double compare(String probe, String candidate) {
    Outcome outcome = runBozorth3(probe, List.of(candidate));
    checkState(outcome.succeeded(), "bozorth3 %s", outcome.describeFailure());
    return ScoreParser.parseScore(outcome.standardOutput());
  }

  @Override
  public void compareAll(String probe, List<String> candidates, DoubleConsumer scores) {
    for (List<String> batch : Lists.partition(candidates, BATCH_SIZE)) {
      compareBatch(probe, batch, scores);
    }
  }

  /** An aborted batch loses its buffered output, so its pairs are then retried individually. */
  private void compareBatch(String probe, List<String> batch, DoubleConsumer scores) {
    if (batch.size() == 1) {
      scores.accept(compare(probe, batch.get(0)));
      return;
    }
    Outcome outcome = runBozorth3(probe, batch);
    List<String> lines = outcome.standardOutput().lines().toList();
    if (outcome.succeeded() && lines.size() == batch.size()) {
      lines.forEach(line -> scores.accept(ScoreParser.parseScore(line)));
    } else {
      batch.forEach(candidate -> scores.accept(compare(probe, candidate)));
    }
  }

  private Outcome runBozorth3(String probe, List<String> candidates) {
    try (ProcessWorkspace workspace = ProcessWorkspace.create()) {
      workspace.writeFile("probe.xyt", probe.getBytes(UTF_8));
      StringBuilder galleryList = new StringBuilder();
      for (int i = 0; i < candidates.size(); i++) {
        workspace.writeFile(i + ".xyt", candidates.get(i).getBytes(UTF_8));
        galleryList.append(i).append(".xyt\n");
      }
      workspace.writeFile("gallery.lis", galleryList.toString().getBytes(UTF_8));
      return bozorth3
          .get()
          .run(workspace, timeout, List.of("-p", "probe.xyt", "-G", "gallery.lis"));
    }
  }

  /** The conventional threshold; bozorth3 itself specifies none. */
  @Override
  public OptionalDouble threshold() {
    return OptionalDouble.of(40);
  }

  /** The threshold of Seidlitz et al. (2021). */
  @Override
  public double getLinkThreshold() {
    return 30;
  }

  @Override
  public int countFeatures(String xyt) {
    return (int) xyt.lines().count();
  }

  @Override
  public boolean isThreadSafe() {
    return true;
  }

  /** A score of 0 that is returned without a comparison would count as a correct rejection. */
  private String validateMinutiaCount(String xyt) {
    checkArgument(
        countFeatures(xyt) >= MIN_MINUTIA_COUNT, "fewer than %s minutiae", MIN_MINUTIA_COUNT);
    return xyt;
  }
}
