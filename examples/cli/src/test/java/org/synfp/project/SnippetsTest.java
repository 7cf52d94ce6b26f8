package org.synfp.project;

import static org.assertj.core.api.Assertions.assertThat;
import static org.synfp.project.SnippetCompiler.compileCodeBlocks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SnippetsTest {
  @TempDir Path directory;

  @Test
  void everyCodeBlockCompiles() throws IOException {
    assertThat(compileCodeBlocks(ProjectLayout.listDocumentation(), directory)).isEmpty();
    assertThat(directory.resolve("README_md_1.class")).exists();
  }

  @Test
  void compileErrorReportsPageAndLine() throws IOException {
    String text =
        "Text.\n\n<!-- given: Recipe recipe; -->\n```java\nrecipe.seed();\nrecipe.sede();\n```\n";
    assertThat(
            compileCodeBlocks(
                List.of(Files.writeString(directory.resolve("page.md"), text)), directory))
        .singleElement()
        .asString()
        .startsWith("page_md_1.java:6: cannot find symbol");
  }
}
