package org.synfp.api;

import java.util.List;

record TemplateValue(int width, int height, int ppi, List<Minutia> minutiae) implements Template {
  TemplateValue {
    GreyImage.validateFrame(width, height, ppi);
    minutiae = List.copyOf(minutiae);
  }

  @Override
  public String toString() {
    return "Template(" + width + "x" + height + ", " + minutiae.size() + " minutiae)";
  }
}
