module com.example {
  requires org.synfp.eval;
  requires org.synfp.torch;
}
