package dev.backprop.report;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A matrix as shaded cells: blue above zero, and red below. Its caller keeps it small. */
final class Grid implements Chart {
  private final List<List<Object>> cells = new ArrayList<>();
  private final Map<String, Object> spec;

  /** Starts an empty matrix; {@code shade} says what the colour of a cell means. */
  Grid(String rowTitle, List<String> rows, String columnTitle, List<String> columns, String shade) {
    spec =
        Map.of(
            "kind",
            "grid",
            "x",
            Map.of("title", columnTitle, "names", columns),
            "y",
            Map.of("title", rowTitle, "names", rows),
            "shade",
            shade,
            "cells",
            cells);
  }

  /** Shades a cell. Its text is written in it where there is room, and shown on hover. */
  void set(int row, int column, double shade, String text) {
    cells.add(List.of(column, row, (float) shade, text));
  }

  @Override
  public Map<String, Object> spec() {
    return spec;
  }
}
