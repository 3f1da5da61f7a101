package dev.backprop.cli;

import dev.backprop.data.Numbers;
import dev.backprop.io.CsvWriter;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A result of text and numbers, to print as CSV or as JSON. */
record ResultRows(List<String> header, List<List<Object>> rows) {
  void writeCsv(PrintWriter out) {
    CsvWriter csv = new CsvWriter(out);
    header.forEach(csv::text);
    csv.endRow();
    for (List<Object> row : rows) {
      row.forEach(csv::cell);
      csv.endRow();
    }
    csv.flush();
  }

  List<Map<String, Object>> toMaps() {
    List<Map<String, Object>> maps = new ArrayList<>();
    for (List<Object> row : rows) {
      Map<String, Object> named = new LinkedHashMap<>();
      for (int i = 0; i < row.size(); i++) {
        named.putIfAbsent(header.get(i), row.get(i));
      }
      maps.add(named);
    }
    return maps;
  }

  /** A time as a number if it is one, so that a negative one is not taken for a formula. */
  static Object time(String text) {
    double number = Numbers.parse(text);
    return Double.isNaN(number) ? text : number;
  }
}
