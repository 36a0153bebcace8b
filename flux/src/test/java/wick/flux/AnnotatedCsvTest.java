package wick.flux;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static wick.flux.Evaluation.SETTINGS;
import static wick.flux.Evaluation.csv;
import static wick.flux.Evaluation.run;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import wick.flux.eval.RunSettings;
import wick.flux.syntax.FluxException;

class AnnotatedCsvTest {
  private static final String TABLES =
      """
      #group,false,false,false,false,true
      #datatype,string,long,dateTime:RFC3339,double,string
      #default,_result,,,,
      ,result,table,_time,_value,symbol
      ,,0,2024-03-04T14:31:00Z,101.5,AAA
      ,,0,1969-12-31T23:59:50.00000001Z,-Inf,AAA
      ,,1,2024-03-04T14:31:00.25Z,,"B,""B"
      ,,1,,-0.000000000000000000001,"B,""B"

      #group,false,false,false,false,true
      #datatype,string,long,dateTime:RFC3339,double,string
      #default,_result,2,,,CCC
      ,result,table,_time,_value,symbol

      #group,false,false,true,false,false,false,false
      #datatype,string,long,dateTime:RFC3339,long,unsignedLong,boolean,string
      #default,_result,,,,,,
      ,result,table,_start,i,u,b,s
      ,,3,2024-03-10T00:00:00Z,-5,18446744073709551615,true," é"

      """;

  @Test
  void whatIsReadIsWrittenBackExactly() {
    RunSettings settings = SETTINGS.withOptions(Map.of("text", TABLES));
    assertThat(csv(run("csv.from(csv: text)", settings), CsvDialect.ANNOTATED))
        .isEqualTo(TABLES.replace("\n", "\r\n"));
  }

  @Test
  void theDialectSetsTheDelimiterAndTheHeader() {
    String script =
        """
        t = csv.from(csv: "a,b\\n1.5,x", mode: "raw") |> map(fn: (r) => ({r with a: float(v: r.a)}))
        t |> yield(name: "all")
        t |> filter(fn: (r) => false)
        """;
    assertThat(csv(run(script, SETTINGS), new CsvDialect(false, ".", List.of())))
        .isEqualTo(".all.0.\"1.5\".x\r\n\r\n\r\n");
  }

  @Test
  void anEarlyFailureSendsNothingAndALateOneEndsWithAnErrorTable() throws IOException {
    String script = "array.from(rows: [{s: text}]) |> yield(name: \"a\")\ncsv.from(csv: \"x\")";
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    AnnotatedCsv early = new AnnotatedCsv(CsvDialect.ANNOTATED, out);
    assertThatThrownBy(() -> early.write(run(script, SETTINGS.withOptions(Map.of("text", "x")))))
        .isInstanceOf(FluxException.class);
    assertThat(early.hasBegun()).isFalse();
    assertThat(out.size()).isZero();

    AnnotatedCsv late = new AnnotatedCsv(CsvDialect.ANNOTATED, out);
    RunSettings large = SETTINGS.withOptions(Map.of("text", "x".repeat(70_000)));
    assertThatThrownBy(() -> late.write(run(script, large))).isInstanceOf(FluxException.class);
    assertThat(late.hasBegun()).isTrue();
    late.writeError("bad, sorry");
    assertThat(out.toString(UTF_8).replace("\r\n", "\n"))
        .endsWith(
            """
            xx

            #group,true,true
            #datatype,string,string
            #default,,
            ,error,reference
            ,"bad, sorry",
            """);
  }
}
