package wick.server.http;

/// One method on one path. A GET also answers HEAD.
///
/// @param path in which `{name}` stands for any one segment: see [Call#path]
public record Route(String method, String path, Access access, Endpoint endpoint) {
  @Override
  public String toString() {
    return method + " " + path;
  }
}
