package org.synfp.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.synfp.project.ProjectLayout;
import picocli.CommandLine;

class DocumentedCommandLinesTest {
  private static final Pattern COMMAND_LINE_PATTERN =
      Pattern.compile("(?m)(?:^(?:\\w+=\\S+ )*|&& |`)\\./synfp ([^#>|`&\\n]*)");
  private static final Pattern ARGUMENT_PATTERN = Pattern.compile("(?:'[^']*'|[^\\s'])+");

  @Test
  void currentCommandLinesParse() throws IOException {
    assertCommandLinesParse(ProjectLayout.listDocumentation());
  }

  @Test
  void commandLinesOfFirstReleaseParse() throws IOException {
    assertCommandLinesParse(ProjectLayout.listPages(ProjectLayout.FORMAT_ONE_DOCS));
  }

  private static void assertCommandLinesParse(List<Path> pages) throws IOException {
    List<String> lines = new ArrayList<>();
    for (Path page : pages) {
      COMMAND_LINE_PATTERN
          .matcher(Files.readString(page).replace("\\\n", " "))
          .results()
          .forEach(line -> lines.add(line.group(1)));
    }

    assertThat(lines).hasSizeGreaterThan(30);
    CommandLine commandLine = Synfp.createCommandLine();
    for (String line : lines) {
      String[] arguments =
          ARGUMENT_PATTERN
              .matcher(line)
              .results()
              .map(MatchResult::group)
              .filter(argument -> !argument.equals("OPTIONS"))
              .toArray(String[]::new);
      // A single argument is only a command name, not a complete command line.
      if (arguments.length > 1 && !arguments[0].equals("COMMAND")) {
        assertThat(catchThrowable(() -> commandLine.parseArgs(arguments))).as(line).isNull();
      }
    }
  }
}
