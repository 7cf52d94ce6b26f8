package org.synfp.encoding.image;

import org.synfp.api.GreyImage;

/** An image with the resolutions that its file declares, which are 0 if it declares none. */
public record DecodedImage(GreyImage pixels, double ppiX, double ppiY) {
  /** The size and declared resolutions of an image, without its pixels. */
  public record Header(int width, int height, double ppiX, double ppiY) {}

  public Header header() {
    return new Header(pixels.width(), pixels.height(), ppiX, ppiY);
  }
}
