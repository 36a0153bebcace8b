package wick.fetch;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicLong;
import wick.data.Parallel;
import wick.data.Progress;
import wick.data.Text;
import wick.data.WickException;

/// Downloads many files, a few at a time. One that fails does not keep the others from coming.
final class Downloads {
  /// With this many failures, the fault is not in the files.
  private static final int MOST_FAILURES = 8;

  private final Web web;
  private final List<Offer> offers;
  private final Destination destination;
  private final boolean mayBeMissing;
  private final Progress progress;
  private final boolean allSized;
  private final Map<String, Download.Outcome> outcomes = new ConcurrentHashMap<>();
  private final NavigableMap<String, WickException> failures = new ConcurrentSkipListMap<>();
  private final AtomicLong bytes = new AtomicLong();

  Downloads(
      Web web,
      List<Offer> offers,
      Destination destination,
      boolean mayBeMissing,
      Progress progress) {
    this.web = web;
    this.offers = offers;
    this.destination = destination;
    this.mayBeMissing = mayBeMissing;
    this.progress = progress;
    this.allSized = offers.stream().allMatch(offer -> offer.remote().size() != null);
  }

  /// Throws the failure of the first file that had one.
  void run(int connections) {
    progress.begin(
        allSized ? Progress.Stage.FETCHING : Progress.Stage.FETCHING_FILES,
        offers.stream().mapToLong(this::weight).sum());
    Parallel.map(offers, connections, offer -> failures.size() < MOST_FAILURES && fetch(offer));
    if (failures.isEmpty()) {
      return;
    }
    WickException first = failures.firstEntry().getValue();
    String extent =
        Text.format(
            " (%,d of %,d files were not fetched)", offers.size() - outcomes.size(), offers.size());
    throw offers.size() == 1
        ? first
        : new WickException(first.problem() + extent, first.remedy(), first);
  }

  /// The names of the files that had one of these outcomes, in order.
  List<String> names(Download.Outcome... wanted) {
    return offers.stream()
        .map(Offer::name)
        .filter(name -> List.of(wanted).contains(outcomes.get(name)))
        .toList();
  }

  long bytes() {
    return bytes.get();
  }

  /// Returns whether it succeeded.
  private boolean fetch(Offer offer) {
    Share share = new Share(weight(offer));
    try {
      outcomes.put(
          offer.name(), new Download(web, offer, destination).run(mayBeMissing, share::received));
      return true;
    } catch (WickException e) {
      failures.put(offer.name(), e);
      return false;
    } finally {
      share.advance(share.left);
    }
  }

  private long weight(Offer offer) {
    return allSized ? requireNonNullElse(offer.remote().size(), 0L) : 1;
  }

  /// One file's part of the progress, which it fills exactly however many bytes it takes.
  private final class Share {
    long left;

    Share(long weight) {
      left = weight;
    }

    void received(long count) {
      bytes.addAndGet(count);
      advance(allSized ? Math.min(count, left) : 0);
    }

    void advance(long amount) {
      left -= amount;
      progress.advance(amount);
    }
  }
}
