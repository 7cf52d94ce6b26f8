/** Synthetic fingers, impressions and datasets, in pure Java. */
@SuppressWarnings("module") // The targets of the qualified exports are compiled after this module.
module org.synfp.core {
  requires transitive org.synfp.api;
  requires static com.google.auto.service;
  requires com.google.common;
  requires com.google.gson;
  requires transitive org.synfp.encoding;
  requires org.apache.commons.compress;
  requires org.slf4j;

  exports org.synfp.core;
  exports org.synfp.core.dataset;
  exports org.synfp.core.appearance to
      org.synfp.torch;
  exports org.synfp.core.contact to
      org.synfp.torch;
  exports org.synfp.core.synthesis to
      org.synfp.torch;
  exports org.synfp.core.neural to
      org.synfp.torch;
  exports org.synfp.core.support to
      org.synfp.eval,
      org.synfp.torch;
  exports org.synfp.core.math to
      org.synfp.eval,
      org.synfp.torch;
  exports org.synfp.core.calibration to
      org.synfp.torch;
  exports org.synfp.core.analysis to
      org.synfp.examples,
      org.synfp.eval,
      org.synfp.torch;

  uses org.synfp.core.appearance.PixelPipelineProvider;

  provides org.synfp.api.Generator with
      org.synfp.core.appearance.LearnedGenerator,
      org.synfp.core.capture.latent.InkGenerator,
      org.synfp.core.render.GaborGenerator,
      org.synfp.core.render.RandomSensorGenerator;
  provides org.synfp.api.Perturbation with
      org.synfp.core.perturbation.AperturePerturbation,
      org.synfp.core.perturbation.ConditionPerturbation,
      org.synfp.core.perturbation.FixedPerturbation,
      org.synfp.core.perturbation.PaperPerturbation,
      org.synfp.core.perturbation.PhysicalPerturbation,
      org.synfp.core.perturbation.SmallAreaPerturbation;
}
