package org.synfp.project;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LinksTest {
  private static final Path README = ProjectLayout.ROOT.resolve("README.md");
  private static final Pattern LINK = Pattern.compile("]\\((?!https?:)([^)#]*)(?:#([^)]*))?\\)");

  @Test
  void documentationLinksResolveToFilesAndHeadings() throws IOException {
    List<String> brokenLinks = new ArrayList<>();
    for (Path page :
        Stream.concat(
                ProjectLayout.listDocumentation().stream(),
                Stream.of(README.resolveSibling("CHANGELOG.md")))
            .toList()) {
      for (MatchResult link : findLinks(page)) {
        Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
        String anchor = link.group(2);
        if (!Files.exists(target) || (anchor != null && !listAnchors(target).contains(anchor))) {
          brokenLinks.add(page.getFileName() + ": " + link.group());
        }
      }
    }
    assertThat(brokenLinks).isEmpty();
  }

  @Test
  void readmeLinksEveryPage() throws IOException {
    assertThat(findLinks(README))
        .map(link -> README.resolveSibling(link.group(1)))
        .containsAll(ProjectLayout.listPages(README.resolveSibling("docs")));
  }

  private static List<MatchResult> findLinks(Path page) throws IOException {
    return LINK.matcher(Files.readString(page)).results().toList();
  }

  /** Returns the heading anchors of {@code page}, as GitHub generates them. */
  private static List<String> listAnchors(Path page) throws IOException {
    return Files.readAllLines(page).stream()
        .filter(line -> line.startsWith("#"))
        .map(
            line ->
                line.toLowerCase(Locale.ROOT).replaceAll("[^\\w -]", "").strip().replace(' ', '-'))
        .toList();
  }
}
