package wick.data;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import org.jspecify.annotations.Nullable;

/// A failure that the user can act on: it says what is wrong, where, and what to do.
public class WickException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final String problem;
  private final String remedy;

  /// Both texts start in lower case and have no full stop.
  public WickException(String problem, String remedy) {
    this(problem, remedy, null);
  }

  public WickException(String problem, String remedy, @Nullable Throwable cause) {
    super(problem + ".\nTo fix: " + remedy + ".", cause);
    this.problem = problem;
    this.remedy = remedy;
  }

  /// A failure of the operating system while `doing` something, such as "cannot write out.csv".
  public static WickException io(String doing, IOException cause, String remedy) {
    String reason =
        switch (cause) {
          case NoSuchFileException _ -> "no such file or folder";
          case AccessDeniedException _ -> "permission denied";
          case FileSystemException e when e.getReason() != null -> e.getReason();
          default -> requireNonNullElse(cause.getMessage(), cause.getClass().getSimpleName());
        };
    return new WickException(doing + ": " + reason, remedy, cause);
  }

  public String problem() {
    return problem;
  }

  public String remedy() {
    return remedy;
  }

  /// The same failure, said to be at `place`: a file, or `file:line`.
  public WickException at(String place) {
    return new WickException(place + ": " + problem, remedy, this);
  }
}
