package org.synfp.eval.process;

/** A program's responses cannot be assigned to its requests, so earlier results are invalid. */
public final class ProtocolViolationException extends IllegalStateException {
  private static final long serialVersionUID = 1;

  /** Creates the exception, with a message that names the program's output. */
  public ProtocolViolationException(String message) {
    super(message);
  }
}
