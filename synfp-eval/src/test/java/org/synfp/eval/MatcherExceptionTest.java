package org.synfp.eval;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.synfp.core.Population;
import org.synfp.core.Recipe;

class MatcherExceptionTest {
  private static double throwException() {
    throw new ArithmeticException("no licence");
  }

  @Test
  void stopsWhenEveryPairFails() {
    Evaluation evaluation =
        Evaluation.of(new StubMatcher((a, b) -> throwException())).withThreshold(1);
    Recipe recipe =
        Recipe.preset("easy")
            .withGenerator("gabor")
            .withSubjects(1)
            .withImpressions(2)
            .withSize(96, 96);
    for (ThrowingCallable run :
        List.<ThrowingCallable>of(
            () -> evaluation.run(StubMatcher.createPrints(3, 2)),
            () -> evaluation.compare(Prints.of(recipe), Prints.of(recipe)),
            () -> evaluation.sweep(recipe, Map.of(PerturbationSweep.Factor.SHIFT, List.of(0.0))),
            () -> GallerySearch.of(evaluation, Population.of(recipe)).withProbes(1, 1).run())) {
      assertThatIllegalStateException()
          .isThrownBy(run)
          .withCauseInstanceOf(ArithmeticException.class)
          .withMessageContainingAll("ArithmeticException", "no licence", "throwException");
    }
  }

  @Test
  void reportsStackTraceOfPartialFailure(@TempDir Path directory) throws IOException {
    StubMatcher matcher =
        new StubMatcher(
            (a, b) -> a.finger() == 1 ? throwException() : StubMatcher.PERFECT.score(a, b));
    Report report = Evaluation.of(matcher).run(StubMatcher.createPrints(3, 2));
    report.write(directory);
    assertThat(report.summary()).contains("java.lang.ArithmeticException");
    for (String name : List.of("report.json", "report.html")) {
      assertThat(directory.resolve(name)).content().contains("MatcherExceptionTest.throwException");
    }
  }
}
