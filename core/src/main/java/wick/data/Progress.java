package wick.data;

/// Hears how long work is getting on. Any thread may call [#advance].
public interface Progress {
  Progress NONE =
      new Progress() {
        @Override
        public void begin(Stage stage, long total) {}

        @Override
        public void advance(long amount) {}
      };

  /// A part of the work, which has its own unit.
  enum Stage {
    /// In bytes.
    FETCHING,
    /// In files, where their sizes are not known.
    FETCHING_FILES,
    /// In bytes.
    SENDING,
    /// In bytes on disk.
    READING,
    /// In rows.
    WRITING,
    /// In files.
    GENERATING
  }

  /// Starts a stage, or starts it again. `total` may be an estimate.
  void begin(Stage stage, long total);

  void advance(long amount);
}
