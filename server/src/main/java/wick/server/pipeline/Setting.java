package wick.server.pipeline;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Compose;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;
import wick.data.NumberText;
import wick.data.Text;
import wick.data.WickException;

/// A value in a YAML file. It knows its key and its line, so every complaint can name both.
record Setting(Path file, int line, String key, Node node) {
  /// The one document in a file.
  static Setting read(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      Node root =
          new Compose(LoadSettings.builder().build())
              .composeInputStream(in)
              .orElseThrow(() ->
                  new WickException("the file is empty", "fill it in, or remove it")
                      .at(file + ":1"));
      return new Setting(file, lineOf(root.getStartMark()), "the file", root);
    } catch (MarkedYamlEngineException e) {
      throw notYaml(e.getProblem()).at(file + ":" + lineOf(e.getProblemMark()));
    } catch (YamlEngineException e) {
      throw notYaml(String.valueOf(e.getMessage())).at(file.toString());
    } catch (IOException e) {
      throw WickException.io("cannot read " + file, e, "check the file and its permissions");
    }
  }

  private static WickException notYaml(String problem) {
    return new WickException(
        "this is not valid YAML: " + Text.printable(problem),
        "correct it; the file must be UTF-8, and indented with spaces");
  }

  private static int lineOf(Optional<Mark> mark) {
    return mark.map(Mark::getLine).orElse(0) + 1;
  }

  WickException wrong(String problem, String remedy) {
    return new WickException(problem, remedy).at(place());
  }

  String place() {
    return file + ":" + line;
  }

  private boolean isEmpty() {
    return node instanceof ScalarNode scalar && scalar.getValue().isEmpty();
  }

  String text() {
    if (node instanceof ScalarNode scalar && !isEmpty()) {
      return scalar.getValue();
    }
    throw wrong(key + " needs one value", "write it after the colon");
  }

  /// One of `allowed`, in any case.
  String choice(List<String> allowed) {
    String chosen = text().toLowerCase(Locale.ROOT);
    if (!allowed.contains(chosen)) {
      throw isNot("known", "use one of " + String.join(", ", allowed));
    }
    return chosen;
  }

  boolean flag() {
    return choice(List.of("true", "false")).equals("true");
  }

  int number(int most) {
    long number = NumberText.integer(text());
    if (number < 0 || number > most) {
      throw isNot(Text.format("a whole number from 0 to %d", most), "correct it");
    }
    return (int) number;
  }

  WickException isNot(String what, String remedy) {
    return wrong(key + " " + Text.quote(text()) + " is not " + what, remedy);
  }

  /// The items of a list. A lone item need not be written as one.
  List<Setting> items() {
    return node instanceof SequenceNode list
        ? list.getValue().stream()
            .map(item -> new Setting(file, lineOf(item.getStartMark()), key, item))
            .toList()
        : List.of(this);
  }

  /// The settings below this one, in order, whatever their keys.
  Map<String, Setting> entries() {
    Map<String, Setting> entries = new LinkedHashMap<>();
    if (node instanceof MappingNode map) {
      for (NodeTuple entry : map.getValue()) {
        int at = lineOf(entry.getKeyNode().getStartMark());
        String name = new Setting(file, at, "a key", entry.getKeyNode()).text();
        Setting value = new Setting(file, at, name, entry.getValueNode());
        if (entries.put(name, value) != null) {
          throw value.wrong("the key " + Text.quote(name) + " is given twice", "keep one");
        }
      }
    } else if (!isEmpty()) {
      throw wrong(key + " must hold keys and values", "write a line of key: value for each");
    }
    return entries;
  }

  /// The settings below this one, which may have only these keys.
  Section section(List<String> known) {
    Map<String, Setting> entries = entries();
    entries.forEach((name, value) -> {
      if (!known.contains(name)) {
        throw value.wrong(
            key + " has no setting " + Text.quote(name),
            "correct it; the nearest is " + Text.nearest(name, known, 1).getFirst());
      }
    });
    return new Section(this, entries);
  }
}
