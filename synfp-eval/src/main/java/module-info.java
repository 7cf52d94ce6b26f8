/** Error rates of fingerprint matchers, and quality scores of prints. */
module org.synfp.eval {
  requires transitive org.synfp.core;
  requires static com.google.auto.service;
  requires com.google.common;
  requires com.google.gson;
  requires com.machinezoo.sourceafis;
  requires com.samskivert.jmustache;
  requires java.desktop;
  requires org.apache.commons.statistics.distribution;
  requires org.slf4j;
  requires org.synfp.encoding;
  requires xchart;

  exports org.synfp.eval;
  exports org.synfp.eval.metrics;

  provides org.synfp.api.Extractor with
      org.synfp.eval.matchers.NbisExtractor,
      org.synfp.eval.matchers.SourceAfisExtractor;
  provides org.synfp.api.Matcher with
      org.synfp.eval.matchers.CommandMatcher,
      org.synfp.eval.matchers.KeypointMatcher,
      org.synfp.eval.matchers.NbisMatcher,
      org.synfp.eval.matchers.SourceAfisMatcher;
  provides org.synfp.api.QualityScorer with
      org.synfp.eval.quality.Nfiq2Estimate,
      org.synfp.eval.quality.Nfiq2Scorer;
}
