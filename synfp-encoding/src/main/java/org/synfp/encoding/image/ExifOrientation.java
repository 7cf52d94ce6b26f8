package org.synfp.encoding.image;

import org.synfp.api.GreyImage;

/** The transform that makes a stored image upright: the flips, and then the transposition. */
record ExifOrientation(boolean flipsX, boolean flipsY, boolean transposes) {
  /** Returns the transform of an Orientation tag. A value outside 2 to 8 means upright. */
  static ExifOrientation of(int tag) {
    return new ExifOrientation(
        tag == 2 || tag == 3 || tag == 7 || tag == 8,
        tag == 3 || tag == 4 || tag == 6 || tag == 7,
        tag >= 5 && tag <= 8);
  }

  DecodedImage.Header apply(DecodedImage.Header stored) {
    return transposes
        ? new DecodedImage.Header(
            /* width= */ stored.height(),
            /* height= */ stored.width(),
            /* ppiX= */ stored.ppiY(),
            /* ppiY= */ stored.ppiX())
        : stored;
  }

  GreyImage apply(GreyImage stored) {
    if (!flipsX && !flipsY && !transposes) {
      return stored;
    }
    int width = stored.width();
    int height = stored.height();
    byte[] upright = new byte[width * height];
    for (int y = 0; y < height; y++) {
      for (int x = 0; x < width; x++) {
        int level = stored.get(flipsX ? width - 1 - x : x, flipsY ? height - 1 - y : y);
        upright[transposes ? x * height + y : y * width + x] = (byte) level;
      }
    }
    return transposes ? GreyImage.of(height, width, upright) : GreyImage.of(width, height, upright);
  }
}
