package wick.cli;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandleProxies;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;

/// Turns SIGTERM and Ctrl-C into a request to stop, until it is closed.
///
/// A shutdown hook would race with the hooks that end logging and delete scratch files, and would
/// exit with 143. `sun.misc.Signal` is the JDK's supported way round that; it is reached by
/// reflection because the compiler's warning about it cannot be switched off.
final class StopSignal implements AutoCloseable {
  private final CountDownLatch asked = new CountDownLatch(1);
  private final Map<Object, Object> replaced = new HashMap<>();
  private final Method handle;

  StopSignal() {
    try {
      Class<?> signalType = Class.forName("sun.misc.Signal");
      Class<?> handlerType = Class.forName("sun.misc.SignalHandler");
      handle = signalType.getMethod("handle", signalType, handlerType);
      MethodHandle ask =
          MethodHandles.lookup().bind(asked, "countDown", MethodType.methodType(void.class));
      Object handler =
          MethodHandleProxies.asInterfaceInstance(
              handlerType, MethodHandles.dropArguments(ask, 0, signalType));
      for (String name : List.of("TERM", "INT")) {
        Object signal = signalType.getConstructor(String.class).newInstance(name);
        replaced.put(signal, handle.invoke(null, signal, handler));
      }
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("this Java cannot handle signals", e);
    }
  }

  /// Returns at a signal, or when the thread is interrupted.
  void await() {
    try {
      asked.await();
    } catch (InterruptedException _) {
      // Not set again: the flush that follows must be able to use its files.
    }
  }

  @Override
  public void close() {
    try {
      for (Map.Entry<Object, Object> entry : replaced.entrySet()) {
        Object _ = handle.invoke(null, entry.getKey(), entry.getValue());
      }
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("this Java cannot handle signals", e);
    }
  }
}
