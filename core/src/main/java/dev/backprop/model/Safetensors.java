package dev.backprop.model;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.grack.nanojson.JsonArray;
import com.grack.nanojson.JsonObject;
import com.grack.nanojson.JsonWriter;
import dev.backprop.kernel.Precision;
import dev.backprop.util.BadInputException;
import dev.backprop.util.Checks;
import dev.backprop.util.JsonFields;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.CheckedOutputStream;

/**
 * A safetensors file whose metadata holds a description, and the CRC-32 of that description and of
 * all the data. The layout is a little-endian 64-bit length, that much JSON, and the data.
 */
record Safetensors(String description, Map<String, Tensor> tensors) {
  /** Numbers in row-major order, and the precision in which they are stored. */
  static final class Tensor {
    final Precision precision;
    final List<Integer> shape;
    final double[] values;

    Tensor(Precision precision, List<Integer> shape, double[] values) {
      this.precision = precision;
      this.shape = shape;
      this.values = values;
    }
  }

  private record Entry(
      String name, Precision precision, List<Integer> shape, long begin, long end) {}

  /** The limit of the format's own reader. */
  private static final int MAX_HEADER = 100_000_000;

  private static final String METADATA = "__metadata__";
  private static final int CHUNK = 1 << 13;

  void write(OutputStream out) throws IOException {
    // Wide numbers come first, so that every tensor is aligned.
    List<Map.Entry<String, Tensor>> ordered = new ArrayList<>(tensors.entrySet());
    ordered.sort(Comparator.comparingInt(entry -> -entry.getValue().precision.bytes()));
    CRC32 checksum = startChecksum(description);
    OutputStream summing = new CheckedOutputStream(OutputStream.nullOutputStream(), checksum);
    JsonObject metadata = new JsonObject();
    JsonObject header = new JsonObject(Map.of(METADATA, metadata));
    long offset = 0;
    for (var named : ordered) {
      Tensor tensor = named.getValue();
      long end = offset + (long) tensor.values.length * tensor.precision.bytes();
      JsonObject entry = new JsonObject();
      entry.put("dtype", "F" + 8 * tensor.precision.bytes());
      entry.put("shape", tensor.shape);
      entry.put("data_offsets", JsonArray.from(offset, end));
      header.put(named.getKey(), entry);
      writeValues(tensor, summing);
      offset = end;
    }
    metadata.put("backprop", description);
    metadata.put("crc32", Long.toString(checksum.getValue()));
    byte[] json = JsonWriter.string(header).getBytes(UTF_8);
    Checks.require(
        json.length <= MAX_HEADER,
        "a model's description must be at most " + MAX_HEADER + " bytes",
        json.length);
    byte[] padding = " ".repeat(-json.length & 7).getBytes(UTF_8);
    byte[] length = new byte[Long.BYTES];
    littleEndian(length).putLong((long) json.length + padding.length);
    out.write(length);
    out.write(json);
    out.write(padding);
    for (var named : ordered) {
      writeValues(named.getValue(), out);
    }
  }

  private static void writeValues(Tensor tensor, OutputStream out) throws IOException {
    byte[] buffer = new byte[CHUNK * Double.BYTES];
    ByteBuffer chunk = littleEndian(buffer);
    for (int from = 0; from < tensor.values.length; from += CHUNK) {
      for (int i = from; i < Math.min(from + CHUNK, tensor.values.length); i++) {
        if (tensor.precision == Precision.FLOAT32) {
          chunk.putFloat((float) tensor.values[i]);
        } else {
          chunk.putDouble(tensor.values[i]);
        }
      }
      out.write(buffer, 0, chunk.position());
      chunk.clear();
    }
  }

  /** Reads to the end of the stream. Memory is taken only for bytes that have arrived. */
  static Safetensors read(InputStream in) throws IOException {
    JsonFields header = readHeader(in);
    if (!header.has(METADATA) || !header.object(METADATA).has("backprop")) {
      throw notAModel("it is a safetensors file without a Backprop description");
    }
    JsonFields metadata = header.object(METADATA);
    String description = metadata.text("backprop");
    List<Entry> entries = new ArrayList<>();
    for (String name : header.names()) {
      if (!name.equals(METADATA)) {
        entries.add(entry(name, header.object(name)));
      }
    }
    entries.sort(Comparator.comparingLong(Entry::begin).thenComparingLong(Entry::end));

    CRC32 checksum = startChecksum(description);
    InputStream data = new CheckedInputStream(in, checksum);
    Map<String, Tensor> tensors = new HashMap<>();
    long offset = 0;
    for (Entry entry : entries) {
      Checks.require(entry.begin == offset, entry.name + " must start at " + offset, entry.begin);
      tensors.put(entry.name, new Tensor(entry.precision, entry.shape, readValues(entry, data)));
      offset = entry.end;
    }
    if (data.read() >= 0) {
      throw new BadInputException("it has bytes after its last tensor");
    }
    if (!metadata.text("crc32").equals(Long.toString(checksum.getValue()))) {
      throw new BadInputException("its checksum does not match");
    }
    return new Safetensors(description, tensors);
  }

  private static JsonFields readHeader(InputStream in) throws IOException {
    byte[] start = in.readNBytes(Long.BYTES + 1);
    if (start.length == 0) {
      throw notAModel("it is empty");
    }
    long length = littleEndian(Arrays.copyOf(start, Long.BYTES)).getLong();
    if (start.length <= Long.BYTES
        || start[Long.BYTES] != '{'
        || length < 2
        || length > MAX_HEADER) {
      throw notAModel("it does not start as a model file does");
    }
    byte[] rest = in.readNBytes((int) length - 1);
    if (rest.length < length - 1) {
      throw new BadInputException("it ends within its header");
    }
    return JsonFields.parse("{" + new String(rest, UTF_8));
  }

  private static Entry entry(String name, JsonFields fields) {
    String type = fields.text("dtype");
    Checks.require(type.equals("F32") || type.equals("F64"), "a dtype must be F32 or F64", type);
    Precision precision = type.equals("F32") ? Precision.FLOAT32 : Precision.FLOAT64;
    List<Integer> shape = fields.integers("shape");
    double count = 1;
    for (int size : shape) {
      Checks.require(size >= 0, "a tensor's size must not be negative", size);
      count *= size;
    }
    double[] offsets = fields.numbers("data_offsets");
    if (count > Checks.MAX_ARRAY
        || offsets.length != 2
        || offsets[1] - offsets[0] != count * precision.bytes()) {
      throw new BadInputException("the shape and the offsets of " + name + " disagree");
    }
    return new Entry(name, precision, shape, (long) offsets[0], (long) offsets[1]);
  }

  private static double[] readValues(Entry entry, InputStream in) throws IOException {
    int bytes = entry.precision.bytes();
    int count = (int) ((entry.end - entry.begin) / bytes);
    double[] values = new double[Math.min(count, CHUNK)];
    byte[] buffer = new byte[values.length * bytes];
    ByteBuffer chunk = littleEndian(buffer);
    for (int from = 0; from < count; from += Math.min(CHUNK, count - from)) {
      int numbers = Math.min(CHUNK, count - from);
      if (in.readNBytes(buffer, 0, numbers * bytes) < numbers * bytes) {
        throw new BadInputException("it ends within " + entry.name);
      }
      if (from + numbers > values.length) {
        values = Arrays.copyOf(values, (int) Math.min(count, 4L * values.length));
      }
      for (int i = 0; i < numbers; i++) {
        values[from + i] =
            bytes == Float.BYTES ? chunk.getFloat(i * bytes) : chunk.getDouble(i * bytes);
      }
    }
    return values;
  }

  private static CRC32 startChecksum(String description) {
    CRC32 checksum = new CRC32();
    checksum.update(description.getBytes(UTF_8));
    return checksum;
  }

  private static ByteBuffer littleEndian(byte[] bytes) {
    return ByteBuffer.wrap(bytes).order(LITTLE_ENDIAN);
  }

  private static Unreadable notAModel(String reason) {
    return new Unreadable(
        "is not a Backprop model: " + reason + "; name a file that 'train' or 'import' wrote");
  }
}
