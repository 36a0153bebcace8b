package wick.cli.sample;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.time.format.DateTimeFormatter.BASIC_ISO_DATE;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.time.LocalDate;
import wick.data.Decimals;

/// Prints one pair's quotes as TrueFX does: `EUU/UDD,20200102 07:15:42.309,1.30112,1.30113`.
final class QuoteWriter {
  private static final int LONGEST_LINE = 128;

  private final Pair pair;
  private final long priceUnit;
  private final OutputStream out;
  private final ByteBuffer buffer = ByteBuffer.allocate(1 << 16);
  private byte[] pairAndDate = {};

  QuoteWriter(Pair pair, OutputStream out) {
    this.pair = pair;
    this.priceUnit = Decimals.powerOfTen(pair.decimals());
    this.out = out;
  }

  void startDay(LocalDate day) {
    pairAndDate = (pair.name() + "," + BASIC_ISO_DATE.format(day) + " ").getBytes(US_ASCII);
  }

  void write(int milliOfDay, double bid, double ask) throws IOException {
    if (buffer.remaining() < LONGEST_LINE) {
      flush();
    }
    buffer.put(pairAndDate);
    digits(milliOfDay / 3_600_000, 2, ':');
    digits(milliOfDay / 60_000 % 60, 2, ':');
    digits(milliOfDay / 1_000 % 60, 2, '.');
    digits(milliOfDay % 1_000, 3, ',');
    price(bid, ',');
    price(ask, '\n');
  }

  void flush() throws IOException {
    out.write(buffer.array(), 0, buffer.position());
    buffer.clear();
  }

  private void price(double price, char after) {
    long scaled = Math.round(price * priceUnit);
    long whole = scaled / priceUnit;
    int width = 1;
    while (whole >= Decimals.powerOfTen(width)) {
      width++;
    }
    digits(whole, width, '.');
    digits(scaled % priceUnit, pair.decimals(), after);
  }

  private void digits(long value, int width, char after) {
    int start = buffer.position();
    long rest = value;
    for (int at = start + width - 1; at >= start; at--, rest /= 10) {
      buffer.put(at, (byte) ('0' + rest % 10));
    }
    buffer.position(start + width).put((byte) after);
  }
}
