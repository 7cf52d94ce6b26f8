package org.synfp.eval.sample;

import java.util.Comparator;
import java.util.List;
import org.synfp.core.Recipe;

/**
 * Orders generated prints so that each finger's first print, its reference, has the first profile.
 */
final class PrintOrder {
  private PrintOrder() {}

  /** In {@code prints}, each subject's single fingers must precede the fingers of its slaps. */
  static List<PrintHandle> sortPrints(List<PrintHandle> prints, Recipe recipe) {
    if (!recipe.profiles().get(0).isSlap()) {
      return prints;
    }
    return prints.stream()
        .sorted(
            Comparator.comparingInt(PrintOrder::getSubject)
                .thenComparing(print -> !isFromSlap(print)))
        .toList();
  }

  private static int getSubject(PrintHandle print) {
    return print.source().findFinger().map(GeneratedFinger::subject).orElse(Integer.MAX_VALUE);
  }

  private static boolean isFromSlap(PrintHandle print) {
    return print.source().findCapture().filter(capture -> capture.profile().isSlap()).isPresent();
  }
}
