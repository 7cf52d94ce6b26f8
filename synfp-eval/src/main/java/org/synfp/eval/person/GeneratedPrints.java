package org.synfp.eval.person;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.synfp.core.CaptureProfile;
import org.synfp.core.Population;
import org.synfp.core.Recipe;
import org.synfp.core.dataset.Shard;
import org.synfp.core.support.SystematicSampler;
import org.synfp.eval.metrics.Provenance;
import org.synfp.eval.sample.GeneratedSlapFinger;
import org.synfp.eval.sample.PrintHandle;
import org.synfp.eval.sample.PrintSet;
import org.synfp.eval.sample.ProvenanceResolver;

/**
 * The references and the probes of a population, for searches in a streamed gallery. References are
 * the first captures of the first profile. Probes are the first captures of the second profile, or
 * else the second captures.
 */
public record GeneratedPrints(Population population) {
  /** Bounds the scan for non-mated subjects if a recipe leaves almost nobody any finger. */
  private static final int MAX_SCANNED_PER_SELECTED = 1000;

  /** Lists the references of {@code subject}. */
  public List<PrintHandle> listReferences(int subject) {
    return listPrints(subject, getProfiles().get(0), 1);
  }

  /** Lists the probes of {@code subject}. */
  public List<PrintHandle> listProbes(int subject) {
    CaptureProfile first = getProfiles().get(0);
    if (getProfiles().size() == 1 || population.recipe().hasWeights()) {
      return listPrints(subject, first, 2);
    }
    CaptureProfile second = getProfiles().get(1);
    return listPrints(
        subject, second, second.isSlap() == first.isSlap() ? first.impressions() + 1 : 1);
  }

  /** Returns the references of {@code shard}, subject by subject. */
  public Stream<PrintHandle> streamReferences(Shard shard) {
    return shard.subjects(population.recipe()).boxed().flatMap(s -> listReferences(s).stream());
  }

  /** Returns the number of the first subject of the same person. */
  public int getPerson(int subject) {
    return population.recipe().duplicates() == 0
        ? subject
        : population.subject(subject).duplicateOf().orElse(subject);
  }

  /**
   * Returns {@code count} subjects who have fingers and are not re-enrolments. They have the
   * highest valid numbers, and so are the same for every gallery.
   */
  public List<Integer> selectNonMatedSubjects(int count) {
    int subjectCount = population.recipe().subjects();
    List<Integer> subjects =
        IntStream.iterate(Recipe.MAX_SUBJECTS, s -> s > subjectCount, s -> s - 1)
            .limit((long) MAX_SCANNED_PER_SELECTED * count)
            .filter(subject -> getPerson(subject) == subject && hasFingers(subject))
            .limit(count)
            .boxed()
            .toList();
    checkArgument(
        subjects.size() == count,
        "only %s of %s unrelated probes were found: the recipe has too many missing or bandaged"
            + " fingers, or its %s subjects leave too few subject numbers unused",
        subjects.size(),
        count,
        subjectCount);
    return subjects;
  }

  /** Returns at most {@code count} evenly spaced subjects of the gallery who have fingers. */
  public List<Integer> selectMatedSubjects(int count) {
    return sampleSubjects(count, this::hasFingers);
  }

  /** Returns at most {@code count} evenly spaced subjects that satisfy {@code filter}. */
  List<Integer> sampleSubjects(int count, IntPredicate filter) {
    int subjectCount = population.recipe().subjects();
    List<Integer> subjects = new ArrayList<>();
    int next = 1;
    for (int start : SystematicSampler.sampleIndices(subjectCount, count).toArray()) {
      next = Math.max(next, start + 1);
      while (next <= subjectCount && !filter.test(next)) {
        next++;
      }
      if (next <= subjectCount) {
        subjects.add(next++);
      }
    }
    return subjects;
  }

  /** Returns the provenance of the first {@code profileCount} profiles; with weights, of all. */
  public List<Provenance> listProvenance(int profileCount) {
    return ProvenanceResolver.selectProfiles(
        ProvenanceResolver.of(population),
        population.recipe().hasWeights()
            ? getProfiles()
            : getProfiles().stream().limit(profileCount).toList());
  }

  private boolean hasFingers(int subject) {
    return !population.subject(subject).fingers().isEmpty();
  }

  private List<CaptureProfile> getProfiles() {
    return population.recipe().profiles();
  }

  private List<PrintHandle> listPrints(int subject, CaptureProfile profile, int number) {
    if (profile.isSlap()) {
      return GeneratedSlapFinger.listPrints(population, subject, number);
    }
    return population.subject(subject).fingers().stream()
        .map(finger -> PrintSet.createGeneratedHandle(population, finger, number))
        .toList();
  }
}
