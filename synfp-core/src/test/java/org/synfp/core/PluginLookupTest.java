package org.synfp.core;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.base.Splitter;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.spi.ToolProvider;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.synfp.api.Chance;
import org.synfp.api.Contact;
import org.synfp.api.Encoder;
import org.synfp.api.Generator;
import org.synfp.api.GreyImage;
import org.synfp.api.Perturbation;
import org.synfp.api.Plugins;

class PluginLookupTest {
  private static final String MODULE =
      """
      module acme {
        requires org.synfp.core;
        provides org.synfp.api.Encoder with acme.Blank;
      }
      """;
  private static final String PROVIDER =
      """
      package acme;

      import java.nio.file.Path;
      import java.util.stream.Stream;
      import org.synfp.api.*;
      import org.synfp.core.Recipe;
      import org.synfp.core.dataset.Dataset;

      public class Blank implements Encoder {
        public String name() { return "blank"; }

        public GreyImage encode(Template template) { return GreyImage.of(1, 1, new byte[1]); }

        public static void main(String[] args) throws Exception {
          Stream.of(Encoder.class, Generator.class, Perturbation.class)
              .forEach(kind -> Plugins.all(kind).forEach(
                  p -> System.out.println(p.name() + " in " + p.getClass().getModule().getName())));
          Recipe one = Recipe.preset("optical").withSubjects(1).withImpressions(1);
          Dataset.write(one, Path.of(args[0]));
          System.out.println("valid: " + Dataset.open(Path.of(args[0])).verify().isValid());
        }
      }
      """;

  @TempDir Path directory;

  /** A third party's generator. */
  public static class CustomGenerator implements Generator {
    @Override
    public String name() {
      return "mine";
    }

    @Override
    public GreyImage render(Contact contact, Chance chance) {
      return GreyImage.of(1, 1, new byte[1]);
    }
  }

  /** A second generator with the same name. */
  public static final class DuplicateNameGenerator extends CustomGenerator {}

  @Test
  void providerOnTheClassPathIsFound() throws IOException {
    assertThat(
            GeneratorProviderLoader.callWithGenerators(
                directory,
                List.of(CustomGenerator.class),
                () -> Plugins.find(Generator.class, "mine")))
        .isInstanceOf(CustomGenerator.class);
  }

  @Test
  void unknownNameErrorListsKnownNames() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Plugins.find(Encoder.class, "dots"))
        .withMessage(
            "unknown Encoder 'dots'; known: directed-line, gray-square, pointing-minutiae");
  }

  @Test
  void findRejectsDuplicateProviderNames() {
    assertThatThrownBy(
            () ->
                GeneratorProviderLoader.callWithGenerators(
                    directory,
                    List.of(CustomGenerator.class, DuplicateNameGenerator.class),
                    () -> Plugins.find(Generator.class, "mine")))
        .isInstanceOf(IllegalStateException.class)
        .hasMessageContainingAll(
            "two providers",
            CustomGenerator.class.getName(),
            DuplicateNameGenerator.class.getName());
  }

  @Test
  @Timeout(120)
  @EnabledIfSystemProperty(named = "synfp.slow", matches = "true")
  void modulePathHasEveryProviderAndWritesADataset() throws Exception {
    String modulePath =
        Splitter.on(File.pathSeparator)
            .splitToStream(System.getProperty("java.class.path"))
            .filter(entry -> !entry.matches(".*(test-classes|junit|jqwik|assertj|buddy|jimfs).*"))
            .collect(Collectors.joining(File.pathSeparator));
    Path classDirectory = directory.resolve("classes");
    assertThat(
            ToolProvider.findFirst("javac")
                .orElseThrow()
                .run(
                    System.out,
                    System.err,
                    "-proc:none",
                    "--module-path=" + modulePath,
                    "-d",
                    classDirectory.toString(),
                    Files.writeString(directory.resolve("module-info.java"), MODULE).toString(),
                    Files.writeString(directory.resolve("Blank.java"), PROVIDER).toString()))
        .isZero();

    Process java =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "--module-path=" + modulePath + File.pathSeparator + classDirectory,
                "--module=acme/acme.Blank",
                directory.resolve("out").toString())
            .redirectErrorStream(true)
            .start();

    List<String> expected = new ArrayList<>(List.of("blank in acme", "valid: true"));
    Plugins.all(Encoder.class).forEach(p -> expected.add(p.name() + " in org.synfp.encoding"));
    Plugins.all(Generator.class).forEach(p -> expected.add(p.name() + " in org.synfp.core"));
    Plugins.all(Perturbation.class).forEach(p -> expected.add(p.name() + " in org.synfp.core"));
    assertThat(java.inputReader(UTF_8).lines().toList()).containsAll(expected);
    assertThat(java.waitFor()).isZero();
  }
}
