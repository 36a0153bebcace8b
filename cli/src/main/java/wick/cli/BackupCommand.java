package wick.cli;

import java.nio.file.Path;
import java.util.List;
import wick.Wick;
import wick.data.Text;

/// `wick backup`
final class BackupCommand implements Command {
  @Override
  public String words() {
    return "backup";
  }

  @Override
  public String synopsis() {
    return "DIR";
  }

  @Override
  public String summary() {
    return "Copy the store, even while it is in use";
  }

  @Override
  public String example() {
    return "wick backup /mnt/backups/wick-monday";
  }

  @Override
  public List<Flag.Group> flags() {
    return List.of(Flag.Group.STORE);
  }

  @Override
  public void run(Arguments arguments, Terminal terminal) {
    Path folder = Path.of(arguments.operands(1, 1).getFirst());
    try (Wick wick = StoreFlags.open(arguments)) {
      wick.backUpTo(folder).forEach(terminal::note);
    }
    terminal.print(
        Text.printable(
                folder
                    + " is a copy of the store. Use it with --store, or move it into the store's place.")
            + "\n");
  }
}
