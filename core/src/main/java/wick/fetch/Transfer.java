package wick.fetch;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static wick.fetch.Ledger.Fact.PART_VALIDATOR;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.util.Map;
import java.util.function.LongConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// Brings one link's bytes into [Ledger#part], going on from whatever is already there.
final class Transfer {
  enum Result {
    COMPLETE,
    NOT_MODIFIED,
    MISSING,
    /// It broke off after good progress. Only [#run] sees this.
    UNFINISHED
  }

  /// A break after this much progress uses up no retry, or a long file might never arrive.
  private static final long HEADWAY_BYTES = 1 << 20;

  private static final Pattern RANGE = Pattern.compile("bytes (\\d{1,18})-\\d+/(\\d{1,18})");

  private final Web web;
  private final URI link;
  private final Ledger ledger;
  private final boolean mayBeMissing;
  private final LongConsumer received;
  private long furthest;
  private boolean resumed;

  Transfer(Web web, URI link, Ledger ledger, boolean mayBeMissing, LongConsumer received) {
    this.web = web;
    this.link = link;
    this.ledger = ledger;
    this.mayBeMissing = mayBeMissing;
    this.received = received;
  }

  /// `held` is the validator of a version that need not be sent again.
  Result run(@Nullable String held) {
    Result result;
    do {
      result = web.retries.run(() -> attempt(held));
    } while (result == Result.UNFINISHED);
    return result;
  }

  /// Whether the part was joined from more than one reply.
  boolean wasResumed() {
    return resumed;
  }

  void discard() throws IOException {
    Files.deleteIfExists(ledger.part());
    resumed = false;
  }

  private Result attempt(@Nullable String held) {
    long from = resumableBytes();
    furthest = Math.max(furthest, from);
    try (Reply reply = web.get(link, conditions(from, held))) {
      if (reply.status() == 304 && from == 0 && held != null) {
        return Result.NOT_MODIFIED;
      }
      if (reply.isMissing() && mayBeMissing) {
        return Result.MISSING;
      }
      boolean ranged = from > 0 && (reply.status() == 206 || reply.status() == 416);
      return ranged ? resume(reply, from) : start(reply);
    } catch (Setback e) {
      if (resumableBytes() < furthest + HEADWAY_BYTES) {
        throw e;
      }
      return Result.UNFINISHED;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /// Without a validator, nothing would show that the rest is of the same version.
  private long resumableBytes() {
    return ledger.get(PART_VALIDATOR) == null ? 0 : ledger.part().toFile().length();
  }

  private Map<String, String> conditions(long from, @Nullable String held) {
    String begun = ledger.get(PART_VALIDATOR);
    if (from > 0 && begun != null) {
      return Map.of("Range", "bytes=" + from + "-", "If-Range", begun);
    }
    return held == null
        ? Map.of()
        : Map.of(held.startsWith("\"") ? "If-None-Match" : "If-Modified-Since", held);
  }

  private Result start(Reply reply) throws IOException {
    reply.requireOk();
    // In this order, so that a kill never leaves old bytes under a new validator.
    discard();
    ledger.set(PART_VALIDATOR, reply.validator());
    ledger.save();
    append(reply);
    return Result.COMPLETE;
  }

  /// Checks the reply itself, since some servers honour `Range` and ignore `If-Range`.
  private Result resume(Reply reply, long from) throws IOException {
    Matcher range = RANGE.matcher(String.valueOf(reply.header("Content-Range")));
    String validator = reply.validator();
    if (!range.matches()
        || Long.parseLong(range.group(1)) != from
        || (validator != null && !validator.equals(ledger.get(PART_VALIDATOR)))) {
      reply.close();
      discard();
      return attempt(null);
    }
    resumed = true;
    if (append(reply) != Long.parseLong(range.group(2))) {
      throw new Setback(Links.shown(link) + " broke off");
    }
    return Result.COMPLETE;
  }

  /// Returns the part's size, once it is safely on disk.
  private long append(Reply reply) throws IOException {
    try (FileChannel part = FileChannel.open(ledger.part(), CREATE, APPEND, NOFOLLOW_LINKS)) {
      OutputStream out = Channels.newOutputStream(part);
      byte[] buffer = new byte[Reply.BUFFER_BYTES];
      for (int count; (count = reply.read(buffer, buffer.length)) >= 0; ) {
        out.write(buffer, 0, count);
        received.accept(count);
      }
      part.force(false);
      return part.size();
    }
  }
}
