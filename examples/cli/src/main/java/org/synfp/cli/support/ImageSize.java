package org.synfp.cli.support;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** The value of a {@code --size WxH} option. */
public record ImageSize(int width, int height) {
  private static final Pattern SIZE_PATTERN = Pattern.compile("(\\d{1,9}) *[xX×] *(\\d{1,9})");

  public static final class Converter implements ITypeConverter<ImageSize> {
    @Override
    public ImageSize convert(String text) {
      Matcher matcher = SIZE_PATTERN.matcher(text.strip());
      if (!matcher.matches()) {
        throw new TypeConversionException("'" + text + "' is not a size such as 300x420");
      }
      return new ImageSize(Integer.parseInt(matcher.group(1)), Integer.parseInt(matcher.group(2)));
    }
  }
}
