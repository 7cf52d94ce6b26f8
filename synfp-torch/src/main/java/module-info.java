/** The learned and pix2pix generators and their training, on libtorch. */
module org.synfp.torch {
  requires transitive org.synfp.api;
  requires static com.google.auto.service;
  requires com.google.common;
  requires jdk.management;
  requires org.bytedeco.pytorch;
  requires transitive org.synfp.core;
  requires transitive org.synfp.encoding;
  requires pickle;

  exports org.synfp.torch;
  exports org.synfp.torch.gan;
  exports org.synfp.torch.learned;
  exports org.synfp.torch.pix2pix;

  provides org.synfp.core.appearance.PixelPipelineProvider with
      org.synfp.torch.render.TorchPipelineProvider;
  provides org.synfp.api.Generator with
      org.synfp.torch.pix2pix.Pix2pixGenerator;
}
