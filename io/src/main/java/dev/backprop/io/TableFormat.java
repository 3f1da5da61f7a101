package dev.backprop.io;

/** The formats of tables. A file's format is found from its content, not its name. */
public enum TableFormat {
  AUTO,
  /** Text with any separator between the cells, spaces included. */
  CSV,
  XLSX,
  ARFF,
  LIBSVM,
  FANN,
  IDX,
  MAT,
  FASTA
}
