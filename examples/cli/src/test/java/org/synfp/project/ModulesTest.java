package org.synfp.project;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.module.ModuleDescriptor;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import javax.xml.xpath.XPathConstants;
import javax.xml.xpath.XPathExpressionException;
import javax.xml.xpath.XPathFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.w3c.dom.NodeList;
import org.xml.sax.InputSource;

/**
 * Enforces the allowed dependencies of each library. The API depends only on annotations, only
 * {@code synfp-torch} depends on native code, and it and {@code synfp-eval} do not depend on each
 * other. The compiler checks the code against the module descriptors; this test checks the
 * descriptors and the POMs.
 */
class ModulesTest {
  private record AllowedDependencies(
      Set<String> synfpLibraries, Set<String> modules, Set<String> groupIds) {}

  private static final Set<String> ANNOTATION_MODULES =
      Set.of("org.jspecify", "com.google.auto.service");

  private static final Map<String, AllowedDependencies> ALLOWED_DEPENDENCIES =
      Map.of(
          "api",
          new AllowedDependencies(Set.of(), Set.of(), Set.of()),
          "encoding",
          new AllowedDependencies(
              Set.of("api"),
              Set.of(
                  "com.github.mhshams.jnbis",
                  "com.google.gson",
                  "com.machinezoo.fingerprintio",
                  "com.twelvemonkeys.imageio.metadata",
                  "de.siegmar.fastcsv",
                  "jai.imageio.jpeg2000",
                  "java.desktop",
                  "org.slf4j"),
              Set.of(
                  "com.fasterxml.jackson.core",
                  "com.github.jai-imageio",
                  "com.github.mhshams",
                  "com.google.code.gson",
                  "com.machinezoo.fingerprintio",
                  "com.twelvemonkeys.imageio",
                  "de.siegmar",
                  "org.slf4j")),
          "core",
          new AllowedDependencies(
              Set.of("api", "encoding"),
              Set.of(
                  "com.google.common",
                  "com.google.gson",
                  "org.apache.commons.compress",
                  "org.slf4j"),
              Set.of(
                  "com.google.code.gson",
                  "com.google.guava",
                  "commons-io",
                  "org.apache.commons",
                  "org.slf4j")),
          "eval",
          new AllowedDependencies(
              Set.of("api", "encoding", "core"),
              Set.of(
                  "com.google.common",
                  "com.google.gson",
                  "com.machinezoo.sourceafis",
                  "com.samskivert.jmustache",
                  "java.desktop",
                  "org.apache.commons.statistics.distribution",
                  "org.slf4j",
                  "xchart"),
              Set.of(
                  "com.google.code.gson",
                  "com.machinezoo.sourceafis",
                  "com.samskivert",
                  "org.apache.commons",
                  "org.knowm.xchart")),
          "torch",
          new AllowedDependencies(
              Set.of("api", "encoding", "core"),
              Set.of(
                  "com.google.common",
                  "jdk.management",
                  "org.bytedeco.pytorch",
                  "org.slf4j",
                  "pickle"),
              Set.of("net.razorvine", "org.bytedeco")));

  static List<String> provideLibraries() {
    return ProjectLayout.LIBRARIES;
  }

  @ParameterizedTest
  @MethodSource("provideLibraries")
  void descriptorRequiresOnlyAllowedModules(String library) throws IOException {
    ModuleDescriptor module = ProjectLayout.readModuleDescriptor(library);
    List<String> allowed = new ArrayList<>(List.of("java.base"));
    allowed.addAll(ANNOTATION_MODULES);
    allowed.addAll(ALLOWED_DEPENDENCIES.get(library).modules());
    ALLOWED_DEPENDENCIES
        .get(library)
        .synfpLibraries()
        .forEach(name -> allowed.add("org.synfp." + name));

    assertThat(module.name()).isEqualTo("org.synfp." + library);
    assertThat(module.requires()).extracting(ModuleDescriptor.Requires::name).isSubsetOf(allowed);
    assertThat(module.packages()).allMatch(name -> name.startsWith(module.name()));
  }

  @ParameterizedTest
  @MethodSource("provideLibraries")
  void pomDeclaresOnlyAllowedDependencies(String library) throws XPathExpressionException {
    Set<String> artifactIds =
        ALLOWED_DEPENDENCIES.get(library).synfpLibraries().stream()
            .map(name -> "synfp-" + name)
            .collect(Collectors.toSet());
    List<String> groupIds = new ArrayList<>(List.of("org.synfp", "com.google.auto.service"));
    groupIds.addAll(ALLOWED_DEPENDENCIES.get(library).groupIds());

    assertThat(queryDependencies(library, "[*:groupId='org.synfp']/*:artifactId"))
        .isSubsetOf(artifactIds);
    assertThat(queryDependencies(library, "[not(*:scope='test')]/*:groupId")).isSubsetOf(groupIds);
  }

  private static List<String> queryDependencies(String library, String query)
      throws XPathExpressionException {
    String path = ("//*:dependency" + query).replaceAll("\\*:(\\w+)", "*[local-name()='$1']");
    InputSource pom =
        new InputSource(
            ProjectLayout.ROOT.resolve("synfp-" + library + "/pom.xml").toUri().toString());
    NodeList nodes =
        (NodeList)
            XPathFactory.newInstance().newXPath().evaluate(path, pom, XPathConstants.NODESET);
    List<String> values = new ArrayList<>();
    for (int i = 0; i < nodes.getLength(); i++) {
      values.add(nodes.item(i).getTextContent());
    }
    assertThat(values.isEmpty())
        .as("%s has no dependencies", library)
        .isEqualTo(library.equals("api"));
    return values;
  }
}
