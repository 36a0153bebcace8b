package wick.server.kdb;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import wick.live.BusyException;

class RoomTest {
  @Test
  void aReplyIsRefusedPastTheLimitOrWhileOthersHaveTheRoom() {
    Room room = new Room(4 << 20);
    try (Room.Share waiting = room.share()) {
      try (Room.Share first = room.share()) {
        first.grow(3 << 20);
        assertThatThrownBy(() -> first.grow(2 << 20)).hasMessageContaining("over the 4 MiB");
        assertThatThrownBy(() -> waiting.grow(2 << 20)).isInstanceOf(BusyException.class);
      }
      waiting.await(64 << 20);
      assertThatThrownBy(() -> room.share().grow(1)).isInstanceOf(BusyException.class);
    }
  }
}
