package org.synfp.project;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Enforces the order and size of packages, and unique class names. */
class PackageLayoutTest {
  private static final int MAX_CLASSES_PER_PACKAGE = 30;

  /** A package may refer only to earlier ones. {@link ModulesTest} restricts this further. */
  private static final List<String> PACKAGE_ORDER =
      List.of(
          """
          api

          encoding.record encoding.support encoding.codec encoding.image encoding.standard
          encoding.naming encoding encoding.map

          core.support core.math core.parameter core.analysis core.anatomy core.synthesis core.reconstruction
          core.contact core.demography
          core.perturbation core.render core.neural core.appearance core.capture
          core.capture.plain core.capture.rolled
          core.capture.contactless core.capture.slap core.capture.latent core
          core.dataset.index core.dataset.record core.dataset.tar core.dataset core.calibration

          eval.format eval.metrics eval.statistics eval.process eval.matchers eval.quality
          eval.sample eval.engine eval.analysis eval.person
          eval.segmentation eval.extraction eval.privacy eval.fidelity eval.report eval

          torch torch.nn torch.render torch.training torch.learned torch.pix2pix
          torch.gan.layer torch.gan.ridge torch.gan

          cli.support cli.dataset cli.evaluation cli.training cli

          benchmarks spark
          """
              .split("\\s+"));

  @Test
  void packagesReferOnlyToEarlierPackages() throws IOException {
    assertThat(findOrderViolations(readSources("main"))).isEmpty();
  }

  @Test
  void packageOrderListsOnlyExistingPackages() throws IOException {
    assertThat(PACKAGE_ORDER)
        .isSubsetOf(readSources("main").stream().map(SourceFile::packageName).toList());
  }

  @Test
  void noPackageExceedsClassLimit() throws IOException {
    assertThat(findOversizedPackages(readSources("main"))).isEmpty();
  }

  @Test
  void simpleNamesAreUnique() throws IOException {
    assertThat(findDuplicateNames(readSources("(main|test)"))).isEmpty();
  }

  @Test
  void orderCheckReportsLaterAndUnlistedPackages() {
    List<SourceFile> sources =
        List.of(
            parseExample("core.math", "A", "import org.synfp.api.Point;"),
            parseExample("core.math", "B", "import static org.synfp.core.Recipe.preset;"),
            parseExample("core.math", "C", "class C { org.synfp.eval.Report report; }"),
            parseExample("core.math", "D", "/** See {@link org.synfp.core.Recipe}. */"),
            parseExample("core.other", "E", ""));

    assertThat(findOrderViolations(sources))
        .containsExactly(
            "core.math.B refers to core",
            "core.math.C refers to eval",
            "core.other is not in PACKAGE_ORDER");
  }

  @Test
  void sizeCheckReportsFirstClassOverLimit() {
    SourceFile source = parseExample("core", "A", "");

    assertThat(findOversizedPackages(Collections.nCopies(30, source))).isEmpty();
    assertThat(findOversizedPackages(Collections.nCopies(31, source)))
        .containsExactly("core has 31 classes");
  }

  @Test
  void nameCheckReportsDuplicates() {
    assertThat(
            findDuplicateNames(
                List.of(parseExample("core", "A", ""), parseExample("eval", "A", ""))))
        .containsExactly(List.of("core.A", "eval.A"));
  }

  private static List<String> findOrderViolations(List<SourceFile> sources) {
    List<String> violations = new ArrayList<>();
    for (SourceFile source : sources) {
      int packageIndex = PACKAGE_ORDER.indexOf(source.packageName());
      if (packageIndex < 0) {
        violations.add(source.packageName() + " is not in PACKAGE_ORDER");
        continue;
      }
      source.referencedPackages().stream()
          .filter(name -> PACKAGE_ORDER.indexOf(name) > packageIndex)
          .forEach(name -> violations.add(source.getQualifiedName() + " refers to " + name));
    }
    return violations.stream().distinct().toList();
  }

  private static List<String> findOversizedPackages(List<SourceFile> sources) {
    return sources.stream()
        .collect(groupingBy(SourceFile::packageName, counting()))
        .entrySet()
        .stream()
        .filter(entry -> entry.getValue() > MAX_CLASSES_PER_PACKAGE)
        .map(entry -> entry.getKey() + " has " + entry.getValue() + " classes")
        .toList();
  }

  private static List<List<String>> findDuplicateNames(List<SourceFile> sources) {
    return sources.stream()
        .collect(groupingBy(SourceFile::className, mapping(SourceFile::getQualifiedName, toList())))
        .values()
        .stream()
        .filter(names -> names.size() > 1)
        .toList();
  }

  private static SourceFile parseExample(String packageName, String className, String body) {
    return SourceFile.parse(className, "package org.synfp." + packageName + ";\n" + body);
  }

  /** Reads the classes of all modules, in the source sets that match {@code sourceSetRegex}. */
  private static List<SourceFile> readSources(String sourceSetRegex) throws IOException {
    Pattern pathPattern =
        Pattern.compile(
            "(synfp-|examples/)[\\w-]+/src/" + sourceSetRegex + "/java/.*/[A-Z]\\w*\\.java");
    List<SourceFile> sources = new ArrayList<>();
    for (Path module : listModules()) {
      try (Stream<Path> files = Files.walk(module.resolve("src"))) {
        for (Path file : files.toList()) {
          String relativePath = ProjectLayout.ROOT.relativize(file).toString().replace('\\', '/');
          if (pathPattern.matcher(relativePath).matches()) {
            String className = file.getFileName().toString().replace(".java", "");
            sources.add(SourceFile.parse(className, Files.readString(file)));
          }
        }
      }
    }
    return sources;
  }

  private static List<Path> listModules() throws IOException {
    try (Stream<Path> directories = Files.walk(ProjectLayout.ROOT, 2)) {
      return directories.filter(directory -> Files.isDirectory(directory.resolve("src"))).toList();
    }
  }
}
