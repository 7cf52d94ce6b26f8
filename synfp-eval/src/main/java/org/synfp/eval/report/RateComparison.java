package org.synfp.eval.report;

import static org.synfp.eval.format.NumberFormats.formatNumber;

import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Function;
import org.synfp.eval.engine.ScoredRun;
import org.synfp.eval.fidelity.FeatureComparison;
import org.synfp.eval.format.TextTable;
import org.synfp.eval.metrics.OperatingPoint;
import org.synfp.eval.metrics.VerificationMetrics;

/** One matcher's error rates on a synthetic and a real set; empty if it scored no pairs. */
record RateComparison(
    String matcher,
    OptionalDouble threshold,
    Optional<VerificationMetrics> synthetic,
    Optional<VerificationMetrics> real) {
  static RateComparison of(FeatureComparison comparison, ScoredRun run) {
    return new RateComparison(
        run.matcher(),
        run.threshold(),
        comparison.synthetic.computeMetrics(run.matcher()),
        comparison.real.computeMetrics(run.matcher()));
  }

  TextTable createTable() {
    TextTable table =
        new TextTable(
            "Error rates of " + matcher + ", with 95% intervals", "", "Synthetic", "Real");
    addRow(table, "EER", VerificationMetrics::eer);
    if (threshold.isPresent()) {
      String thresholdText = formatNumber(threshold.getAsDouble(), 4);
      addRow(
          table,
          "FNMR at " + thresholdText,
          rates -> rates.atThreshold().map(OperatingPoint::fnmr));
      addRow(
          table, "FMR at " + thresholdText, rates -> rates.atThreshold().map(OperatingPoint::fmr));
    }
    addRow(table, "Failures to enrol", rates -> Optional.of(rates.failedToEnrol()));
    return table;
  }

  /** Adds this matcher's fields to {@code json}, and returns it. */
  ReportJson putFields(ReportJson json) {
    return json.put("matcher", matcher)
        .put("syntheticRates", synthetic.map(ReportJson::serializeMetrics))
        .put("realRates", real.map(ReportJson::serializeMetrics));
  }

  private void addRow(
      TextTable table, String label, Function<VerificationMetrics, Optional<?>> accessor) {
    Optional<?> syntheticValue = synthetic.flatMap(accessor::apply);
    Optional<?> realValue = real.flatMap(accessor::apply);
    if (syntheticValue.isPresent() && realValue.isPresent()) {
      table.addRow(label, syntheticValue.get().toString(), realValue.get().toString());
    }
  }
}
