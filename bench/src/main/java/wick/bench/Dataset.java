package wick.bench;

import java.nio.file.Path;
import java.util.List;
import java.util.function.DoubleFunction;
import org.apache.commons.io.function.IOConsumer;

/// A folder of generated files. Its name is its key in the [DataFolder], so a change to its
/// contents needs a new name.
///
/// @param parts gives the work of writing it at a scale, where 1 is full size. Each part is handed
///   the folder, and parts may run at the same time.
record Dataset(String name, Layout layout, DoubleFunction<List<IOConsumer<Path>>> parts) {}
