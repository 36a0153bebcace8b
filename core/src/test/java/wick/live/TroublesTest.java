package wick.live;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.logging.Logger;
import org.junit.jupiter.api.Test;
import wick.data.WickException;

class TroublesTest {
  @Test
  void onlyAChangeInHowAJobFaresIsLogged() {
    List<String> lines = new ArrayList<>();
    Logger logger = Logger.getLogger("troubles");
    logger.setUseParentHandlers(false);
    logger.setFilter(line -> lines.add(line.getMessage()));
    Troubles troubles = new Troubles(System.getLogger(logger.getName()));

    for (String cause : List.of("", "full", "full", "gone", "gone", "", "", "gone")) {
      troubles.attempt("flush t", () -> failIfGiven(cause));
      troubles.attempt("flush u", () -> {});
    }

    assertThat(lines)
        .containsExactly(
            "Cannot flush t, and will try again: full. To fix: mend it.",
            "Cannot flush t, and will try again: gone. To fix: mend it.",
            "Can flush t again.",
            "Cannot flush t, and will try again: gone. To fix: mend it.");
    assertThat(troubles.failures()).isEqualTo(5);
  }

  private static void failIfGiven(String cause) {
    if (!cause.isEmpty()) {
      throw new WickException(cause, "mend it");
    }
  }
}
