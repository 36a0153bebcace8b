package wick.server.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URLDecoder;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.eclipse.jetty.http.HttpFields;
import org.eclipse.jetty.http.MultiPart;
import org.eclipse.jetty.io.Content;
import org.jspecify.annotations.Nullable;
import wick.data.Limits;
import wick.data.Text;
import wick.data.WickException;
import wick.read.archive.Delivery;
import wick.server.http.Code;
import wick.server.http.Refusal;
import wick.store.Inbox;

/// Puts the files of a `multipart/form-data` body into an inbox, as they arrive.
///
/// Jetty's parser swallows what its listener throws, so a failure is kept, and thrown later.
final class Upload extends MultiPart.AbstractPartsListener {
  private static final int BUFFER_BYTES = 256 << 10;
  private static final int PART_HEADER_BYTES = 32 << 10;
  private static final long NAME_CHARACTERS = 32 << 20;

  private final Inbox inbox;
  private final List<Delivery.Item> files = new ArrayList<>();
  private final List<String> skipped = new ArrayList<>();
  private Path content;
  private @Nullable FileChannel channel;
  private long nameCharacters;
  private boolean isComplete;
  private @Nullable RuntimeException failure;

  private Upload(Inbox inbox) {
    this.inbox = inbox;
    this.content = inbox.newFile();
  }

  static Delivery receive(@Nullable String contentType, InputStream body, Inbox inbox)
      throws IOException {
    boolean isForm =
        contentType != null
            && contentType.toLowerCase(Locale.ROOT).startsWith("multipart/form-data");
    String boundary = isForm ? MultiPart.extractBoundary(contentType) : null;
    if (boundary == null || boundary.isEmpty()) {
      throw new Refusal(
          Code.UNSUPPORTED_MEDIA_TYPE, "send the files as multipart/form-data, as curl -F does");
    }
    Upload upload = new Upload(inbox);
    try {
      return upload.read(new MultiPart.Parser(boundary, upload), body);
    } finally {
      upload.closeFile();
    }
  }

  private Delivery read(MultiPart.Parser parser, InputStream body) throws IOException {
    parser.setPartHeadersMaxLength(PART_HEADER_BYTES);
    parser.setMaxParts(-1);
    byte[] buffer = new byte[BUFFER_BYTES];
    for (int count = 0; count >= 0 && failure == null; ) {
      count = body.read(buffer);
      if (!isComplete) {
        parser.parse(
            count < 0
                ? Content.Chunk.EOF
                : Content.Chunk.from(ByteBuffer.wrap(buffer, 0, count), false));
      }
    }
    if (failure instanceof WickException) {
      // The disk has failed. A client that is still sending would not hear of it.
      body.transferTo(OutputStream.nullOutputStream());
    }
    if (failure != null) {
      throw failure;
    }
    if (!isComplete || files.isEmpty()) {
      throw new Refusal(Code.INVALID, "the body has no whole file");
    }
    return new Delivery(files, skipped);
  }

  @Override
  public void onPartHeaders() {
    if (getFileName() == null || getFileName().isEmpty()) {
      fail(new Refusal(Code.INVALID, "each part must be a named file; options go in the URL"));
    } else if (files.size() + skipped.size() == Limits.UPLOAD_FILES) {
      fail(tooMany(Text.format("%,d files", Limits.UPLOAD_FILES)));
    }
    try {
      channel = failure == null ? FileChannel.open(content, CREATE_NEW, WRITE) : null;
    } catch (IOException e) {
      fail(inbox.failure(e));
    }
  }

  @Override
  public void onPartContent(Content.Chunk chunk) {
    try {
      ByteBuffer bytes = chunk.getByteBuffer().slice();
      while (channel != null && bytes.hasRemaining()) {
        channel.write(bytes);
      }
    } catch (IOException e) {
      fail(inbox.failure(e));
    }
  }

  /// The header `Content-Location` may give a fuller path than the name does.
  @Override
  public void onPart(@Nullable String field, @Nullable String name, HttpFields headers) {
    closeFile();
    if (failure != null || name == null) {
      return;
    }
    try {
      String location = headers.get("Content-Location");
      String path =
          location == null ? name : URLDecoder.decode(location.replace("+", "%2B"), UTF_8);
      if ("skipped".equals(field)) {
        skipped.add(name);
      } else {
        files.add(new Delivery.Item(name, path.startsWith("/") ? path : "/" + path, content));
      }
      content = inbox.newFile();
      nameCharacters += name.length() + path.length();
      if (nameCharacters > NAME_CHARACTERS) {
        fail(tooMany((NAME_CHARACTERS >> 20) + " MiB of names"));
      }
    } catch (IllegalArgumentException _) {
      fail(new Refusal(Code.INVALID, "a part's Content-Location is not percent-encoded"));
    }
  }

  @Override
  public void onComplete() {
    isComplete = true;
  }

  @Override
  public void onFailure(Throwable cause) {
    fail(new Refusal(Code.INVALID, "the body is not whole, valid multipart/form-data"));
  }

  private void closeFile() {
    try (FileChannel _ = channel) {
      channel = null;
    } catch (IOException e) {
      fail(inbox.failure(e));
    }
  }

  private void fail(RuntimeException cause) {
    failure = requireNonNullElse(failure, cause);
  }

  private static Refusal tooMany(String limit) {
    return new Refusal(Code.TOO_LARGE, "a load may have " + limit + "; send fewer at a time");
  }
}
