package wick.cli;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;
import org.apache.commons.io.file.PathUtils;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import wick.change.Outcome;
import wick.cli.remote.Client;
import wick.cli.remote.Form;
import wick.cli.remote.Reply;
import wick.cli.remote.Request;
import wick.data.Field;
import wick.data.Limits;
import wick.data.Listing;
import wick.data.Progress;
import wick.data.Rows;
import wick.data.Scratch;
import wick.data.Text;
import wick.data.WickException;
import wick.fetch.Fetch;
import wick.options.ReadOptions;
import wick.read.ScanReport;
import wick.read.archive.Inputs;
import wick.store.TableName;

/// `wick load --url`: finds and fetches the files here, and sends them as one load.
final class RemoteLoad {
  private static final int BUFFER_BYTES = 256 << 10;

  private final Arguments arguments;
  private final Terminal terminal;
  private final Progress progress;
  private final Client client;

  /// Where fetched files wait. It is made for the first of them.
  private final Path downloads =
      Path.of(System.getProperty("java.io.tmpdir"), "wick-" + UUID.randomUUID())
          .toAbsolutePath()
          .normalize();

  RemoteLoad(Arguments arguments, Terminal terminal, Progress progress) {
    this.arguments = arguments;
    this.terminal = terminal;
    this.progress = progress;
    this.client = ServerFlags.client(arguments, terminal);
  }

  /// Whether the server has such a table, as far as the token can see.
  boolean finds(TableName table) {
    try (Reply _ = client.send(Request.get("/api/tables/show").with("table", table.toString()))) {
      return true;
    } catch (WickException _) {
      return false;
    }
  }

  /// @param keepRejects null if a bad row should stop the load
  Outcome run(TableName table, List<String> sources, @Nullable Consumer<Rows> keepRejects) {
    Request request =
        Request.post("/api/load")
            .with("table", table.toString())
            .with("skip-bad-rows", keepRejects == null ? null : "true")
            .with(arguments, ReadOptions.HINTS)
            .with(arguments, ReadOptions.LOADING);
    Thread onExit = new Thread(this::deleteDownloads);
    Runtime.getRuntime().addShutdownHook(onExit);
    try (Inputs inputs = new Inputs(terminal.in())) {
      List<String> notes = new ArrayList<>();
      List<Path> files =
          inputs.files(
              Fetch.localize(
                  sources, FetchFlags.options(arguments), this::folderOf, progress, notes::add));
      if (files.isEmpty()) {
        throw Inputs.noneIn(String.join(", ", sources));
      }
      JsonNode reply = upload(request, files, inputs);
      if (keepRejects != null && !reply.path("rejects").isEmpty()) {
        keepRejects.accept(rejects(reply.path("rejects")));
      }
      return Reply.convert(reply, Outcome.class).withNotes(notes);
    } finally {
      deleteDownloads();
      Runtime.getRuntime().removeShutdownHook(onExit);
    }
  }

  private JsonNode upload(Request request, List<Path> files, Inputs inputs) {
    long bytes = files.stream().mapToLong(file -> file.toFile().length()).sum();
    if (bytes > Limits.UPLOAD_BYTES
        || files.size() + inputs.skipped().size() > Limits.UPLOAD_FILES) {
      throw new WickException(
          Text.format(
              "a load on a server may have %,d files, of %d GiB in all",
              Limits.UPLOAD_FILES, Limits.UPLOAD_BYTES >> 30),
          "send fewer at a time");
    }
    Form form = new Form();
    Request.Body body =
        out -> {
          progress.begin(Progress.Stage.SENDING, bytes);
          for (String name : inputs.skipped()) {
            form.begin("skipped", shown(name), "/", out);
          }
          for (Path file : files) {
            form.begin("file", shown(Inputs.nameOf(file)), shown(Inputs.pathOf(file)), out);
            copy(file, inputs, out);
          }
          form.end(out);
        };
    return client.json(request.sending(form.contentType(), body));
  }

  /// Tells a failure to read the file from a failure to send it.
  private void copy(Path file, Inputs inputs, OutputStream out) throws IOException {
    byte[] buffer = new byte[BUFFER_BYTES];
    boolean isSending = false;
    try (InputStream in = inputs.read(file)) {
      for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
        isSending = true;
        out.write(buffer, 0, count);
        isSending = false;
        progress.advance(count);
      }
    } catch (IOException e) {
      if (isSending) {
        throw e;
      }
      throw Inputs.unreadable(Inputs.nameOf(file), e);
    }
  }

  /// A fetched file goes by its site and its path there.
  private String shown(String path) {
    return path.replace(downloads + "/", "");
  }

  private static Rows rejects(JsonNode rows) {
    Listing listing = new Listing(ScanReport.REJECTS.fields().toArray(Field[]::new));
    for (JsonNode row : rows) {
      listing.add(
          row.path("file").stringValue(null),
          row.path("line").asLong(),
          row.path("cause").stringValue(null),
          row.path("row").stringValue(null));
    }
    return listing.rows();
  }

  private Path folderOf(String site) {
    try {
      if (!Files.isDirectory(downloads)) {
        Files.createDirectory(
            downloads,
            PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
      }
      return downloads.resolve(site);
    } catch (IOException e) {
      throw Scratch.failure(e);
    }
  }

  private void deleteDownloads() {
    try {
      if (Files.isDirectory(downloads)) {
        PathUtils.deleteDirectory(downloads);
      }
    } catch (IOException _) {
      terminal.note("Could not delete " + downloads + ".");
    }
  }
}
