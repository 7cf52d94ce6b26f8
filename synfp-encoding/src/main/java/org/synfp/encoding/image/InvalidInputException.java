package org.synfp.encoding.image;

/**
 * An input error with a message for the user, unlike the internal exceptions that decoders throw
 * for corrupt files.
 */
public final class InvalidInputException extends IllegalArgumentException {
  private static final long serialVersionUID = 1;

  public InvalidInputException(String message) {
    super(message);
  }
}
