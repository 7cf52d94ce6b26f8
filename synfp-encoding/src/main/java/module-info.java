/** Minutiae maps, and the file formats of images and templates. */
@SuppressWarnings("module") // The targets of the qualified exports are compiled after this module.
module org.synfp.encoding {
  requires transitive org.synfp.api;
  requires static com.google.auto.service;
  requires com.github.mhshams.jnbis;
  requires com.google.gson;
  requires com.machinezoo.fingerprintio;
  requires com.twelvemonkeys.imageio.metadata;
  requires de.siegmar.fastcsv;
  requires jai.imageio.jpeg2000;
  requires java.desktop;
  requires org.slf4j;

  exports org.synfp.encoding;
  exports org.synfp.encoding.record;
  exports org.synfp.encoding.support to
      org.synfp.core,
      org.synfp.eval,
      org.synfp.examples,
      org.synfp.torch;

  provides org.synfp.api.Encoder with
      org.synfp.encoding.map.DirectedLineEncoder,
      org.synfp.encoding.map.GraySquareEncoder,
      org.synfp.encoding.map.PointingMinutiaeEncoder;
}
