package wick.read.layout;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.Charset;
import java.util.List;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.io.input.ReaderInputStream;
import wick.data.Text;
import wick.read.text.Dialect;
import wick.read.text.Lines;

/// Where a text file's rows are and how they are cut.
///
/// @param dataOffset where the first row starts, in bytes of UTF-8
/// @param dataLine how many lines come before it
/// @param header the header's cells, so that a repeat of it can be passed over
public record TextForm(
    Charset charset,
    Dialect dialect,
    int cells,
    long dataOffset,
    long dataLine,
    List<String> header) {

  /// The charset that a byte-order mark at the start of `head` names, else UTF-8.
  static Charset charsetOf(byte[] head) throws IOException {
    // No mark but UTF-8's starts with a lower byte, and most files need not load the library.
    if (head.length == 0 || (head[0] & 0xFF) < 0xFE) {
      return UTF_8;
    }
    try (BOMInputStream marked =
        BOMInputStream.builder()
            .setByteArray(head)
            .setByteOrderMarks(ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
            .get()) {
      return marked.hasBOM() ? Charset.forName(marked.getBOMCharsetName()) : UTF_8;
    }
  }

  static InputStream asUtf8(InputStream in, Charset charset) throws IOException {
    return charset.equals(UTF_8)
        ? in
        : ReaderInputStream.builder()
            .setReader(new InputStreamReader(in, charset.newDecoder()))
            .setCharset(UTF_8)
            .get();
  }

  /// Whether a line that is not a good row is harmless: blank, a remark, or the header again.
  public boolean isFiller(String line) {
    return Lines.isRemark(line)
        || Text.lettersAndDigits(line).equals(Text.lettersAndDigits(String.join("", header)));
  }

  /// The file's rows as UTF-8, given all its bytes. Closes `content` if it fails.
  public InputStream rows(InputStream content) throws IOException {
    try {
      InputStream text = asUtf8(content, charset);
      text.skipNBytes(dataOffset);
      return text;
    } catch (IOException | RuntimeException e) {
      content.close();
      throw e;
    }
  }
}
