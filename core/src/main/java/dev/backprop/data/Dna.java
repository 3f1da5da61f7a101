package dev.backprop.data;

/** The letters of DNA. A letter is a mask of the bases it may be: A is 1, C 2, G 4 and T 8. */
public final class Dna {
  /** The IUPAC letter of each mask. */
  private static final String LETTERS = "-ACMGRSVTWYHKDBN";

  /** The mask of N, which is any base. */
  public static final int ANY = 15;

  private static final byte[] MASKS = new byte[128];

  static {
    for (int mask = 1; mask <= ANY; mask++) {
      MASKS[LETTERS.charAt(mask)] = (byte) mask;
      MASKS[Character.toLowerCase(LETTERS.charAt(mask))] = (byte) mask;
    }
    MASKS['U'] = MASKS['T'];
    MASKS['u'] = MASKS['T'];
  }

  private Dna() {}

  /** The mask of a letter in either case, or 0 if it is no base or ambiguity code. U is T. */
  public static int mask(int letter) {
    return letter >= 0 && letter < MASKS.length ? MASKS[letter] : 0;
  }

  public static char letter(int mask) {
    return LETTERS.charAt(mask);
  }

  /** The mask on the other strand. Reversing the four bits swaps A with T, and C with G. */
  public static int complement(int mask) {
    return Integer.reverse(mask) >>> 28;
  }

  /** What is wrong with the first letter that is no base or code; empty if all are. */
  static String fault(String sequence) {
    for (int i = 0; i < sequence.length(); i++) {
      if (mask(sequence.charAt(i)) == 0) {
        return "has %s at position %s, which is no base or IUPAC code"
            .formatted(Words.quote(sequence.substring(i, i + 1)), i + 1);
      }
    }
    return "";
  }
}
