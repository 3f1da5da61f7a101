package dev.backprop.data;

/** Turns a network's outputs into one target column's own units or labels, and back. */
public sealed interface Decoder permits NumberDecoder, LabelDecoder {
  /** The name of the column. */
  String column();

  /** How many outputs it reads. */
  int width();
}
