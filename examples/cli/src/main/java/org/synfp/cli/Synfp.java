package org.synfp.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.util.concurrent.Uninterruptibles;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.ServiceConfigurationError;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.synfp.cli.dataset.ConvertCommand;
import org.synfp.cli.dataset.EncodeCommand;
import org.synfp.cli.dataset.GenerateCommand;
import org.synfp.cli.dataset.JoinCommand;
import org.synfp.cli.dataset.QualityCommand;
import org.synfp.cli.dataset.ReconstructCommand;
import org.synfp.cli.dataset.ShowCommand;
import org.synfp.cli.dataset.StreamCommand;
import org.synfp.cli.dataset.VerifyCommand;
import org.synfp.cli.evaluation.AuditCommand;
import org.synfp.cli.evaluation.CompareCommand;
import org.synfp.cli.evaluation.EvaluateCommand;
import org.synfp.cli.evaluation.SearchCommand;
import org.synfp.cli.evaluation.SweepCommand;
import org.synfp.cli.support.Diagnostics;
import org.synfp.cli.support.ImageSize;
import org.synfp.cli.training.AnonymizeCommand;
import org.synfp.cli.training.FitCommand;
import org.synfp.cli.training.TrainCommand;
import org.synfp.core.dataset.ReleaseVersion;
import org.synfp.encoding.Format;
import org.synfp.encoding.support.MemoryErrors;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/**
 * The {@code synfp} command. Results go to standard output and diagnostics to standard error. A
 * usage error exits with status 2 and any other failure with 1, each after one line that names the
 * cause.
 */
@Command(
    name = "synfp",
    description = "Generates synthetic fingerprints with exact ground truth, for testing matchers.",
    mixinStandardHelpOptions = true,
    versionProvider = Synfp.VersionProvider.class,
    scope = ScopeType.INHERIT,
    sortOptions = false)
public final class Synfp {
  private static final List<Class<?>> COMMANDS =
      List.of(
          GenerateCommand.class,
          StreamCommand.class,
          ReconstructCommand.class,
          JoinCommand.class,
          VerifyCommand.class,
          QualityCommand.class,
          ConvertCommand.class,
          ShowCommand.class,
          EncodeCommand.class,
          EvaluateCommand.class,
          SearchCommand.class,
          SweepCommand.class,
          CompareCommand.class,
          AuditCommand.class,
          FitCommand.class,
          TrainCommand.class,
          AnonymizeCommand.class,
          PluginsCommand.class);

  private static final int EXIT_FAILURE = 1;
  private static final int EXIT_USAGE_ERROR = 2;
  private static final int SHUTDOWN_TIMEOUT_SECONDS = 5;

  private Synfp() {}

  static final class VersionProvider implements CommandLine.IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {"synfp " + ReleaseVersion.current()};
    }
  }

  /** Runs the command and exits. */
  public static void main(String[] args) {
    Thread mainThread = Thread.currentThread();
    CountDownLatch finishedLatch = new CountDownLatch(1);
    Runtime.getRuntime()
        .addShutdownHook(new Thread(() -> interruptAndAwait(mainThread, finishedLatch)));
    MemoryGuard.installHandler(mainThread);
    int status;
    try {
      status = MemoryGuard.runCommand(() -> run(args), System.err);
    } finally {
      finishedLatch.countDown();
    }
    System.exit(status);
  }

  /**
   * On SIGINT or SIGTERM, interrupts {@code mainThread} and waits for it to clean up. The process
   * would otherwise free libtorch's memory while threads still execute native code.
   */
  private static void interruptAndAwait(Thread mainThread, CountDownLatch finishedLatch) {
    if (finishedLatch.getCount() > 0) {
      mainThread.interrupt();
      if (!Uninterruptibles.awaitUninterruptibly(
          finishedLatch, SHUTDOWN_TIMEOUT_SECONDS, TimeUnit.SECONDS)) {
        System.err.println("synfp: shutdown timed out before the current step finished");
      }
    }
  }

  static int run(String... args) {
    if (isSoleArgument(args, "-h", "--help")) {
      System.out.print(readHelpText());
      return 0;
    }
    if (isSoleArgument(args, "-V", "--version")) {
      System.out.println(new VersionProvider().getVersion()[0]);
      return 0;
    }
    System.getProperties().putIfAbsent("java.awt.headless", "true");
    // No option is a date; this stops picocli from loading about a hundred classes for date
    // converters.
    System.setProperty("picocli.converters.excludes", "java.time.*,java.sql.*");
    return createCommandLineFor(args).execute(args);
  }

  private static boolean isSoleArgument(String[] args, String... names) {
    return args.length == 1 && List.of(names).contains(args[0]);
  }

  /**
   * Returns picocli's usage text, cached in a resource because formatting it takes twice as long as
   * JVM start-up.
   */
  static String readHelpText() {
    try (InputStream text = Synfp.class.getResourceAsStream("help.txt")) {
      return new String(Objects.requireNonNull(text).readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Creates a command line with all subcommands. */
  static CommandLine createCommandLine() {
    return buildCommandLine(COMMANDS);
  }

  /**
   * Creates a command line with only the subcommand that {@code args} names, if any: introspecting
   * all subcommands takes longer than a small job.
   */
  static CommandLine createCommandLineFor(String... args) {
    for (Class<?> type : COMMANDS) {
      if (args.length > 0 && args[0].equals(type.getAnnotation(Command.class).name())) {
        return buildCommandLine(List.of(type));
      }
    }
    return buildCommandLine(COMMANDS);
  }

  private static CommandLine buildCommandLine(List<Class<?>> subcommands) {
    CommandLine commandLine = new CommandLine(new Synfp());
    for (Class<?> subcommand : subcommands) {
      commandLine.addSubcommand(subcommand);
    }
    return commandLine
        .registerConverter(Path.class, new PathConverter())
        .registerConverter(ImageSize.class, new ImageSize.Converter())
        .registerConverter(Format.class, new FormatConverter())
        .setExpandAtFiles(false)
        .setParameterExceptionHandler(new UsageErrorHandler())
        .setExecutionExceptionHandler(new ExecutionErrorHandler());
  }

  // The converters and handlers are classes, because a lambda that refers to picocli excludes
  // picocli from the class-data sharing archive.
  private static final class FormatConverter implements CommandLine.ITypeConverter<Format> {
    @Override
    public Format convert(String name) {
      try {
        return Format.named(name);
      } catch (IllegalArgumentException e) {
        throw new CommandLine.TypeConversionException(e.getMessage());
      }
    }
  }

  private static final class UsageErrorHandler implements CommandLine.IParameterExceptionHandler {
    @Override
    public int handleParseException(ParameterException e, String[] args) {
      MemoryErrors.rethrowIfOutOfMemory(e);
      CommandLine command = e.getCommandLine();
      Diagnostics.printDiagnostic(
          command,
          describeCause(e) + "; see '" + command.getCommandSpec().qualifiedName() + " -h'");
      return EXIT_USAGE_ERROR;
    }

    private static String describeCause(ParameterException e) {
      String knownCommands = String.join(", ", e.getCommandLine().getSubcommands().keySet());
      if (knownCommands.isEmpty()) {
        return String.valueOf(e.getMessage());
      }
      return e instanceof UnmatchedArgumentException unmatched && !unmatched.isUnknownOption()
          ? "unknown command '" + unmatched.getUnmatched().get(0) + "'; known: " + knownCommands
          : e.getMessage() + "; the commands are " + knownCommands;
    }
  }

  /**
   * Reports user errors and I/O failures in one line. Any other exception is a bug and keeps its
   * stack trace.
   */
  private static final class ExecutionErrorHandler
      implements CommandLine.IExecutionExceptionHandler {
    @Override
    public int handleExecutionException(
        Exception thrown, CommandLine command, ParseResult parseResult) throws Exception {
      MemoryErrors.rethrowIfOutOfMemory(thrown);
      MemoryGuard.rethrowUncaughtError();
      Throwable e = thrown;
      if (e instanceof UncheckedIOException || e instanceof CommandLine.ExecutionException) {
        e = e.getCause() == null ? e : e.getCause();
      }
      if (!(e instanceof IOException
          || e instanceof IllegalArgumentException
          || e instanceof IllegalStateException
          || e instanceof ServiceConfigurationError)) {
        throw thrown;
      }
      Diagnostics.printDiagnostic(command, Diagnostics.describeError(e));
      return e instanceof IllegalArgumentException ? EXIT_USAGE_ERROR : EXIT_FAILURE;
    }
  }
}
