package org.synfp.benchmarks;

import com.machinezoo.sourceafis.FingerprintMatcher;
import com.machinezoo.sourceafis.FingerprintTemplate;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.synfp.api.Encoder;
import org.synfp.api.Extractor;
import org.synfp.api.GreyImage;
import org.synfp.api.Matcher;
import org.synfp.api.Plugins;
import org.synfp.api.QualityScorer;
import org.synfp.api.Template;
import org.synfp.core.Impression;
import org.synfp.core.Population;
import org.synfp.core.Recipe;
import org.synfp.core.Reconstructor;
import org.synfp.core.Slap;
import org.synfp.core.Subject;
import org.synfp.encoding.Format;
import org.synfp.encoding.PrintReader;
import org.synfp.encoding.StoredPrint;
import org.synfp.eval.Evaluation;
import org.synfp.eval.Prints;
import org.synfp.torch.learned.SensorFit;

/**
 * Benchmark cases that call the Java API in a warmed-up JVM, on one thread. Commands scale by the
 * number of files; most of these cases scale by the area of one image or template.
 */
final class ApiBenchmarks {
  static final List<Format> FORMATS =
      Arrays.stream(Format.values()).filter(format -> format != Format.MIN).toList();

  private static final List<Integer> SCALE_FACTORS = List.of(1, 10);
  private static final int MAX_ISO_MINUTIA_COUNT = 255;

  private final List<BenchmarkCase<Callable<?>>> cases = new ArrayList<>();

  private ApiBenchmarks() {}

  static List<BenchmarkCase<Callable<?>>> createCases() {
    ApiBenchmarks benchmarks = new ApiBenchmarks();
    benchmarks.addGenerationCases();
    benchmarks.addConversionCases();
    benchmarks.addEvaluationCases();
    benchmarks.addFitCase();
    return benchmarks.cases;
  }

  /**
   * Returns the number of prints, rounded to complete fingers, that gives about {@code pairCount}
   * pairs.
   */
  static int computePrintCount(int pairCount) {
    return (int) Math.round(Math.sqrt(2.0 * pairCount) / BenchmarkInputs.IMPRESSIONS_PER_FINGER)
        * BenchmarkInputs.IMPRESSIONS_PER_FINGER;
  }

  private void addGenerationCases() {
    for (String generator : List.of("gabor", "learned", "ink")) {
      addCase(
          "generate-" + generator,
          "impressions",
          List.of(1, 10, 100),
          (inputs, size) ->
              createGenerationTask(
                  inputs.createRecipe("optical").withSize(300, 420).withGenerator(generator),
                  size));
    }
    addCase(
        "generate-pix2pix",
        "impressions",
        SCALE_FACTORS,
        (inputs, size) ->
            createGenerationTask(
                inputs.createRecipe("paper").withGenerator(Recipe.Step.of("pix2pix")), size));
    for (String preset : Recipe.presets()) {
      addCase(
          "generate-preset-" + preset,
          "impressions",
          List.of(5, 50),
          (inputs, size) -> createGenerationTask(inputs.createRecipe(preset), size));
    }
    addCase(
        "reconstruct",
        "areas",
        SCALE_FACTORS,
        (inputs, size) -> {
          Template template = inputs.createTiledTemplate(size, Reconstructor.MAX_MINUTIAE);
          Reconstructor reconstructor = Reconstructor.of(inputs.createInputRecipe());
          return () -> reconstructor.rebuild(template).impression(1).image();
        });
    for (String name : List.of("directed-line", "pointing-minutiae", "gray-square")) {
      addCase(
          "encode-" + name,
          "areas",
          SCALE_FACTORS,
          (inputs, size) -> {
            Template template = inputs.createTiledTemplate(size, Reconstructor.MAX_MINUTIAE);
            Encoder encoder = Plugins.find(Encoder.class, name);
            return () -> encoder.encode(template);
          });
    }
  }

  private void addConversionCases() {
    for (Format format : FORMATS) {
      addCase(
          "write-" + format,
          "areas",
          SCALE_FACTORS,
          (inputs, size) -> createEncodingTask(inputs, format, size));
      addCase(
          "read-" + format,
          "areas",
          SCALE_FACTORS,
          (inputs, size) -> {
            Path file =
                Files.write(
                    inputs.resolvePath("out/print." + format.extension()),
                    createEncodingTask(inputs, format, size).call());
            GreyImage frame = inputs.createTiledImage(size);
            PrintReader reader =
                PrintReader.standard()
                    .withNotices(notice -> {})
                    .withSize(frame.width(), frame.height());
            return () -> format.holdsImages() ? reader.image(file) : reader.template(file);
          });
    }
    addCase(
        "write-png-by-imageio",
        "areas",
        SCALE_FACTORS,
        (inputs, size) -> {
          BufferedImage image =
              ImageIO.read(
                  new ByteArrayInputStream(Format.PNG.encode(inputs.createTiledImage(size))));
          ImageIO.setUseCache(false);
          return () -> ImageIO.write(image, "png", OutputStream.nullOutputStream());
        });
    addCase(
        "read-png-by-imageio",
        "areas",
        SCALE_FACTORS,
        (inputs, size) -> {
          File file =
              Files.write(
                      inputs.resolvePath("out/print.png"),
                      Format.PNG.encode(inputs.createTiledImage(size)))
                  .toFile();
          return () -> ImageIO.read(file);
        });
  }

  private void addEvaluationCases() {
    Evaluation sourceAfis = Evaluation.of("sourceafis").withThreads(1);
    // NFIQ 2 rejects images larger than 800x1000.
    addCase(
        "quality",
        "areas",
        List.of(1, 4),
        (inputs, size) -> {
          GreyImage image = inputs.createTiledImage(size);
          QualityScorer scorer = Plugins.find(QualityScorer.class, "nfiq2-estimate");
          return () -> scorer.score(image);
        });
    addCase(
        "evaluate",
        "prints",
        List.of(16, 160),
        (inputs, size) -> {
          Path directory = inputs.resolvePath(inputs.prepareSyntheticDataset(size));
          return () -> sourceAfis.run(Prints.open(directory));
        });
    addCase(
        "evaluate-by-sourceafis",
        "prints",
        List.of(16, 160),
        (inputs, size) -> {
          Path directory = inputs.resolvePath(inputs.prepareSyntheticDataset(size));
          return () -> scoreAllPairs(PrintReader.standard().images(directory));
        });
    addCase(
        "evaluate-pairs",
        "pairs",
        List.of(10_000, 1_000_000, 10_000_000),
        (inputs, size) -> {
          Prints prints =
              Prints.open(
                  inputs.resolvePath(
                      inputs.prepareConvertedFiles(Format.ISO_2005, computePrintCount(size))));
          Evaluation randomEvaluation = Evaluation.of(RandomScoreMatcher::new).withThreads(1);
          return () -> {
            randomEvaluation.run(prints).write(inputs.resolvePath("out"));
            return randomEvaluation.withBaseline(inputs.resolvePath("out")).run(prints);
          };
        });
    addCase(
        "evaluate-vectors",
        "pairs",
        List.of(10_000, 1_000_000, 50_000_000),
        (inputs, size) -> {
          Prints prints = RandomVectorMatcher.createPrints(computePrintCount(size));
          return () -> Evaluation.of(RandomVectorMatcher::new).withThreads(1).run(prints);
        });
    addCase(
        "audit",
        "prints",
        List.of(16, 160),
        (inputs, size) -> {
          Prints synthetic =
              Prints.images(inputs.resolvePath(inputs.prepareSyntheticDataset(size)));
          Prints real = Prints.images(inputs.resolvePath(inputs.prepareMockRealDataset(24)));
          return () -> sourceAfis.audit(synthetic, real);
        });
  }

  private void addFitCase() {
    addCase(
        "fit",
        "prints",
        List.of(80, 800),
        (inputs, size) -> {
          Recipe recipe =
              inputs
                  .createInputRecipe()
                  .withSubjects(size / BenchmarkInputs.IMPRESSIONS_PER_FINGER)
                  .withFingers(1);
          List<List<GreyImage>> fingers =
              Population.of(recipe)
                  .fingers()
                  .map(finger -> finger.impressions().stream().map(Impression::image).toList())
                  .toList();
          Matcher<?> matcher = Plugins.find(Matcher.class, "sourceafis");
          return () ->
              new SensorFit(matcher, Plugins.find(Extractor.class, "sourceafis"))
                  .steps(20)
                  .fit(fingers);
        });
  }

  /** Returns a task that renders, on each call, the next finger and the slaps that show it. */
  private static Callable<?> createGenerationTask(Recipe recipe, int impressionCount) {
    Population population =
        Population.of(
            recipe.withSubjects(1_000_000).withFingers(1).withImpressions(impressionCount));
    AtomicInteger subjectNumber = new AtomicInteger();
    return () -> {
      Subject subject = population.subject(subjectNumber.incrementAndGet());
      return Stream.concat(
              subject.fingers().get(0).impressions().stream().map(Impression::image),
              subject.slaps().stream().map(Slap::image))
          .toList();
    };
  }

  private static Callable<byte[]> createEncodingTask(
      BenchmarkInputs inputs, Format format, int areaFactor) {
    GreyImage image = inputs.createTiledImage(areaFactor);
    Template template = inputs.createTiledTemplate(areaFactor, MAX_ISO_MINUTIA_COUNT);
    return () -> format.holdsImages() ? format.encode(image) : format.encode(template);
  }

  /** Scores all pairs with SourceAFIS directly, as a baseline without synfp's overhead. */
  private static double scoreAllPairs(List<StoredPrint> files) throws IOException {
    List<FingerprintTemplate> enrolled = new ArrayList<>();
    double sum = 0;
    for (StoredPrint file : files) {
      FingerprintTemplate probe = ReferenceWorkload.extractTemplate(file.image());
      sum += enrolled.stream().mapToDouble(new FingerprintMatcher(probe)::match).sum();
      enrolled.add(probe);
    }
    return sum;
  }

  private void addCase(
      String name, String itemLabel, List<Integer> sizes, BenchmarkCase.Job<Callable<?>> job) {
    cases.add(new BenchmarkCase<>("java-" + name, itemLabel, sizes, job));
  }

  /** Returns a random score at negligible cost. Distinct scores maximise heap usage. */
  private static final class RandomScoreMatcher implements Matcher.OfMinutiae<Integer> {
    @Override
    public String name() {
      return "random";
    }

    @Override
    public Integer enrol(Template template) {
      return 0;
    }

    @Override
    public double compare(Integer probe, Integer candidate) {
      return ThreadLocalRandom.current().nextDouble();
    }
  }
}
