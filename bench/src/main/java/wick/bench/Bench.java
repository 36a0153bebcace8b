package wick.bench;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.cli.CommandLine;
import org.apache.commons.cli.DefaultParser;
import org.apache.commons.cli.Options;
import org.apache.commons.cli.ParseException;
import wick.data.Text;
import wick.data.UsageException;
import wick.data.WickException;

/// `bin/bench`: the table goes to standard output, and progress to standard error.
public final class Bench {
  private static final String USAGE =
      """
      Usage: bin/bench [OPTION]... [WORKLOAD]...

      The start of a name, such as server, store or store-fx, stands for all that begin so.
      The name files stands for all that use no store.
      """;

  private static final Options OPTIONS =
      new Options()
          .addOption(
              null, "data", true, "where generated data is kept (default: a temporary folder)")
          .addOption(null, "runs", true, "timed runs of each program (default: 3)")
          .addOption(null, "scale", true, "a fraction of the full size (default: 1)")
          .addOption(null, "wick-only", false, "run no peers, and so check no answers")
          .addOption(null, "list", false, "list the workloads")
          .addOption(null, "help", false, "show this");

  private Bench() {}

  public static void main(String[] arguments) {
    try {
      CommandLine line = new DefaultParser().parse(OPTIONS, arguments);
      if (line.hasOption("help")) {
        System.out.println(USAGE);
        OPTIONS.getOptions().forEach(o -> entry("--" + o.getLongOpt(), o.getDescription()));
      } else if (line.hasOption("list")) {
        Workloads.ALL.forEach(workload -> entry(workload.name(), workload.description()));
      } else {
        run(line);
      }
    } catch (ParseException | NumberFormatException e) {
      fail(new UsageException("bad option: " + e.getMessage(), "see --help"));
    } catch (IOException e) {
      fail(WickException.io("the run stopped", e, "check that --data is writable and has room"));
    } catch (WickException e) {
      fail(e);
    }
  }

  private static void run(CommandLine line) throws IOException {
    List<Workload> workloads = Workloads.select(line.getArgList());
    int runs = Integer.parseInt(line.getOptionValue("runs", "3"));
    double scale = Double.parseDouble(line.getOptionValue("scale", "1"));
    if (runs < 1 || !(scale > 0 && scale <= 1)) {
      throw new UsageException(
          "--runs or --scale is out of range",
          "give one run or more, and a scale above 0, up to 1");
    }
    Path temporary = Path.of(System.getProperty("java.io.tmpdir"), "wick-bench");
    Path root = Path.of(line.getOptionValue("data", temporary.toString())).toAbsolutePath();

    String versions = wickVersion();
    PolarsPeer polars = line.hasOption("wick-only") ? null : PolarsPeer.find(root);
    if (polars != null) {
      versions +=
          Text.format(
              ", DuckDB %s, Polars %s, QuestDB %s",
              DuckDbPeer.version(), polars.version(), QuestDbServer.version());
    }
    DataFolder data = new DataFolder(root, scale);
    Rig rig = new Rig(data, new Stores(data), runs, polars);
    Runtime.getRuntime().addShutdownHook(new Thread(() -> cleanUp(rig.stores())));
    List<String> rows = new ArrayList<>();
    try {
      for (Workload workload : workloads) {
        rows.add(Report.row(workload, rig.measure(workload)));
      }
    } finally {
      // A late failure should not cost the figures of a long run.
      System.out.println(Report.HEADER);
      rows.forEach(System.out::println);
    }
    System.out.println(
        Text.format(
            "%nMedian time and highest resident memory of %s at scale %s. Answers %s.%n%s.%n%s.",
            Text.count(runs, "run"),
            scale,
            polars == null ? "were not checked" : "agree",
            versions,
            Report.machine()));
  }

  /// Even an interrupted run leaves no server running, and no gigabytes of stores.
  private static void cleanUp(Stores stores) {
    ProcessHandle.current().descendants().forEach(ProcessHandle::destroyForcibly);
    stores.deleteAll();
  }

  /// Also lets `bin/wick` build itself before anything is timed.
  private static String wickVersion() {
    ProcessBuilder wick = new ProcessBuilder(Processes.inProject("bin/wick"), "--version");
    try {
      return Processes.output(wick.redirectError(Redirect.INHERIT));
    } catch (IOException e) {
      throw WickException.io("bin/wick does not start", e, "run bin/verify");
    }
  }

  private static void entry(String name, String description) {
    System.out.println(Text.format("%-22s %s", name, description));
  }

  private static void fail(WickException failure) {
    System.err.println("bench: " + failure.getMessage());
    System.exit(failure instanceof UsageException ? 2 : 1);
  }
}
