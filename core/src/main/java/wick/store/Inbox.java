package wick.store;

import java.io.IOException;
import java.nio.file.Path;
import wick.data.WickException;

/// Files that wait to be loaded, in a folder of the store that goes when this is closed.
///
/// The folder is litter from the start, so what a killed process leaves is swept away.
public final class Inbox implements AutoCloseable {
  private final Store store;
  private final Workspace workspace;
  private int files;

  public Inbox(Store store) {
    this.store = store;
    try {
      this.workspace = new Workspace(store);
    } catch (IOException e) {
      throw failure(e);
    }
  }

  /// Deletes the inboxes of processes that have ended.
  public static void clearAbandoned(Store store) {
    store.sweep();
  }

  /// A place for one more file. Files are numbered, so that no name from outside meets the disk.
  public Path newFile() {
    return store.folder().data().resolve(workspace.name()).resolve(Integer.toString(++files));
  }

  /// Explains a failure to write there.
  public WickException failure(IOException cause) {
    return store.folder().cannotWrite(cause);
  }

  @Override
  public void close() {
    try {
      workspace.close();
    } catch (IOException e) {
      throw failure(e);
    }
    store.sweep();
  }
}
