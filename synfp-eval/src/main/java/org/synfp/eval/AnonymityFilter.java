package org.synfp.eval;

import static com.google.common.base.Preconditions.checkArgument;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.synfp.api.GreyImage;
import org.synfp.core.support.ImageChecksum;
import org.synfp.core.support.SystematicSampler;
import org.synfp.encoding.support.EnumLabels;
import org.synfp.encoding.support.OrderedExecutor;
import org.synfp.eval.engine.PairScorer;
import org.synfp.eval.privacy.AuditEntry;
import org.synfp.eval.privacy.LinkFilter;
import org.synfp.eval.sample.PrintHandle;
import org.synfp.eval.sample.PrintSet;
import org.synfp.eval.sample.ResolutionValidator;

/**
 * Determines which images, from any source, may be published: those that meet the quality threshold
 * and pass the {@link Audit}. Obtain an instance from {@link Evaluation#filter}. It retains the
 * matchers and the enrolled real prints until it is closed. Not thread-safe.
 */
public final class AnonymityFilter implements AutoCloseable {
  /** The number of real patches that are scored to verify that the scorer supports their size. */
  private static final int VALIDATION_PATCH_COUNT = 32;

  /** The result of filtering an image. */
  public enum Outcome {
    /** The image may be published. */
    PASSED,
    /** The quality is below the threshold, or cannot be scored. The image was not audited. */
    POOR,
    /** The image matches a real print or patch. */
    LINKABLE,
    /** A comparison failed, or the image would not match even if it were a copy. */
    NOT_COMPARED;

    /** The name in files and reports, such as {@code not-compared}. */
    public String label() {
      return EnumLabels.of(this);
    }
  }

  /**
   * The result for one image.
   *
   * @param outcome whether the image may be published
   * @param quality the quality score, or NaN
   * @param audit the audit entry; empty if {@code outcome} is {@link Outcome#POOR}
   */
  public record Finding(Outcome outcome, double quality, Optional<Audit.Entry> audit) {}

  private final List<LinkFilter> linkFilters;
  private final QualityBar qualityBar;
  private final Map<String, Object> settings;

  static AnonymityFilter open(
      List<PairScorer> pairScorers, PrintSet real, List<GreyImage> patches, QualityBar qualityBar)
      throws IOException {
    ResolutionValidator.validateRidgePeriod(real);
    checkArgument(
        patches.isEmpty()
            || Arrays.stream(
                    qualityBar.scoreImages(
                        SystematicSampler.sample(patches, VALIDATION_PATCH_COUNT)))
                .anyMatch(Double::isFinite),
        "%s cannot score even the real patches, so no sample could pass; increase the patch size",
        qualityBar.scorer().name());
    List<LinkFilter> linkFilters = new ArrayList<>();
    try {
      for (PairScorer pairScorer : pairScorers) {
        linkFilters.add(LinkFilter.open(pairScorer, real, createHandles("patch", patches)));
      }
      return new AnonymityFilter(linkFilters, real, patches, qualityBar);
    } catch (IOException | RuntimeException | Error e) {
      linkFilters.forEach(LinkFilter::close);
      throw e;
    }
  }

  private AnonymityFilter(
      List<LinkFilter> linkFilters, PrintSet real, List<GreyImage> patches, QualityBar qualityBar)
      throws IOException {
    this.linkFilters = List.copyOf(linkFilters);
    this.qualityBar = qualityBar;
    ImageChecksum checksum = new ImageChecksum();
    for (PrintHandle print : real.getAll()) {
      OrderedExecutor.throwIfInterrupted();
      checksum.add(print.source().loadImage(new PrintHandle.ImpressionCache()));
    }
    for (GreyImage patch : patches) {
      OrderedExecutor.throwIfInterrupted();
      checksum.add(patch);
    }
    settings =
        Map.of(
            "real prints and patches",
            checksum,
            "matcher",
            linkFilters.stream()
                .map(LinkFilter::describeMatcher)
                .collect(Collectors.joining(" and ")),
            "threshold",
            linkFilters.get(0).getThreshold(),
            "scorer",
            qualityBar.scorer().name(),
            "quality",
            qualityBar.height());
  }

  /** Evaluates {@code images}, of any resolution, and returns the findings in the same order. */
  public List<Finding> evaluateImages(List<GreyImage> images) throws IOException {
    double[] qualities = qualityBar.scoreImages(images);
    List<GreyImage> qualifiedImages =
        IntStream.range(0, qualities.length)
            .filter(i -> qualityBar.isExceededBy(qualities[i]))
            .mapToObj(images::get)
            .toList();
    Iterator<AuditEntry> auditEntries =
        auditSamples(createHandles("sample", qualifiedImages)).iterator();
    List<Finding> findings = new ArrayList<>();
    for (int i = 0; i < qualities.length; i++) {
      findings.add(
          qualityBar.isExceededBy(qualities[i])
              ? createFinding(images.get(i), qualities[i], Audit.convertEntry(auditEntries.next()))
              : new Finding(Outcome.POOR, qualities[i], Optional.empty()));
    }
    return findings;
  }

  private List<AuditEntry> auditSamples(List<PrintHandle> samples) throws IOException {
    List<List<AuditEntry>> entriesByMatcher = new ArrayList<>();
    for (LinkFilter linkFilter : linkFilters) {
      entriesByMatcher.add(linkFilter.auditSamples(samples));
    }
    return AuditEntry.selectDecisive(entriesByMatcher);
  }

  private static Finding createFinding(GreyImage image, double quality, Audit.Entry entry) {
    if (entry.status() == Audit.Status.ANONYMOUS && !ResolutionValidator.isPlausible(image)) {
      String incompleteReason = "its ridges do not suit its resolution";
      return createFinding(
          image,
          quality,
          new Audit.Entry(
              entry.name(),
              Audit.Status.NOT_COMPARED,
              0,
              entry.score(),
              entry.nearest(),
              entry.mirrored(),
              incompleteReason,
              entry.matcher()));
    }
    Outcome outcome =
        switch (entry.status()) {
          case ANONYMOUS -> Outcome.PASSED;
          case LINKABLE -> Outcome.LINKABLE;
          case NOT_COMPARED -> Outcome.NOT_COMPARED;
        };
    return new Finding(outcome, quality, Optional.of(entry));
  }

  /** Returns handles that read {@code images} lazily, since the list may be backed by files. */
  private static List<PrintHandle> createHandles(String namePrefix, List<GreyImage> images) {
    return IntStream.range(0, images.size())
        .mapToObj(
            i -> {
              String name = namePrefix + " " + (i + 1);
              return new PrintHandle(
                  name, name, null, new PrintHandle.InMemorySource(() -> images.get(i)));
            })
        .toList();
  }

  /** Returns all settings on which a finding depends. */
  Map<String, Object> getSettings() {
    return settings;
  }

  @Override
  public void close() {
    linkFilters.forEach(LinkFilter::close);
  }
}
