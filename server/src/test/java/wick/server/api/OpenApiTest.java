package wick.server.api;

import static org.assertj.core.api.Assertions.assertThat;

import io.swagger.v3.oas.models.Operation;
import io.swagger.v3.oas.models.parameters.Parameter;
import io.swagger.v3.parser.OpenAPIV3Parser;
import io.swagger.v3.parser.core.models.ParseOptions;
import io.swagger.v3.parser.core.models.SwaggerParseResult;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import wick.options.QueryOptions;
import wick.options.ReadOptions;
import wick.options.TableOptions;
import wick.server.TestServer;
import wick.server.http.Access;
import wick.server.http.Route;

class OpenApiTest {
  private static final String UNKNOWN = "no-such-parameter";

  @AutoClose private static TestServer server;
  private static SwaggerParseResult parsed;
  private static final Map<String, Operation> OPERATIONS = new TreeMap<>();

  @BeforeAll
  static void fetchTheDescription(@TempDir Path store) {
    server = TestServer.start(store);
    ParseOptions options = new ParseOptions();
    options.setResolve(true);
    options.setResolveFully(true);
    parsed =
        new OpenAPIV3Parser().readContents(server.get("/api/openapi.yaml").body(), null, options);
    parsed
        .getOpenAPI()
        .getPaths()
        .forEach((path, item) ->
            item.readOperationsMap()
                .forEach((method, operation) -> OPERATIONS.put(method + " " + path, operation)));
  }

  @Test
  void itParsesCleanly() {
    assertThat(parsed.getMessages()).isEmpty();
    assertThat(OPERATIONS.values()).extracting(Operation::getOperationId).doesNotHaveDuplicates();
  }

  @Test
  void itHasExactlyTheServersRoutes() {
    assertThat(OPERATIONS.keySet())
        .containsExactlyInAnyOrderElementsOf(
            server.server().routes().stream().map(Route::toString).toList());
  }

  @Test
  void itSaysWhichRoutesNeedNoToken() {
    for (Route route : server.server().routes()) {
      assertThat(List.of().equals(OPERATIONS.get(route.toString()).getSecurity()))
          .as(route.toString())
          .isEqualTo(route.access() == Access.OPEN);
    }
  }

  @Test
  void wicksOwnRoutesTakeExactlyTheParametersThatItLists() {
    Set<String> candidates = new TreeSet<>();
    OPERATIONS.values().forEach(operation -> candidates.addAll(parametersOf(operation)));
    Stream.of(
            QueryOptions.SELECTING,
            QueryOptions.SHAPING,
            QueryOptions.BARS,
            ReadOptions.HINTS,
            ReadOptions.LOADING,
            TableOptions.SETTINGS)
        .forEach(candidates::addAll);

    for (Route route : server.server().routes()) {
      List<String> listed = parametersOf(OPERATIONS.get(route.toString()));
      if (route.path().matches("/api/(?!v2/)[^{]*") && !listed.isEmpty()) {
        assertThat(candidates.stream().filter(name -> takes(route, name, listed)))
            .as(route.toString())
            .containsExactlyInAnyOrderElementsOf(listed);
      }
    }
  }

  /// Some parameters are taken only beside `every`.
  private static boolean takes(Route route, String name, List<String> listed) {
    String table = listed.contains("table") && !name.equals("table") ? "table=t&" : "";
    return takes(route, table + name)
        || (listed.contains("every") && takes(route, table + "every=1m&" + name));
  }

  /// A route names the first parameter that it does not know, and then does nothing.
  private static boolean takes(Route route, String query) {
    String target = route.path() + "?" + query + "=t&" + UNKNOWN;
    String body = route.path().contains("/get") ? "{}" : null;
    return server.send(route.method(), target, TestServer.OPERATOR, body).body().contains(UNKNOWN);
  }

  private static List<String> parametersOf(Operation operation) {
    return Stream.ofNullable(operation.getParameters())
        .flatMap(List::stream)
        .filter(parameter -> parameter.getIn().equals("query"))
        .map(Parameter::getName)
        .toList();
  }
}
