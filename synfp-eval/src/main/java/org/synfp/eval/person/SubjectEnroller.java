package org.synfp.eval.person;

import com.google.common.collect.Lists;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.synfp.api.GreyImage;
import org.synfp.api.Template;
import org.synfp.eval.engine.FailureLog;
import org.synfp.eval.engine.GuardedMatcher;
import org.synfp.eval.engine.MatcherInputMode;
import org.synfp.eval.engine.MatcherPool;
import org.synfp.eval.sample.PrintHandle;

/** Creates the matcher's templates of whole subjects, on all threads of a pool. */
record SubjectEnroller(
    MatcherPool matcherPool,
    MatcherInputMode inputMode,
    List<String> positions,
    Runnable subjectListener) {
  /** The number of images in a task, if the matcher enrols in batches. */
  private static final int BATCH_SIZE = 32;

  private record PendingImage(GreyImage image, Consumer<Callable<?>> storeFinger) {}

  /** One captured finger; {@code template} is null if the matcher failed to enrol it. */
  record EnrolledFinger(String printName, @Nullable Object template) {}

  /** The templates of a {@link SubjectPrints}, which hold no reference to its images. */
  static final class EnrolledSubject {
    final String name;
    final int index;
    final int person;

    /** Indexed as the plan's positions; null for a finger that was not captured. */
    final @Nullable EnrolledFinger[] fingers;

    private EnrolledSubject(SubjectPrints prints, int positionCount) {
      name = prints.name();
      index = prints.index();
      person = prints.person();
      fingers = new EnrolledFinger[positionCount];
    }

    @Nullable Object getTemplate(int positionIndex) {
      EnrolledFinger finger = fingers[positionIndex];
      return finger == null ? null : finger.template();
    }

    String getPrintName(int positionIndex) {
      EnrolledFinger finger = fingers[positionIndex];
      return finger == null ? name : finger.printName();
    }
  }

  /** Accumulates a {@link PersonScores.Tally}. Thread-safe. */
  static final class TallyCounter {
    final FailureLog failureLog = new FailureLog();
    final AtomicLong printCount = new AtomicLong();

    PersonScores.Tally toTally() {
      return new PersonScores.Tally(
          printCount.get(),
          failureLog.countFailures("enrol"),
          failureLog.countFailures("compare"),
          FailureLog.mergeFailures(failureLog.listFailures()));
    }
  }

  List<EnrolledSubject> enrolSubjects(List<SubjectPrints> subjects, TallyCounter counter)
      throws IOException {
    EnrolledSubject[] enrolled = new EnrolledSubject[subjects.size()];
    boolean enrolsInBatches = inputMode.enrolsInBatches(matcherPool.getMatcher());
    List<List<Integer>> tasks =
        Lists.partition(
            IntStream.range(0, enrolled.length).boxed().toList(),
            enrolsInBatches ? Math.max(1, BATCH_SIZE / positions.size()) : 1);
    matcherPool.forEach(
        tasks.size(),
        (matcher, taskIndex) -> {
          GuardedMatcher guarded = new GuardedMatcher(matcher, matcherPool, counter.failureLog);
          List<PendingImage> batch = new ArrayList<>();
          for (int i : tasks.get(taskIndex)) {
            enrolled[i] = loadSubject(guarded, subjects.get(i), counter, batch);
            subjectListener.run();
          }
          enrolImages(guarded, batch);
        });
    return Arrays.asList(enrolled);
  }

  /** Enrols the templates of {@code subject}, and adds its images to {@code batch}. */
  private EnrolledSubject loadSubject(
      GuardedMatcher matcher, SubjectPrints subject, TallyCounter counter, List<PendingImage> batch)
      throws IOException {
    EnrolledSubject enrolled = new EnrolledSubject(subject, positions.size());
    PrintHandle.ImpressionCache cache = new PrintHandle.ImpressionCache();
    // By name, the fingers of one slap are consecutive and share its cached image.
    for (Map.Entry<String, PrintHandle> entry :
        subject.byPosition().entrySet().stream()
            .sorted(Map.Entry.comparingByValue(Comparator.comparing(PrintHandle::name)))
            .toList()) {
      PrintHandle print = entry.getValue();
      int positionIndex = positions.indexOf(entry.getKey());
      if (positionIndex >= 0) {
        matcherPool.checkRunning();
        counter.printCount.incrementAndGet();
        Consumer<Callable<?>> storeFinger =
            enrolment ->
                enrolled.fingers[positionIndex] =
                    new EnrolledFinger(print.name(), matcher.tryEnrol(print.name(), enrolment));
        if (inputMode.readsImages()) {
          batch.add(new PendingImage(inputMode.loadImage(print.source(), cache), storeFinger));
        } else {
          Template template = print.source().loadTemplate(cache);
          storeFinger.accept(() -> MatcherInputMode.enrolMinutiae(matcher.matcher(), template));
        }
      }
    }
    return enrolled;
  }

  private void enrolImages(GuardedMatcher matcher, List<PendingImage> batch) {
    List<Supplier<Object>> enrolments =
        inputMode.enrolAll(
            matcherPool, matcher.matcher(), Lists.transform(batch, PendingImage::image));
    for (int i = 0; i < batch.size(); i++) {
      matcherPool.checkRunning();
      batch.get(i).storeFinger().accept(enrolments.get(i)::get);
    }
  }
}
