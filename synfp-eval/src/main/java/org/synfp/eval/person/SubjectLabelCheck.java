package org.synfp.eval.person;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.Comparators;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.synfp.eval.analysis.MateCheck;
import org.synfp.eval.analysis.PairingCheck;
import org.synfp.eval.person.CandidateList.Candidate;
import org.synfp.eval.sample.PrintHandle;

/** Rejects a user's prints whose names or answer key contradict what SourceAFIS finds in them. */
record SubjectLabelCheck(SearchPlan plan, StoredGallery gallery, boolean usesTemplates) {
  private static final int MAX_SUSPECT_COUNT = 8;
  private static final int MAX_FINGERS_PER_SUSPECT = 2;

  /** A name such as {@code 12_3} may be a subject and a position, and not a finger's impression. */
  void validateNamesWithoutPositions() throws IOException {
    if (plan.positions().equals(List.of(""))) {
      MateCheck.validateFingers(gallery.getAllPrints(), usesTemplates);
    }
  }

  /** Verifies the best false candidates, since a duplicate that the key omits inflates the FPIR. */
  void validateDifferentPersons(PersonScores scores) throws IOException {
    List<Map.Entry<Integer, Candidate>> suspects =
        IntStream.range(0, plan.probes().size())
            .boxed()
            .flatMap(
                index ->
                    scores.searches().get(index).getFullList().findBestNonMated().stream()
                        .map(candidate -> Map.entry(index, candidate)))
            .collect(
                Comparators.greatest(
                    MAX_SUSPECT_COUNT,
                    Map.Entry.comparingByValue(Comparator.comparingDouble(Candidate::similarity))));
    for (Map.Entry<Integer, Candidate> suspect : suspects) {
      validatePair(
          plan.probes().get(suspect.getKey()).prints().byPosition(),
          gallery.getEntries().get(suspect.getValue().galleryIndex()).byPosition());
    }
  }

  private void validatePair(Map<String, PrintHandle> probe, Map<String, PrintHandle> entry)
      throws IOException {
    double pairCount = (double) plan.probes().size() * plan.gallerySize() * plan.positions().size();
    int verifiedCount = 0;
    for (String position : plan.positions()) {
      PrintHandle first = probe.get(position);
      PrintHandle second = entry.get(position);
      if (first != null && second != null && verifiedCount++ < MAX_FINGERS_PER_SUSPECT) {
        Optional<String> evidence = PairingCheck.findMatch(first, second, pairCount, usesTemplates);
        checkArgument(
            evidence.isEmpty(),
            "the scores contradict the subjects of %s: %s, but count as different persons; list"
                + " the re-enrolment in --answer-key, or correct the names",
            plan.title(),
            evidence.orElse(""));
      }
    }
  }
}
