package org.synfp.eval.report;

import com.google.common.base.Strings;
import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonNull;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.synfp.encoding.support.EnumLabels;
import org.synfp.eval.analysis.EvaluationResult;
import org.synfp.eval.engine.ScoredRun;
import org.synfp.eval.format.ReportFormat;
import org.synfp.eval.metrics.BaselineComparison;
import org.synfp.eval.metrics.EqualErrorRate;
import org.synfp.eval.metrics.ErrorRateDifference;
import org.synfp.eval.metrics.IdentificationMetrics;
import org.synfp.eval.metrics.MatcherFailure;
import org.synfp.eval.metrics.OperatingPoint;
import org.synfp.eval.metrics.ProfilePair;
import org.synfp.eval.metrics.Provenance;
import org.synfp.eval.metrics.Rate;
import org.synfp.eval.metrics.VerificationMetrics;

/** The content of {@code report.json}. Unknown and unsupported values are null. */
public final class ReportJson {

  private final JsonObject object = new JsonObject();

  public static JsonObject of(EvaluationResult report) {
    ScoredRun scored = report.run();
    ReportJson json =
        createHeader("evaluation", scored)
            .putProvenance(report.provenance())
            .put("protocol", report.protocol().getLabel())
            .put("enrolledTouches", report.findTouchCount())
            .put("scorer", report.scorerName().isEmpty() ? null : report.scorerName());
    serializeMetrics(report.overall()).object.asMap().forEach(json.object::add);
    return json.put("worstCaseEer", report.worstCaseEer().orElse(Double.NaN))
        .put(
            "byEnrolledTouches",
            serializeArray(
                report.byTouchCount().entrySet(),
                entry -> serializeMetrics(entry.getValue()).put("touches", entry.getKey())))
        .put(
            "byProfiles",
            serializeArray(report.byProfiles().entrySet(), ReportJson::serializeProfilePair))
        .put("byClass", serializeGroups(report.byClass()))
        .put("byGrade", serializeGroups(report.byGrade()))
        .put("byQuality", serializeGroups(report.byQuality()))
        .put("byPeople", new PeopleReport(report.byPeople()).serializeGroupings())
        .put("baseline", report.baseline().map(ReportJson::serializeComparison))
        .toJsonObject();
  }

  /** Returns the fields that are common to all kinds of report. */
  static ReportJson createHeader(String kind) {
    return new ReportJson().put("format", ReportFormat.VERSION).put("kind", kind);
  }

  /** Returns the common fields and the metadata of the run {@code scored}. */
  static ReportJson createHeader(String kind, ScoredRun scored) {
    return createHeader(kind)
        .put("matcher", scored.matcher())
        .put("higherIsBetter", scored.results().higherIsBetter)
        .put("input", scored.input())
        .put("digest", scored.digest())
        .put("prints", scored.results().prints.size())
        .put("threads", scored.threadCount())
        .put(
            "failures",
            serializeArray(scored.results().listFailures(), ReportJson::serializeFailure));
  }

  static ReportJson serializeRate(Rate rate) {
    return new ReportJson()
        .put("value", rate.value())
        .put("low", rate.low())
        .put("high", rate.high())
        .put("count", rate.count())
        .put("trials", rate.trials());
  }

  static <T> JsonArray serializeArray(Collection<T> items, Function<T, ReportJson> serializer) {
    JsonArray array = new JsonArray();
    items.forEach(item -> array.add(serializer.apply(item).object));
    return array;
  }

  ReportJson put(String name, @Nullable Object value) {
    object.add(name, toJsonElement(value));
    return this;
  }

  ReportJson putProvenance(List<Provenance> provenances) {
    return put("provenance", serializeArray(provenances, ReportJson::serializeProvenance));
  }

  private static ReportJson serializeProvenance(Provenance provenance) {
    JsonArray limitations = new JsonArray();
    provenance.limitations().forEach(limitations::add);
    return new ReportJson()
        .put("profile", Strings.emptyToNull(provenance.profile()))
        .put("preset", provenance.preset())
        .put("generator", provenance.generator())
        .put("model", provenance.model())
        .put("modelChecksum", Strings.emptyToNull(provenance.modelChecksum()))
        .put("hasGroundTruth", provenance.hasGroundTruth())
        .put("fittedWithoutMates", provenance.fittedWithoutMates())
        .put("limitations", limitations);
  }

  JsonObject toJsonObject() {
    return object;
  }

  private static JsonElement toJsonElement(@Nullable Object value) {
    if (value instanceof Optional<?> optional) {
      return toJsonElement(optional.orElse(null));
    }
    if (value == null || (value instanceof Double number && !Double.isFinite(number))) {
      return JsonNull.INSTANCE;
    }
    if (value instanceof Number number) {
      return new JsonPrimitive(number);
    }
    if (value instanceof Boolean flag) {
      return new JsonPrimitive(flag);
    }
    if (value instanceof ReportJson json) {
      return json.object;
    }
    return value instanceof JsonElement element ? element : new JsonPrimitive(value.toString());
  }

  private static ReportJson serializeProfilePair(
      Map.Entry<ProfilePair, VerificationMetrics> group) {
    ReportJson json =
        new ReportJson()
            .put("reference", group.getKey().reference())
            .put("probe", group.getKey().probe());
    serializeMetrics(group.getValue()).object.asMap().forEach(json.object::add);
    return json;
  }

  static ReportJson serializeGroups(Map<String, VerificationMetrics> groups) {
    ReportJson json = new ReportJson();
    groups.forEach((label, rates) -> json.put(label, serializeMetrics(rates)));
    return json;
  }

  static ReportJson serializeMetrics(VerificationMetrics rates) {
    Optional<EqualErrorRate> eer = rates.eer();
    return new ReportJson()
        .put("genuinePairs", rates.genuinePairs())
        .put("impostorPairs", rates.impostorPairs())
        .put("eer", eer.map(EqualErrorRate::value))
        .put("eerLow", eer.map(EqualErrorRate::low))
        .put("eerHigh", eer.map(EqualErrorRate::high))
        .put(
            "nearEer",
            eer.map(e -> putOperatingPoint(new ReportJson(), e.nearest(), "fmr", "fnmr")))
        .put("fnmrAtFmr", serializeTargets(VerificationMetrics.FMRS, rates.atFmr(), "fmr", "fnmr"))
        .put(
            "atThreshold",
            rates.atThreshold().map(p -> putOperatingPoint(new ReportJson(), p, "fmr", "fnmr")))
        .put("dPrime", rates.dPrime())
        .put("failedToEnrol", serializeRate(rates.failedToEnrol()))
        .put("failedGenuine", serializeRate(rates.failedGenuine()))
        .put("failedImpostor", serializeRate(rates.failedImpostor()))
        .put("secondsPerExtraction", rates.secondsPerExtraction())
        .put("secondsPerComparison", rates.secondsPerComparison())
        .put("identification", rates.identification().map(ReportJson::serializeIdentification));
  }

  private static ReportJson serializeIdentification(IdentificationMetrics metrics) {
    return new ReportJson()
        .put("gallery", metrics.gallery())
        .put("matedSearches", metrics.matedSearches())
        .put("nonMatedSearches", metrics.nonMatedSearches())
        .put(
            "cmc",
            serializeArray(
                metrics.cmc().entrySet(), e -> serializeRate(e.getValue()).put("rank", e.getKey())))
        .putSearchRates(metrics.atFpir(), metrics.atThreshold());
  }

  /** Adds FNIR and FPIR at each target FPIR, and at the set threshold. */
  ReportJson putSearchRates(
      Map<Double, OperatingPoint> atFpir, Optional<OperatingPoint> atThreshold) {
    return put("fnirAtFpir", serializeTargets(IdentificationMetrics.FPIRS, atFpir, "fpir", "fnir"))
        .put(
            "atThreshold",
            atThreshold.map(p -> putOperatingPoint(new ReportJson(), p, "fpir", "fnir")));
  }

  private static JsonArray serializeTargets(
      List<Double> targets, Map<Double, OperatingPoint> points, String fmrKey, String fnmrKey) {
    return serializeArray(
        targets,
        target -> {
          OperatingPoint point = points.get(target);
          ReportJson json =
              new ReportJson()
                  .put("target", target)
                  .put("supported", point != null)
                  .put("trialsNeeded", OperatingPoint.getRequiredTrialCount(target));
          return point == null
              ? json.put("threshold", null).put(fmrKey, null).put(fnmrKey, null)
              : putOperatingPoint(json, point, fmrKey, fnmrKey);
        });
  }

  private static ReportJson putOperatingPoint(
      ReportJson json, OperatingPoint point, String fmrKey, String fnmrKey) {
    return json.put("threshold", point.threshold())
        .put(fmrKey, serializeRate(point.fmr()))
        .put(fnmrKey, serializeRate(point.fnmr()));
  }

  static ReportJson serializeFailure(MatcherFailure failure) {
    return new ReportJson()
        .put("cause", failure.cause())
        .put("count", failure.count())
        .put("example", failure.example())
        .put("exceptionClass", Strings.emptyToNull(failure.exceptionClass()))
        .put("stackTrace", Strings.emptyToNull(failure.stackTrace()));
  }

  private static ReportJson serializeComparison(BaselineComparison comparison) {
    return new ReportJson()
        .put("matcher", comparison.baseline())
        .put("verdict", EnumLabels.of(comparison.verdict()))
        .put(
            "differences",
            serializeArray(comparison.differences(), ReportJson::serializeDifference));
  }

  private static ReportJson serializeDifference(ErrorRateDifference difference) {
    return new ReportJson()
        .put("measure", difference.measure())
        .put("before", difference.before())
        .put("after", difference.after())
        .put("low", difference.low())
        .put("high", difference.high())
        .put("verdict", EnumLabels.of(difference.verdict()));
  }
}
