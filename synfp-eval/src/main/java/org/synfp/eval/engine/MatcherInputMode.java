package org.synfp.eval.engine;

import static com.google.common.base.Preconditions.checkArgument;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.synfp.api.Extractor;
import org.synfp.api.GreyImage;
import org.synfp.api.Matcher;
import org.synfp.api.Plugins;
import org.synfp.api.Template;
import org.synfp.eval.metrics.Provenance;
import org.synfp.eval.process.ProtocolViolationException;
import org.synfp.eval.sample.PrintHandle;
import org.synfp.eval.sample.PrintSet;
import org.synfp.eval.sample.ProvenanceResolver;

/**
 * The matcher's input for each print: the image, the print's own template, or the minutiae that an
 * extractor finds in the image.
 */
public record MatcherInputMode(
    boolean readsImages, @Nullable Extractor extractor, boolean isNativeResolution) {
  private static final Logger LOG = LoggerFactory.getLogger(MatcherInputMode.class);
  private static final String DEFAULT_EXTRACTOR_NAME = "sourceafis";

  /** Creates a mode at 500 ppi. */
  public MatcherInputMode(boolean readsImages, @Nullable Extractor extractor) {
    this(readsImages, extractor, false);
  }

  /**
   * Returns {@code requestedMode}, or if it is null the first mode that {@code matcher} and {@code
   * prints} support.
   */
  static MatcherInputMode selectMode(
      Matcher<?> matcher, PrintSet prints, @Nullable MatcherInputMode requestedMode)
      throws IOException {
    Embeddings.validateDeclaration(matcher);
    boolean acceptsImages = matcher instanceof Matcher.OfImages<?>;
    boolean acceptsMinutiae = matcher instanceof Matcher.OfMinutiae<?>;
    checkArgument(
        acceptsImages || acceptsMinutiae,
        "'%s' implements neither Matcher.OfImages nor Matcher.OfMinutiae",
        matcher.name());
    MatcherInputMode inputMode =
        requestedMode != null
            ? requestedMode
            : selectDefaultMode(acceptsImages, acceptsMinutiae, prints);
    checkArgument(
        acceptsMinutiae || inputMode.isImageInput(),
        "'%s' takes images, not minutiae",
        matcher.name());
    checkArgument(
        inputMode.readsImages || !lacksGroundTruth(prints),
        "the generator of these prints gives no ground truth: its images may differ from the"
            + " requested minutiae; use an extractor instead of the templates");
    Optional<PrintHandle> unsupportedPrint =
        prints.getAll().stream().filter(print -> !inputMode.supportsPrint(print)).findAny();
    if (unsupportedPrint.isPresent()) {
      throw new IllegalArgumentException(
          "the input of '%s' is %s, but there is no %s of %s"
              .formatted(
                  matcher.name(),
                  inputMode.getLabel(),
                  inputMode.readsImages ? "image" : "template",
                  unsupportedPrint.get().name()));
    }
    return inputMode.isImageInput() && ((Matcher.OfImages<?>) matcher).usesNativeResolution()
        ? new MatcherInputMode(true, null, true)
        : inputMode;
  }

  private static MatcherInputMode selectDefaultMode(
      boolean acceptsImages, boolean acceptsMinutiae, PrintSet prints) throws IOException {
    PrintHandle.Source firstSource = prints.get(0).source();
    List<PrintHandle.Source> firstSources =
        prints.listInputSets().stream().map(set -> set.get(0).source()).toList();
    if (acceptsImages
        && (firstSources.stream().allMatch(PrintHandle.Source::hasImage) || !acceptsMinutiae)) {
      return new MatcherInputMode(true, null);
    }
    return prints.listInputSets().stream()
                .allMatch(
                    set -> set.getAll().stream().anyMatch(print -> print.source().hasTemplate()))
            && !firstSource.prefersImage()
            && !lacksGroundTruth(prints)
        ? new MatcherInputMode(false, null)
        : new MatcherInputMode(true, findDefaultExtractor());
  }

  /**
   * Selects a mode that reads images, for operations that require them whatever the matcher
   * accepts.
   */
  public static MatcherInputMode ofImages(
      Matcher<?> matcher, PrintSet prints, @Nullable MatcherInputMode requestedMode)
      throws IOException {
    checkArgument(
        requestedMode == null || requestedMode.readsImages,
        "this operation requires images, not templates");
    MatcherInputMode defaultMode =
        new MatcherInputMode(
            true, matcher instanceof Matcher.OfImages<?> ? null : findDefaultExtractor());
    return selectMode(matcher, prints, requestedMode == null ? defaultMode : requestedMode);
  }

  private static boolean lacksGroundTruth(PrintSet prints) throws IOException {
    return !ProvenanceResolver.findAll(prints).stream().allMatch(Provenance::hasGroundTruth);
  }

  private static Extractor findDefaultExtractor() {
    return Plugins.find(Extractor.class, DEFAULT_EXTRACTOR_NAME);
  }

  /** Loads the image of {@code source} at the resolution that the matcher expects. */
  public GreyImage loadImage(PrintHandle.Source source, PrintHandle.ImpressionCache cache)
      throws IOException {
    return isNativeResolution ? source.loadNativeImage(cache) : source.loadImage(cache);
  }

  public Object enrol(Matcher<?> matcher, GreyImage image) {
    return extractor == null
        ? Embeddings.prepareTemplate(matcher, ((Matcher.OfImages<?>) matcher).enrol(image))
        : enrolMinutiae(matcher, extractor.extract(image));
  }

  public static Object enrolMinutiae(Matcher<?> matcher, Template template) {
    return Embeddings.prepareTemplate(matcher, ((Matcher.OfMinutiae<?>) matcher).enrol(template));
  }

  /** Whether {@link #enrolAll} passes its images to {@code matcher} together. */
  public boolean enrolsInBatches(Matcher<?> matcher) {
    return isImageInput() && Embeddings.isDeclaredBy(matcher);
  }

  /**
   * Returns for each image a supplier that returns its template or throws its failure. Call each
   * once, on the matcher's thread: it enrols its image, unless a batch has done so.
   */
  public List<Supplier<Object>> enrolAll(
      MatcherPool matcherPool, Matcher<?> matcher, List<GreyImage> images) {
    List<Supplier<Object>> templates = new ArrayList<>();
    if (enrolsInBatches(matcher) && images.size() > 1) {
      try {
        List<?> vectors = ((Matcher.OfImages<?>) matcher).enrolAll(List.copyOf(images));
        if (vectors.size() != images.size()) {
          throw new ProtocolViolationException(
              "'%s' returned %s vectors for a batch of %s images"
                  .formatted(matcher.name(), vectors.size(), images.size()));
        }
        vectors.forEach(vector -> templates.add(() -> Embeddings.prepareTemplate(matcher, vector)));
        return templates;
      } catch (Exception | AssertionError | LinkageError | StackOverflowError e) {
        LOG.debug(
            "a batch failed, so its images are enrolled singly: {}",
            matcherPool.describeFailure(e));
      }
    }
    images.forEach(image -> templates.add(() -> enrol(matcher, image)));
    return templates;
  }

  boolean isImageInput() {
    return readsImages && extractor == null;
  }

  public String getLabel() {
    if (extractor != null) {
      return "minutiae found by " + extractor.name();
    }
    if (isNativeResolution) {
      return "images at their own resolution";
    }
    return readsImages ? "images" : "templates";
  }

  private boolean supportsPrint(PrintHandle print) {
    return readsImages ? print.source().hasImage() : print.source().hasTemplate();
  }
}
