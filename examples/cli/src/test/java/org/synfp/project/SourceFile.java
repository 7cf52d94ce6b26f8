package org.synfp.project;

import static java.util.stream.Collectors.toSet;

import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * A top-level class, and the packages of synfp that it imports or names outside comments. Package
 * names omit {@code org.synfp}.
 */
record SourceFile(String packageName, String className, Set<String> referencedPackages) {
  private static final Pattern PACKAGE = Pattern.compile("(?m)^package (?:org\\.synfp\\.)?(.*);");
  private static final Pattern COMMENT_LINE = Pattern.compile("(?m)^ *(?:/?\\*|//).*");
  private static final Pattern QUALIFIED_NAME =
      Pattern.compile("\\borg\\.synfp\\.([a-z0-9.]+)\\.[A-Z]");

  static SourceFile parse(String className, String text) {
    MatchResult declaration = PACKAGE.matcher(text).results().findFirst().orElseThrow();
    return new SourceFile(
        declaration.group(1),
        className,
        QUALIFIED_NAME
            .matcher(COMMENT_LINE.matcher(text).replaceAll(""))
            .results()
            .map(name -> name.group(1))
            .collect(toSet()));
  }

  String getQualifiedName() {
    return packageName + "." + className;
  }
}
