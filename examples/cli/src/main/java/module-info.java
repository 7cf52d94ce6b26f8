/** The synfp command and example programs. */
module org.synfp.examples {
  requires com.google.common;
  requires info.picocli;
  requires me.tongfei.progressbar;
  requires org.synfp.core;
  requires org.synfp.encoding;
  requires org.synfp.eval;
  requires org.synfp.torch;

  exports org.synfp.cli;

  opens org.synfp.cli to
      info.picocli;
  opens org.synfp.cli.dataset to
      info.picocli;
  opens org.synfp.cli.evaluation to
      info.picocli;
  opens org.synfp.cli.support to
      info.picocli;
  opens org.synfp.cli.training to
      info.picocli;
}
