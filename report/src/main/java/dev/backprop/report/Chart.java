package dev.backprop.report;

import java.util.Map;

/** Something that {@code report.js} draws. Each kind bounds its size, however large its data. */
interface Chart {
  /** Maps, lists, arrays, text and numbers. The entry {@code kind} picks the drawing code. */
  Map<String, Object> spec();

  /** A sentence on what was left out to keep it readable; empty if nothing was. */
  default String omitted() {
    return "";
  }
}
