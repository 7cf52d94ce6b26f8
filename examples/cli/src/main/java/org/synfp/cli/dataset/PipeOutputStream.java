package org.synfp.cli.dataset;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;

/** Distinguishes a pipe whose reader has closed it from other write errors, such as a full disk. */
final class PipeOutputStream extends OutputStream {
  static final class ReaderClosedException extends IOException {
    private static final long serialVersionUID = 1;

    ReaderClosedException(IOException cause) {
      super(cause);
    }
  }

  private final FileOutputStream target;

  PipeOutputStream(FileOutputStream target) {
    this.target = target;
  }

  @Override
  public void write(int value) throws IOException {
    write(new byte[] {(byte) value}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    try {
      target.write(bytes, offset, length);
    } catch (IOException e) {
      // Java exposes no error code, and the message may be localised. Windows pipes are seekable.
      if (String.valueOf(e.getMessage()).contains("pipe") || !isSeekable()) {
        throw new ReaderClosedException(e);
      }
      throw new IOException("cannot write standard output: " + e.getMessage(), e);
    }
  }

  private boolean isSeekable() {
    try {
      return target.getChannel().position() >= 0;
    } catch (IOException e) {
      return false;
    }
  }
}
