package org.synfp.eval.matchers;

import com.google.common.collect.Comparators;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.synfp.eval.process.ExternalProgram;
import org.synfp.eval.process.LineProtocolProcess;

/** The process of a {@link CommandMatcher}, restarted on demand after a crash or a timeout. */
final class CommandProcess implements AutoCloseable {
  private static final String HELLO = "hello 1";

  private static final Pattern RESPONSE_PATTERN = Pattern.compile("(ok|error)(\\s|$)");

  /** A short timeout for comparisons should not fail an SDK that is slow to load. */
  private static final Duration MIN_START_TIMEOUT = Duration.ofSeconds(20);

  /** A program that takes longer for a repeated hello probably loads its SDK each time. */
  private static final Duration MAX_HELLO_LATENCY = Duration.ofMillis(5);

  private static final Duration HELLO_PROBE_TIMEOUT = Duration.ofSeconds(1);

  private final ExternalProgram program;
  private final List<String> arguments;
  private final Duration timeout;
  private final String greeting;
  private @Nullable LineProtocolProcess process;

  /** Starts the program and reads its response to {@link #HELLO}. */
  CommandProcess(ExternalProgram program, List<String> arguments, Duration timeout)
      throws IOException {
    this.program = program;
    this.arguments = arguments;
    this.timeout = timeout;
    greeting = startProgram();
    if (!greeting.startsWith("ok")) {
      close();
      throw new IOException("responded: " + greeting);
    }
  }

  Duration getTimeout() {
    return timeout;
  }

  /** The first response to {@link #HELLO}, including its {@code ok}. */
  String getGreeting() {
    return greeting;
  }

  /** Whether the program quickly repeats its greeting when it is sent {@link #HELLO} again. */
  boolean probeRepeatedHello() {
    long deadline = System.nanoTime() + HELLO_PROBE_TIMEOUT.toNanos();
    try {
      // One slow response may be due to the scheduler, so the probe is repeated.
      while (System.nanoTime() - deadline < 0) {
        long start = System.nanoTime();
        String response = callProcess(running -> running.sendRequest(HELLO, HELLO_PROBE_TIMEOUT));
        if (!response.equals(greeting)) {
          return false;
        }
        if (System.nanoTime() - start <= MAX_HELLO_LATENCY.toNanos()) {
          return true;
        }
      }
      return false;
    } catch (IOException crashOrTimeout) {
      return false;
    }
  }

  /** Sends a request, and returns the next line that begins with {@code ok} or {@code error}. */
  String sendRequest(String request) throws IOException {
    if (process == null) {
      String response = startProgram();
      if (!response.equals(greeting)) {
        close();
        throw new IOException("answered '" + HELLO + "' after a restart with: " + response);
      }
    }
    return callProcess(running -> running.sendRequest(request, timeout));
  }

  /**
   * Sends {@link #HELLO}, reads up to the greeting, and returns whether any response preceded it.
   */
  boolean skipResponsesBeforeGreeting() throws IOException {
    if (sendRequest(HELLO).equals(greeting)) {
      return false;
    }
    callProcess(running -> running.readUntil(greeting::equals, timeout));
    return true;
  }

  /** Closes the program's input, and returns whether it still prints a response. */
  boolean hasResponseBeforeExit() {
    if (process == null) {
      return false;
    }
    try {
      callProcess(running -> running.closeInputAndRead(timeout));
      return true;
    } catch (IOException endOfOutput) {
      return false;
    }
  }

  private String startProgram() throws IOException {
    process =
        LineProtocolProcess.start(
            program, arguments, line -> RESPONSE_PATTERN.matcher(line).lookingAt());
    return callProcess(
        running -> running.sendRequest(HELLO, Comparators.max(timeout, MIN_START_TIMEOUT)));
  }

  private interface ProcessCall {
    String call(LineProtocolProcess running) throws IOException;
  }

  private String callProcess(ProcessCall call) throws IOException {
    try {
      return call.call(Objects.requireNonNull(process));
    } catch (IOException | RuntimeException e) {
      close();
      throw e;
    }
  }

  @Override
  public void close() {
    if (process != null) {
      process.close();
      process = null;
    }
  }
}
