package wick.fetch;

import static java.util.Objects.requireNonNull;
import static wick.fetch.Ledger.Fact.LINK;
import static wick.fetch.Ledger.Fact.ON_DISK;
import static wick.fetch.Ledger.Fact.PART_VALIDATOR;
import static wick.fetch.Ledger.Fact.VALIDATOR;
import static wick.fetch.Ledger.Fact.VERSION;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.LongConsumer;
import wick.data.WickException;

/// Brings one file up to date. What is on disk is replaced only by a whole and checked download.
final class Download {
  enum Outcome {
    FRESH,
    UNCHANGED,
    MISSING
  }

  private final Web web;
  private final Offer offer;
  private final Destination destination;
  private final Path file;

  Download(Web web, Offer offer, Destination destination) {
    this.web = web;
    this.offer = offer;
    this.destination = destination;
    this.file = destination.file(offer.name());
  }

  /// Tells `received` the size of each piece as it comes.
  Outcome run(boolean mayBeMissing, LongConsumer received) {
    try (Ledger ledger = destination.ledger(offer.name())) {
      return update(
          ledger, new Transfer(web, offer.remote().link(), ledger, mayBeMissing, received));
    } catch (IOException e) {
      throw unwritable(e);
    } catch (UncheckedIOException e) {
      throw unwritable(requireNonNull(e.getCause()));
    }
  }

  private Outcome update(Ledger ledger, Transfer transfer) throws IOException {
    String link = Checksum.digest(offer.remote().link().toString());
    if (!link.equals(ledger.get(LINK))) {
      ledger.forget();
      ledger.set(LINK, link);
    }
    boolean intact = Files.isRegularFile(file) && onDisk().equals(ledger.get(ON_DISK));
    String version = offer.version();
    if (intact && version != null && version.equals(ledger.get(VERSION))) {
      return Outcome.UNCHANGED;
    }
    // A version that has changed is surer than a date, which counts whole seconds.
    Transfer.Result result = transfer.run(intact && version == null ? ledger.get(VALIDATOR) : null);
    if (result != Transfer.Result.COMPLETE) {
      return result == Transfer.Result.MISSING ? Outcome.MISSING : Outcome.UNCHANGED;
    }
    check(ledger.part(), transfer);
    return keep(ledger);
  }

  private void check(Path part, Transfer transfer) throws IOException {
    Optional<Checksum> checksum = Checksum.of(offer, web);
    boolean sound = checksum.isEmpty() || checksum.get().matches(part);
    // The fault may lie in what an earlier run left.
    if (!sound && transfer.wasResumed()) {
      transfer.discard();
      sound =
          transfer.run(null) == Transfer.Result.COMPLETE && checksum.orElseThrow().matches(part);
    }
    if (!sound) {
      transfer.discard();
      throw new WickException(
          offer.remote() + " does not match its " + Checksum.ENDING,
          "run it again and, if that fails too, tell its publisher");
    }
    if (isWebPage(part)) {
      transfer.discard();
      throw new WickException(
          offer.remote() + " gave a web page in place of data",
          "check the URL, and whether it needs a --header to log in");
    }
  }

  private static boolean isWebPage(Path part) throws IOException {
    try (InputStream in = Files.newInputStream(part)) {
      return Content.of(in.readNBytes(Content.HEAD_BYTES)) == Content.WEB_PAGE;
    }
  }

  private Outcome keep(Ledger ledger) throws IOException {
    boolean same = Files.isRegularFile(file) && Files.mismatch(file, ledger.part()) < 0;
    if (same) {
      Files.delete(ledger.part());
    } else {
      destination.publish(ledger.part(), offer.name());
    }
    ledger.set(ON_DISK, onDisk());
    ledger.set(VERSION, offer.version());
    ledger.set(VALIDATOR, ledger.get(PART_VALIDATOR));
    ledger.set(PART_VALIDATOR, null);
    ledger.save();
    return same ? Outcome.UNCHANGED : Outcome.FRESH;
  }

  private String onDisk() throws IOException {
    return Files.size(file) + " " + Files.getLastModifiedTime(file);
  }

  private WickException unwritable(IOException cause) {
    return WickException.io(
        "cannot write " + file, cause, "check that the disk has room and nothing is in the way");
  }
}
