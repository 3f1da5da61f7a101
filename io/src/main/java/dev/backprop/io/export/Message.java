package dev.backprop.io.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.util.List;

/**
 * A protocol buffer that is built by field number. ONNX needs only two of the wire types, and
 * protobuf-java makes JDK 24 and later print warnings about {@code sun.misc.Unsafe}.
 */
final class Message {
  private static final int VARINT = 0;
  private static final int LENGTH_DELIMITED = 2;

  private final ByteArrayOutputStream out = new ByteArrayOutputStream();

  Message add(int field, long value) {
    varint(8L * field + VARINT);
    varint(value);
    return this;
  }

  Message add(int field, String text) {
    return add(field, text.getBytes(UTF_8));
  }

  Message add(int field, Message message) {
    return add(field, message.bytes());
  }

  Message add(int field, byte[] bytes) {
    varint(8L * field + LENGTH_DELIMITED);
    varint(bytes.length);
    out.writeBytes(bytes);
    return this;
  }

  Message addAll(int field, List<byte[]> values) {
    values.forEach(value -> add(field, value));
    return this;
  }

  Message addTexts(int field, List<String> texts) {
    texts.forEach(text -> add(field, text));
    return this;
  }

  byte[] bytes() {
    return out.toByteArray();
  }

  /** Seven bits at a time, the lowest first, with the top bit set while more follow. */
  private void varint(long value) {
    long rest = value;
    for (; (rest >>> 7) != 0; rest >>>= 7) {
      out.write((int) (rest & 0x7F) | 0x80);
    }
    out.write((int) rest);
  }
}
