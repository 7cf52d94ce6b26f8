package org.synfp.eval.person;

import static org.synfp.eval.engine.ComparisonRunner.ENROLMENT_PROGRESS_WEIGHT;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterators;
import com.google.common.collect.Lists;
import com.google.common.collect.PeekingIterator;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.synfp.api.Matcher;
import org.synfp.core.math.Quantiles;
import org.synfp.eval.engine.FailureLog;
import org.synfp.eval.engine.GuardedMatcher;
import org.synfp.eval.engine.MatcherInputMode;
import org.synfp.eval.engine.MatcherPool;
import org.synfp.eval.engine.PairScorer;
import org.synfp.eval.metrics.ProbeResult;
import org.synfp.eval.person.PersonScores.Search;
import org.synfp.eval.person.SearchPlan.Probe;
import org.synfp.eval.person.SubjectEnroller.EnrolledSubject;
import org.synfp.eval.person.SubjectEnroller.TallyCounter;
import org.synfp.eval.sample.PrintSet;

/**
 * Runs a matcher on a plan.
 *
 * <p>The templates in memory are those of one block of probes and one chunk of the gallery, whose
 * sizes follow the heap limit. Each block makes one pass over the gallery. No score depends on
 * either size, or on the thread count.
 */
public final class PersonSearchRunner {
  /** The heap bytes to allow for each template of a block, and for each of a chunk. */
  private static final int HEAP_BYTES_PER_TEMPLATE = 256 * 1024;

  /** A larger chunk would not further amortise the matcher's preprocessing of each probe. */
  private static final int MAX_CHUNK_SIZE = 1000;

  /** The number of subjects whose sources, which may hold encoded images, are read at once. */
  private static final int ENROLMENT_BATCH_SIZE = 64;

  /** The number of first probes whose comparisons with each other centre the fusion. */
  static final int CALIBRATION_PROBE_COUNT = 12;

  private record EnrolledProbe(SubjectPrints prints, EnrolledSubject templates) {}

  private final PairScorer pairScorer;
  private final MatcherPool matcherPool;
  private final SearchPlan plan;
  private final PersonScores.Setup setup;
  private final SubjectEnroller enroller;
  private final List<Search> searches = new ArrayList<>();
  private final TallyCounter probeCounter = new TallyCounter();
  private final TallyCounter galleryCounter = new TallyCounter();
  private final AtomicLong completedWork = new AtomicLong();
  private long totalWork;
  private ScoreFusion fusion = new ScoreFusion(Double.NaN);

  private PersonSearchRunner(
      PairScorer pairScorer, MatcherPool matcherPool, SearchPlan plan, MatcherInputMode inputMode) {
    this.pairScorer = pairScorer;
    this.matcherPool = matcherPool;
    this.plan = plan;
    setup =
        PersonScores.Setup.of(
            plan, IntStream.rangeClosed(1, plan.positions().size()).boxed().toList());
    enroller =
        new SubjectEnroller(
            matcherPool,
            inputMode,
            plan.positions(),
            () -> advanceProgress(ENROLMENT_PROGRESS_WEIGHT));
    plan.probes().forEach(probe -> searches.add(createEmptySearch(probe)));
  }

  /** Searches a gallery that can be read repeatedly, with any number of probes. */
  public static PersonScores searchStored(
      PairScorer pairScorer, SearchPlan plan, StoredGallery gallery) throws IOException {
    return searchStored(pairScorer, plan, gallery, computeSubjectLimit(plan));
  }

  static PersonScores searchStored(
      PairScorer pairScorer, SearchPlan plan, StoredGallery gallery, int blockSize)
      throws IOException {
    try (MatcherPool pool = pairScorer.createMatcherPool()) {
      MatcherInputMode inputMode = pairScorer.selectInputMode(pool, gallery.getAllPrints());
      SubjectLabelCheck labelCheck = new SubjectLabelCheck(plan, gallery, !inputMode.readsImages());
      labelCheck.validateNamesWithoutPositions();
      PersonSearchRunner runner = new PersonSearchRunner(pairScorer, pool, plan, inputMode);
      List<List<Probe>> blocks = Lists.partition(plan.probes(), blockSize);
      blocks.forEach(runner::addPlannedWork);
      for (int i = 0; i < blocks.size(); i++) {
        List<SubjectPrints> entries = gallery.getEntries().subList(0, findLimit(blocks.get(i)));
        // Each entry counts once: as a probe in de-duplication, or else in the first pass.
        boolean countsEntries = i == 0 && plan.protocol() == PersonProtocol.PERSONS;
        runner.searchBlock(
            i * blockSize,
            blocks.get(i),
            entries.iterator(),
            Math.min(MAX_CHUNK_SIZE, blockSize),
            countsEntries ? runner.galleryCounter : new TallyCounter());
      }
      PersonScores scores = runner.collectScores(inputMode.getLabel()).validatePolarity();
      labelCheck.validateDifferentPersons(scores);
      return scores;
    }
  }

  /** Searches all or part of a gallery in one pass, with all probes in memory. */
  public static PersonScores searchStream(
      PairScorer pairScorer, SearchPlan plan, Iterator<SubjectPrints> gallery) throws IOException {
    PeekingIterator<SubjectPrints> entries = Iterators.peekingIterator(gallery);
    try (MatcherPool pool = pairScorer.createMatcherPool()) {
      if (!entries.hasNext()) {
        return new PersonSearchRunner(pairScorer, pool, plan, new MatcherInputMode(false, null))
            .collectScores("");
      }
      PrintSet firstPrints =
          new PrintSet(
              plan.title(),
              List.copyOf(Objects.requireNonNull(entries.peek()).byPosition().values()),
              null);
      MatcherInputMode inputMode = pairScorer.selectInputMode(pool, firstPrints);
      PersonSearchRunner runner = new PersonSearchRunner(pairScorer, pool, plan, inputMode);
      runner.addPlannedWork(plan.probes());
      int chunkSize = Math.min(MAX_CHUNK_SIZE, computeSubjectLimit(plan));
      runner.searchBlock(0, plan.probes(), entries, chunkSize, runner.galleryCounter);
      return runner.collectScores(inputMode.getLabel());
    }
  }

  private static int computeSubjectLimit(SearchPlan plan) {
    long templateCount = Runtime.getRuntime().maxMemory() / HEAP_BYTES_PER_TEMPLATE;
    return (int)
        Math.max(
            CALIBRATION_PROBE_COUNT, Math.min(1 << 20, templateCount / plan.positions().size()));
  }

  private static int findLimit(List<Probe> probes) {
    return probes.stream().mapToInt(Probe::galleryLimit).max().orElse(0);
  }

  private Search createEmptySearch(Probe probe) {
    int fullCount = plan.positions().size();
    int sizeCount = setup.gallerySizes().size();
    List<CandidateList> lists =
        setup.fingerCounts().stream()
            .map(
                n ->
                    new CandidateList(
                        sizeCount, n == fullCount ? ProbeResult.MAX_CANDIDATE_COUNT : 0))
            .toList();
    return new Search(probe.prints().name(), probe.prints().person(), probe.mated(), lists);
  }

  /** Searches {@code block}, whose first probe has the index {@code offset} in the plan. */
  private void searchBlock(
      int offset,
      List<Probe> block,
      Iterator<SubjectPrints> gallery,
      int chunkSize,
      TallyCounter entryCounter)
      throws IOException {
    List<EnrolledSubject> probes =
        enroller.enrolSubjects(Lists.transform(block, Probe::prints), probeCounter);
    if (offset == 0) {
      validateAnyEnrolment();
      calibrateFusion(probes.subList(0, Math.min(probes.size(), CALIBRATION_PROBE_COUNT)));
    }
    Map<Integer, EnrolledProbe> enrolledProbes = new HashMap<>();
    for (int i = 0; i < block.size(); i++) {
      SubjectPrints prints = block.get(i).prints();
      enrolledProbes.put(prints.index(), new EnrolledProbe(prints, probes.get(i)));
    }
    while (gallery.hasNext()) {
      List<EnrolledSubject> chunk =
          enrolChunk(Iterators.limit(gallery, chunkSize), enrolledProbes, entryCounter);
      matcherPool.forEach(
          block.size(),
          (matcher, i) -> {
            int limit = block.get(i).galleryLimit();
            List<EnrolledSubject> entries = chunk.stream().filter(e -> e.index < limit).toList();
            createComparator(matcher, galleryCounter.failureLog)
                .addCandidates(
                    probes.get(i),
                    entries,
                    fusion,
                    setup.gallerySizes(),
                    searches.get(offset + i).lists());
            advanceProgress(entries.size());
          });
    }
  }

  /**
   * Enrols {@code entries}. In de-duplication an entry may be a probe too: it is then not counted
   * again, and is enrolled again only if its sources differ, as stored and generated ones do.
   */
  private List<EnrolledSubject> enrolChunk(
      Iterator<SubjectPrints> entries,
      Map<Integer, EnrolledProbe> probesByGalleryIndex,
      TallyCounter counter)
      throws IOException {
    List<EnrolledSubject> chunk = new ArrayList<>();
    while (entries.hasNext()) {
      List<SubjectPrints> newEntries = new ArrayList<>();
      List<SubjectPrints> countedEntries = new ArrayList<>();
      for (SubjectPrints entry :
          ImmutableList.copyOf(Iterators.limit(entries, ENROLMENT_BATCH_SIZE))) {
        EnrolledProbe probe = probesByGalleryIndex.get(entry.index());
        if (probe == null) {
          newEntries.add(entry);
        } else if (probe.prints.equals(entry)) {
          chunk.add(probe.templates);
        } else {
          countedEntries.add(entry);
        }
      }
      chunk.addAll(enroller.enrolSubjects(newEntries, counter));
      chunk.addAll(enroller.enrolSubjects(countedEntries, new TallyCounter()));
    }
    return chunk;
  }

  private void validateAnyEnrolment() {
    PersonScores.Tally tally = probeCounter.toTally();
    if (tally.failedEnrolmentCount() == tally.printCount()) {
      probeCounter.failureLog.throwIfAny("the matcher failed on every enrolment");
    }
  }

  /** Only probes are compared, so that every part of a gallery gets the same fusion. */
  private void calibrateFusion(List<EnrolledSubject> probes) throws IOException {
    if (plan.positions().size() == 1) {
      return;
    }
    double[][] rows = new double[probes.size()][];
    matcherPool.forEach(
        probes.size(),
        (matcher, i) ->
            rows[i] =
                createComparator(matcher, new FailureLog())
                    .streamNonMatedSimilarities(probes.get(i), probes.subList(0, i))
                    .toArray());
    double[] similarities = Arrays.stream(rows).flatMapToDouble(Arrays::stream).toArray();
    if (similarities.length > 0) {
      fusion = new ScoreFusion(Quantiles.computeMedian(Arrays.stream(similarities)));
    }
  }

  private SubjectComparator createComparator(Matcher<Object> matcher, FailureLog failureLog) {
    return new SubjectComparator(new GuardedMatcher(matcher, matcherPool, failureLog));
  }

  private PersonScores collectScores(String inputLabel) {
    if (searches.stream().allMatch(search -> search.getFullList().getLength() == 0)) {
      galleryCounter.failureLog.throwIfAny("the matcher scored no pair");
    }
    Matcher<?> matcher = matcherPool.getMatcher();
    PersonScores.Scorer scorer =
        new PersonScores.Scorer(
            matcher.name(),
            inputLabel,
            matcher.higherIsBetter(),
            pairScorer.selectThreshold(matcher).orElse(Double.NaN),
            fusion.nonMatedMedian(),
            "");
    return new PersonScores(
        setup, scorer, List.copyOf(searches), probeCounter.toTally(), galleryCounter.toTally());
  }

  private void addPlannedWork(List<Probe> block) {
    int limit = findLimit(block);
    long sharedCount =
        block.stream().map(p -> p.prints().index()).filter(i -> i >= 0 && i < limit).count();
    totalWork +=
        ENROLMENT_PROGRESS_WEIGHT * (block.size() + limit - sharedCount)
            + block.stream().mapToLong(Probe::galleryLimit).sum();
  }

  private void advanceProgress(int workUnits) {
    long completed = Math.min(totalWork, completedWork.addAndGet(workUnits));
    pairScorer.progress().report("searching", completed, totalWork, "");
  }
}
