package dev.backprop.io.export;

/** A vector of one case, assigned once. Its name is unique in its routine. */
record Vec(String name, int size) {
  Expr.Read all() {
    return new Expr.Read(this, 0, size);
  }
}
