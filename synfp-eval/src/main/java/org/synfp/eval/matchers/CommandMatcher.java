package org.synfp.eval.matchers;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.auto.service.AutoService;
import com.google.common.collect.Lists;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.function.DoubleConsumer;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.synfp.api.GreyImage;
import org.synfp.api.Matcher;
import org.synfp.api.Options;
import org.synfp.api.Template;
import org.synfp.eval.process.ExternalProgram;

/**
 * Runs a matcher program in any language, over the protocol in {@code docs/matchers.md}. Prints and
 * templates are transferred through its pipes, so none is written to disk, and a program that has
 * crashed or hung is restarted with no state to restore.
 */
@AutoService(Matcher.class)
@SuppressWarnings("rawtypes") // AutoService requires this for providers of a generic service.
public final class CommandMatcher implements Matcher<String> {
  private static final Pattern QUOTED = Pattern.compile("\"([^\"]*)\"|'([^']*)'");
  private static final Pattern TOKEN = Pattern.compile("(?:" + QUOTED + "|\\S)++");
  private static final Pattern VECTOR_GREETING =
      Pattern.compile("(images|minutiae(?!.*native)) vectors ([1-9][0-9]{0,6})( native)?");
  private static final String USAGE =
      "give the option command=PROGRAM ARGUMENTS, as docs/matchers.md describes";

  /** For ServiceLoader. */
  public CommandMatcher() {}

  @Override
  public String name() {
    return "command";
  }

  @Override
  public String description() {
    return "Any program, over a line protocol; options: command, name, threshold, timeout";
  }

  @Override
  public double compare(String probe, String candidate) {
    throw new IllegalArgumentException("'command' has no program; " + USAGE);
  }

  @Override
  public Matcher<String> with(Options options) {
    options.allowOnly(this, "command", "name", "threshold", "timeout");
    List<String> tokens =
        TOKEN
            .matcher(options.text("command").orElse(""))
            .results()
            .map(token -> QUOTED.matcher(token.group()).replaceAll("$1$2"))
            .toList();
    checkArgument(!tokens.isEmpty(), "'command' has no program; %s", USAGE);
    double threshold = options.number("threshold", Double.NaN, -1e15, 1e15);
    CommandProcess process = startProcess(tokens, ExternalProgram.parseTimeout(options, 60));
    String greeting = process.getGreeting().substring("ok".length()).strip();
    String name = options.text("name").orElse(name());
    String declaration = String.join(" ", greeting.split("\\s+", -1));
    java.util.regex.Matcher vectors = VECTOR_GREETING.matcher(declaration);
    if (vectors.matches()) {
      return createVectorMatcher(process, name, threshold, vectors);
    }
    return switch (declaration) {
      case "images higher" -> new ImageProcessMatcher(process, name, true, threshold, false);
      case "images lower" -> new ImageProcessMatcher(process, name, false, threshold, false);
      case "images higher native" -> new ImageProcessMatcher(process, name, true, threshold, true);
      case "images lower native" -> new ImageProcessMatcher(process, name, false, threshold, true);
      case "minutiae higher" -> new MinutiaeProcessMatcher(process, name, true, threshold);
      case "minutiae lower" -> new MinutiaeProcessMatcher(process, name, false, threshold);
      default -> {
        process.close();
        throw new IllegalArgumentException(
            "'%s' answered 'hello 1' with '%s', not 'images' or 'minutiae' and then 'higher', 'lower' or 'vectors' with a positive length (for images, optionally followed by 'native')"
                .formatted(tokens.get(0), greeting));
      }
    };
  }

  @SuppressWarnings(
      "unchecked") // The template type depends on the greeting; callers hold a Matcher<?>.
  private static Matcher<String> createVectorMatcher(
      CommandProcess process, String name, double threshold, MatchResult greeting) {
    int vectorLength = Integer.parseInt(greeting.group(2));
    Matcher<?> matcher =
        greeting.group(1).equals("images")
            ? new VectorProcessMatcher.ImageInput(
                process, name, threshold, vectorLength, greeting.group(3) != null)
            : new VectorProcessMatcher.MinutiaeInput(process, name, threshold, vectorLength);
    return (Matcher<String>) matcher;
  }

  private static CommandProcess startProcess(List<String> tokens, Duration timeout) {
    try {
      return new CommandProcess(
          ExternalProgram.find(tokens.get(0), USAGE), tokens.subList(1, tokens.size()), timeout);
    } catch (IOException e) {
      throw new IllegalArgumentException(
          "'" + tokens.get(0) + "' did not answer 'hello 1': it " + e.getMessage(), e);
    }
  }

  private abstract static class TextProcessMatcher extends ProcessMatcher<String> {
    private final boolean higherIsBetter;

    TextProcessMatcher(
        CommandProcess process, String name, boolean higherIsBetter, double threshold) {
      super(process, name, threshold);
      this.higherIsBetter = higherIsBetter;
    }

    String requestTemplate(String request) {
      return sendRequest(request, TextProcessMatcher::validateTemplate);
    }

    private static String validateTemplate(String template) {
      checkArgument(
          !template.isEmpty() && template.chars().noneMatch(Character::isWhitespace),
          "the program's template is empty or contains whitespace");
      return template;
    }

    @Override
    public double compare(String probe, String candidate) {
      return sendRequest(formatComparison(probe, candidate), ScoreParser::parseScore);
    }

    @Override
    public void compareAll(String probe, List<String> candidates, DoubleConsumer scores) {
      List<String> requests =
          Lists.transform(candidates, candidate -> formatComparison(probe, candidate));
      client.sendRequests(requests, ScoreParser::parseScore, scores::accept);
    }

    private static String formatComparison(String probe, String candidate) {
      return "compare " + probe + " " + candidate;
    }

    @Override
    public boolean higherIsBetter() {
      return higherIsBetter;
    }
  }

  private static final class ImageProcessMatcher extends TextProcessMatcher
      implements Matcher.OfImages<String> {
    private final boolean usesNativeResolution;

    ImageProcessMatcher(
        CommandProcess process,
        String name,
        boolean higherIsBetter,
        double threshold,
        boolean usesNativeResolution) {
      super(process, name, higherIsBetter, threshold);
      this.usesNativeResolution = usesNativeResolution;
    }

    @Override
    public boolean usesNativeResolution() {
      return usesNativeResolution;
    }

    @Override
    public String enrol(GreyImage image) {
      return requestTemplate(formatEnrolment(List.of(image)));
    }
  }

  private static final class MinutiaeProcessMatcher extends TextProcessMatcher
      implements Matcher.OfMinutiae<String> {
    MinutiaeProcessMatcher(
        CommandProcess process, String name, boolean higherIsBetter, double threshold) {
      super(process, name, higherIsBetter, threshold);
    }

    @Override
    public String enrol(Template template) {
      return requestTemplate(formatEnrolment(template));
    }
  }
}
