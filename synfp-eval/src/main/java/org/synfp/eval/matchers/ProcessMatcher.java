package org.synfp.eval.matchers;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.Function;
import org.synfp.api.GreyImage;
import org.synfp.api.Matcher;
import org.synfp.api.Template;
import org.synfp.eval.process.CloseTimeout;

/** The running program of a {@link CommandMatcher}, whose templates have type {@code T}. */
abstract class ProcessMatcher<T> implements Matcher<T>, CloseTimeout {
  final CommandClient client;
  private final Duration timeout;
  private final String name;
  private final double threshold;

  /** {@code threshold} is NaN if there is none. */
  ProcessMatcher(CommandProcess process, String name, double threshold) {
    client = new CommandClient(process);
    timeout = process.getTimeout();
    this.name = name;
    this.threshold = threshold;
  }

  static String formatEnrolment(List<GreyImage> images) {
    StringBuilder request = new StringBuilder("enrol");
    for (GreyImage image : images) {
      request
          .append(" " + image.width() + " " + image.height() + " " + image.ppi() + " ")
          .append(encodeBase64(image.pixels()));
    }
    return request.toString();
  }

  static String formatEnrolment(Template template) {
    return "enrol " + encodeBase64(IsoTemplateEncoder.encode(template));
  }

  private static String encodeBase64(byte[] bytes) {
    return Base64.getEncoder().encodeToString(bytes);
  }

  <R> R sendRequest(String request, Function<String, R> parser) {
    List<R> results = new ArrayList<>();
    client.sendRequests(List.of(request), parser, results::add);
    return results.get(0);
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public OptionalDouble threshold() {
    return Double.isNaN(threshold) ? OptionalDouble.empty() : OptionalDouble.of(threshold);
  }

  @Override
  public Duration getCloseTimeout() {
    return timeout;
  }

  @Override
  public void close() {
    client.close();
  }
}
