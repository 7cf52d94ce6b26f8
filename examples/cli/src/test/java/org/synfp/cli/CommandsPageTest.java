package org.synfp.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.reflect.Field;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.synfp.cli.evaluation.EvaluationOptions;
import org.synfp.cli.support.GeneratorOptions;
import org.synfp.cli.support.MatcherOptions;
import org.synfp.cli.support.PairingOptions;
import org.synfp.cli.support.ReaderOptions;
import org.synfp.cli.support.RecipeOptions;
import org.synfp.cli.support.ScorerOptions;
import org.synfp.cli.training.GanOptions;
import org.synfp.cli.training.TrainingOptions;
import picocli.CommandLine;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/**
 * Checks the documentation against the commands. {@code -Dsynfp.rewrite} regenerates {@code
 * docs/commands.md}.
 */
class CommandsPageTest {
  private static final Path DOCS_DIRECTORY = Path.of("../../docs");
  private static final String GENERATED_SECTION_MARKER = "-->\n";

  /**
   * The section titles of the option groups that several commands share, and that the page lists
   * once.
   */
  private static final Map<Class<?>, String> SHARED_OPTION_TITLES =
      Map.of(
          RecipeOptions.class,
          "Recipe",
          GeneratorOptions.class,
          "Generator",
          ReaderOptions.class,
          "Reader",
          PairingOptions.class,
          "Pairing",
          MatcherOptions.class,
          "Matcher",
          ScorerOptions.class,
          "Scorer",
          EvaluationOptions.class,
          "Report",
          TrainingOptions.class,
          "Training",
          GanOptions.class,
          "GAN");

  @Test
  void commandsPageMatchesHelpTexts() throws IOException {
    Path file = DOCS_DIRECTORY.resolve("commands.md");
    String page = Files.readString(file);
    String expected =
        page.substring(0, page.indexOf(GENERATED_SECTION_MARKER))
            + GENERATED_SECTION_MARKER
            + formatReference();
    if (Boolean.getBoolean("synfp.rewrite")) {
      Files.writeString(file, expected);
    }

    assertThat(file)
        .as("docs/commands.md; to regenerate it, run this test with -Dsynfp.rewrite")
        .hasContent(expected);
  }

  private static String formatReference() {
    List<CommandSpec> commands = streamLeafCommands(Synfp.createCommandLine()).toList();
    StringBuilder page = new StringBuilder("\n| Command | What it does |\n|---|---|\n");
    for (CommandSpec command : commands) {
      page.append(
          "| [`%s`](#%s) | %s |\n"
              .formatted(
                  getCommandName(command),
                  getCommandName(command).replace(' ', '-'),
                  toMarkdown(command.usageMessage().description())));
    }
    Map<String, String> sharedTables = new LinkedHashMap<>();
    commands.forEach(command -> page.append(formatSection(command, sharedTables)));
    sharedTables.forEach((title, rows) -> page.append("\n## " + title + " options\n" + rows));
    return page.toString();
  }

  private static String formatSection(CommandSpec command, Map<String, String> sharedTables) {
    Map<String, List<ArgSpec>> groups =
        new LinkedHashMap<>(Map.of("", new ArrayList<>(command.positionalParameters())));
    for (OptionSpec option : command.options()) {
      if (!option.usageHelp() && !option.versionHelp()) {
        String group =
            SHARED_OPTION_TITLES.getOrDefault(
                ((Field) option.userObject()).getDeclaringClass(), "");
        groups.computeIfAbsent(group, title -> new ArrayList<>()).add(option);
      }
    }
    List<String> parts =
        new ArrayList<>(
            List.of("## " + getCommandName(command), formatTable(groups.remove("")).strip()));
    groups.forEach((title, options) -> sharedTables.putIfAbsent(title, formatTable(options)));
    if (!groups.isEmpty()) {
      parts.add(
          groups.keySet().stream()
              .map(title -> "[%s](#%s-options)".formatted(title, title.toLowerCase(Locale.ROOT)))
              .collect(joining(", ", "Further options: ", ".")));
    }
    parts.add(toMarkdown(command.usageMessage().footer()));
    parts.add(
        command.usageMessage().exitCodeList().entrySet().stream()
            .map(code -> "- Exit status " + code.getKey() + ": " + code.getValue())
            .collect(joining("\n")));
    return parts.stream().filter(part -> !part.isEmpty()).collect(joining("\n\n", "\n", "\n"));
  }

  private static String formatTable(List<ArgSpec> arguments) {
    return arguments.isEmpty()
        ? ""
        : arguments.stream()
            .map(
                argument ->
                    "| `"
                        + formatSyntax(argument)
                        + "` | "
                        + toMarkdown(argument.description())
                        + " |\n")
            .collect(joining("", "\n| Argument | Meaning |\n|---|---|\n", ""));
  }

  private static String formatSyntax(ArgSpec argument) {
    if (argument instanceof PositionalParamSpec) {
      return argument.arity().min() == 0
          ? "[" + argument.paramLabel() + "]"
          : argument.paramLabel();
    }
    return String.join(", ", ((OptionSpec) argument).names())
        + (argument.arity().max() == 0 ? "" : " " + argument.paramLabel());
  }

  private static String toMarkdown(String[] lines) {
    return String.join(" ", lines)
        .replace("%n", " ")
        .strip()
        .replaceAll("\\s+", " ")
        .replaceAll("[<|_]", "\\\\$0");
  }

  private static String getCommandName(CommandSpec command) {
    return command.qualifiedName().substring("synfp ".length());
  }

  private static Stream<CommandSpec> streamLeafCommands(CommandLine command) {
    return command.getSubcommands().isEmpty()
        ? Stream.of(command.getCommandSpec())
        : command.getSubcommands().values().stream().flatMap(CommandsPageTest::streamLeafCommands);
  }
}
