package org.synfp.cli.evaluation;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.synfp.eval.Evaluation;
import org.synfp.eval.PersonSearch;
import picocli.CommandLine.Option;

/** The options of the protocols that search for persons. */
final class PersonOptions {
  static final String PERSONS = "persons";
  static final String DEDUPLICATION = "deduplication";
  static final List<String> PROTOCOLS = List.of(PERSONS, DEDUPLICATION);

  /** The options that imported candidate lists would ignore. */
  private static final List<String> MATCHER_OPTIONS =
      List.of("--matcher", "--option", "--templates", "--extractor", "--positions");

  @Option(
      names = "--positions",
      paramLabel = "CODE",
      split = ",",
      description =
          "For persons and deduplication: the finger positions to fuse, in order (default: all).")
  List<String> positions = new ArrayList<>();

  @Option(
      names = "--candidates",
      paramLabel = "CSV",
      description =
          "Score another system's de-duplication lists, with the columns probe,candidate,score.")
  @Nullable Path candidatesFile;

  /**
   * Returns {@code protocol} in lower case, if it is one of {@link #PROTOCOLS} or {@code others}.
   */
  static String parseProtocol(String protocol, List<String> others) {
    List<String> known = Stream.concat(others.stream(), PROTOCOLS.stream()).toList();
    String label = protocol.strip().toLowerCase(Locale.ROOT);
    if (!known.contains(label)) {
      throw new IllegalArgumentException(
          "unknown protocol '" + protocol.strip() + "'; known: " + String.join(", ", known));
    }
    return label;
  }

  /** Rejects the options that do not apply to {@code protocol}, or to imported lists. */
  void validateOptions(String protocol, OptionConflicts conflicts) {
    if (!protocol.equals(DEDUPLICATION)) {
      conflicts.rejectOptions("the protocol " + protocol, List.of("--candidates"));
    }
    if (candidatesFile != null) {
      conflicts.rejectOptions("--candidates", MATCHER_OPTIONS);
    }
    if (!positions.isEmpty() && !PROTOCOLS.contains(protocol)) {
      throw new IllegalArgumentException(
          "--positions requires --protocol persons or deduplication");
    }
  }

  /** Returns the search of {@code protocol}, one of {@link #PROTOCOLS}. */
  PersonSearch createSearch(String protocol, Evaluation evaluation) {
    PersonSearch search =
        protocol.equals(PERSONS)
            ? PersonSearch.identification(evaluation)
            : PersonSearch.deduplication(evaluation);
    return search.withPositions(positions);
  }
}
