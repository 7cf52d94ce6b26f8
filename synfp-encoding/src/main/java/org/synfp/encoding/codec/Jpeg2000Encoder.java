package org.synfp.encoding.codec;

import com.github.jaiimageio.jpeg2000.J2KImageWriteParam;
import com.github.jaiimageio.jpeg2000.impl.J2KImageWriteParamJava;
import com.github.jaiimageio.jpeg2000.impl.J2KImageWriter;
import com.github.jaiimageio.jpeg2000.impl.RenderedImageSrc;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.OptionalDouble;
import javax.imageio.IIOImage;
import jj2000.j2k.codestream.writer.FileCodestreamWriter;
import jj2000.j2k.codestream.writer.HeaderEncoder;
import jj2000.j2k.entropy.encoder.EntropyCoder;
import jj2000.j2k.entropy.encoder.PostCompRateAllocator;
import jj2000.j2k.image.ImgDataConverter;
import jj2000.j2k.image.Tiler;
import jj2000.j2k.image.forwcomptransf.ForwCompTransf;
import jj2000.j2k.quantization.quantizer.Quantizer;
import jj2000.j2k.roi.encoder.ROIScaler;
import jj2000.j2k.wavelet.analysis.ForwardWT;

/**
 * Encodes a JPEG 2000 codestream of one tile and one layer. It connects the stages of JJ2000
 * directly, because the library's ImageIO writer creates a temporary file for each image.
 */
public final class Jpeg2000Encoder {
  private static final int MAX_DECOMPOSITION_LEVELS = 5;

  private Jpeg2000Encoder() {}

  /** Uses the 9/7 filter at {@code bitRate} bits per pixel, or the lossless 5/3 filter if empty. */
  public static byte[] encode(BufferedImage grey, OptionalDouble bitRate) {
    J2KImageWriteParamJava parameters = createParameters(grey, bitRate);
    var source = new RenderedImageSrc(grey, parameters, new J2KImageWriter(null));
    var tile = new Tiler(source, 0, 0, 0, 0, grey.getWidth(), grey.getHeight());
    var samples = new ImgDataConverter(new ForwCompTransf(tile, parameters));
    ForwardWT subbands = ForwardWT.createInstance(samples, parameters);
    ROIScaler quantized =
        ROIScaler.createInstance(Quantizer.createInstance(subbands, parameters), parameters);
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try {
      var writer = new FileCodestreamWriter(bytes, Integer.MAX_VALUE);
      PostCompRateAllocator allocator =
          PostCompRateAllocator.createInstance(
              createEntropyCoder(quantized, parameters),
              (float) parameters.getEncodingRate(),
              writer,
              parameters);
      boolean[] signed = {false};
      var header =
          new HeaderEncoder(source, signed, subbands, tile, parameters, quantized, allocator);
      allocator.setHeaderEncoder(header);
      header.encodeMainHeader(); // The allocator subtracts its length from the target size.
      allocator.initialize();
      header.reset();
      header.encodeMainHeader();
      writer.commitBitstreamHeader(header);
      allocator.runAndWrite();
      writer.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  private static J2KImageWriteParamJava createParameters(
      BufferedImage grey, OptionalDouble bitRate) {
    J2KImageWriteParam settings = new J2KImageWriteParam();
    int shortSide = Math.min(grey.getWidth(), grey.getHeight());
    int halvingCount = Integer.numberOfTrailingZeros(Integer.highestOneBit(shortSide));
    settings.setNumDecompositionLevels(Math.min(MAX_DECOMPOSITION_LEVELS, halvingCount));
    settings.setComponentTransformation(false);
    bitRate.ifPresent(settings::setEncodingRate);
    var parameters = new J2KImageWriteParamJava(new IIOImage(grey, null, null), settings);
    parameters.setLayers("");
    return parameters;
  }

  private static EntropyCoder createEntropyCoder(
      ROIScaler quantized, J2KImageWriteParamJava parameters) {
    return EntropyCoder.createInstance(
        quantized,
        parameters,
        parameters.getCodeBlockSize(),
        parameters.getPrecinctPartition(),
        parameters.getBypass(),
        parameters.getResetMQ(),
        parameters.getTerminateOnByte(),
        parameters.getCausalCXInfo(),
        parameters.getCodeSegSymbol(),
        parameters.getMethodForMQLengthCalc(),
        parameters.getMethodForMQTermination());
  }
}
