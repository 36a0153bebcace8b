package wick.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;

class WorkloadsTest {
  @Test
  void theThreeGroupsMakeUpEverything() {
    assertThat(names("files")).doesNotContainAnyElementsOf(names("store"));
    assertThat(names("kdb", "server", "store", "files")).isEqualTo(names()).doesNotHaveDuplicates();
  }

  @Test
  void aPrefixEndsAtAHyphen() {
    assertThat(names("store-tenfold-day", "store-tenfold"))
        .containsExactly("store-tenfold-load", "store-tenfold-day");
    assertThatThrownBy(() -> names("store-ten")).hasMessageContaining("there is no workload");
  }

  private static List<String> names(String... asked) {
    return Workloads.select(List.of(asked)).stream().map(Workload::name).toList();
  }
}
