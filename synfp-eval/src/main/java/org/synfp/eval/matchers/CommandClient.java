package org.synfp.eval.matchers;

import com.google.common.collect.Lists;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.ProtocolException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.synfp.eval.process.ProtocolViolationException;

/**
 * Assigns a program's responses to their requests. The protocol has no request IDs, so a stray line
 * that looks like a response would shift all later responses; it is detected by counting.
 *
 * <p>Each batch of requests is followed by a hello as a barrier, and its responses are released
 * only if the greeting comes next. If the program cannot repeat its greeting, the count is checked
 * when it is closed, and a surplus invalidates the whole run.
 */
final class CommandClient implements AutoCloseable {
  /** Large enough to amortise the barrier's cost, and small enough to retry after a stray line. */
  private static final int BATCH_SIZE = 64;

  private static final String SURPLUS_MESSAGE =
      "caused a protocol error: it printed more lines that begin with 'ok' or 'error' than it was"
          + " sent requests; print log messages to standard error";

  /** More failed comparisons than this would bias the error rates. */
  private static final int MAX_SURPLUS_FAILURES = 3;

  /** More responses than requests. */
  private static final class SurplusResponseException extends ProtocolException {
    private static final long serialVersionUID = 1;

    SurplusResponseException() {
      super(SURPLUS_MESSAGE);
    }
  }

  private final CommandProcess process;
  private final boolean usesBarrier;

  /** Without a barrier: the last request that the running process seemed to answer. */
  private @Nullable String lastRequest;

  /** Without a barrier: the evidence that responses have shifted. */
  private @Nullable String violation;

  private int surplusFailureCount;

  CommandClient(CommandProcess process) {
    this.process = process;
    usesBarrier = process.probeRepeatedHello();
  }

  /**
   * Passes each parsed response to {@code results}, in order, and throws at the first request that
   * fails.
   *
   * @param parser receives the text after {@code ok}
   */
  <T> void sendRequests(List<String> requests, Function<String, T> parser, Consumer<T> results) {
    try {
      if (usesBarrier) {
        for (List<String> batch : Lists.partition(requests, BATCH_SIZE)) {
          sendBatchWithRetry(batch, parser, results);
        }
      } else {
        for (String request : requests) {
          results.accept(parser.apply(getPayload(sendWithoutBarrier(request))));
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException("the program " + e.getMessage(), e);
    }
  }

  private <T> void sendBatchWithRetry(
      List<String> batch, Function<String, T> parser, Consumer<T> results) throws IOException {
    try {
      sendBatch(batch, parser, results);
    } catch (ProtocolException unverified) {
      for (String request : batch) {
        try {
          sendBatch(List.of(request), parser, results);
        } catch (SurplusResponseException e) {
          recordSurplusFailure(request);
          throw e;
        }
      }
    }
  }

  /** A failed enrolment would fail every pair of its print, so it stops the run at once. */
  private void recordSurplusFailure(String request) {
    surplusFailureCount++;
    if (request.startsWith("enrol ") || surplusFailureCount > MAX_SURPLUS_FAILURES) {
      throw new ProtocolViolationException("the program " + SURPLUS_MESSAGE);
    }
  }

  /** If it throws {@link ProtocolException}, it has passed nothing to {@code results}. */
  private <T> void sendBatch(List<String> batch, Function<String, T> parser, Consumer<T> results)
      throws IOException {
    List<T> parsed = new ArrayList<>();
    RuntimeException failure = null;
    while (failure == null && parsed.size() < batch.size()) {
      String response = sendInBatch(batch.get(parsed.size()), parsed.isEmpty());
      try {
        parsed.add(parser.apply(getPayload(response)));
      } catch (IllegalArgumentException | UncheckedIOException e) {
        failure = e;
      }
    }
    checkBarrier();
    parsed.forEach(results);
    if (failure != null) {
      throw failure;
    }
  }

  private String sendInBatch(String request, boolean isFirst) throws IOException {
    String response;
    try {
      response = process.sendRequest(request);
    } catch (IOException e) {
      throw isFirst ? e : createUnverifiedException(e);
    }
    if (response.equals(process.getGreeting())) {
      process.close();
      throw new SurplusResponseException();
    }
    return response;
  }

  private void checkBarrier() throws ProtocolException {
    boolean hasSurplus;
    try {
      hasSurplus = process.skipResponsesBeforeGreeting();
    } catch (IOException e) {
      throw createUnverifiedException(e);
    }
    if (hasSurplus) {
      throw new SurplusResponseException();
    }
  }

  private String sendWithoutBarrier(String request) throws IOException {
    checkNoViolation();
    try {
      String response = process.sendRequest(request);
      lastRequest = request;
      return response;
    } catch (IOException e) {
      replayLastRequest();
      throw e;
    }
  }

  /** If responses had shifted, the request before the failed one terminated the process. */
  private void replayLastRequest() {
    String request = lastRequest;
    lastRequest = null;
    try {
      if (request != null) {
        process.sendRequest(request);
      }
    } catch (IOException e) {
      violation =
          "caused a protocol error: on a request that it had answered, it " + e.getMessage();
    }
  }

  private void checkNoViolation() {
    if (violation != null) {
      throw new ProtocolViolationException("the program " + violation);
    }
  }

  private static String getPayload(String response) {
    if (!response.startsWith("ok")) {
      throw new UncheckedIOException(
          "the program responded: " + response, new IOException(response));
    }
    return response.substring("ok".length()).strip();
  }

  private static ProtocolException createUnverifiedException(IOException cause) {
    ProtocolException exception = new ProtocolException(cause.getMessage());
    exception.initCause(cause);
    return exception;
  }

  /**
   * Terminates the program.
   *
   * @throws ProtocolViolationException if responses that have been returned may have been shifted
   */
  @Override
  public void close() {
    try (process) {
      if (!usesBarrier && process.hasResponseBeforeExit()) {
        violation = SURPLUS_MESSAGE;
      }
    }
    checkNoViolation();
  }
}
