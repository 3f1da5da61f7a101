package dev.backprop.io.export;

import com.google.protobuf.ByteString;
import com.google.protobuf.UnknownFieldSet;
import com.google.protobuf.UnknownFieldSet.Field;
import java.util.List;

/** A protocol buffer that is built by field number, so that it needs no generated classes. */
final class Message {
  private final UnknownFieldSet.Builder fields = UnknownFieldSet.newBuilder();

  Message add(int field, long value) {
    fields.mergeField(field, Field.newBuilder().addVarint(value).build());
    return this;
  }

  Message add(int field, String text) {
    return add(field, ByteString.copyFromUtf8(text));
  }

  Message add(int field, Message message) {
    return add(field, message.bytes());
  }

  Message add(int field, ByteString bytes) {
    return addAll(field, List.of(bytes));
  }

  Message addAll(int field, List<ByteString> values) {
    Field.Builder repeated = Field.newBuilder();
    values.forEach(repeated::addLengthDelimited);
    fields.mergeField(field, repeated.build());
    return this;
  }

  ByteString bytes() {
    return fields.build().toByteString();
  }
}
