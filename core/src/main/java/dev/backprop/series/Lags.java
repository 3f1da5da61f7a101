package dev.backprop.series;

import static dev.backprop.util.Checks.require;

import dev.backprop.net.Link;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The steps back at which a network sees a signal, in rising order. Lag k at time t is t - k. */
public record Lags(List<Integer> steps) {
  /** The most lags of one signal. */
  public static final int MAX_COUNT = 5_000;

  public static final Lags NONE = new Lags(List.of());

  private static final Pattern RANGE = Pattern.compile("(\\d{1,9})(?:(?::|-|\\.\\.)(\\d{1,9}))?");

  public Lags {
    steps = List.copyOf(new TreeSet<>(steps));
    requireCount(steps.size());
    for (int lag : steps) {
      require(lag >= 0 && lag <= Link.MAX_DELAY, "a lag must be from 0 to " + Link.MAX_DELAY, lag);
    }
  }

  public static Lags of(int... steps) {
    return new Lags(Arrays.stream(steps).boxed().toList());
  }

  /** Every lag from the first to the last. */
  public static Lags range(int first, int last) {
    require(first <= last, "a range of lags must rise", first + ":" + last);
    requireCount(last - (long) first + 1);
    return new Lags(IntStream.rangeClosed(first, last).boxed().toList());
  }

  /** Reads lags and ranges of them, such as {@code 1:3,12,24}. */
  public static Lags parse(String text) {
    Lags lags = NONE;
    for (String part : text.replaceAll("[\\[\\]]", "").strip().split("[,\\s]+", -1)) {
      Matcher range = RANGE.matcher(part);
      require(range.matches(), "lags must be written like 1:12 or 1,2,12", "'" + text + "'");
      int first = Integer.parseInt(range.group(1));
      lags =
          lags.and(range(first, range.group(2) == null ? first : Integer.parseInt(range.group(2))));
    }
    return lags;
  }

  private static void requireCount(long count) {
    require(count <= MAX_COUNT, "the number of lags must be at most " + MAX_COUNT, count);
  }

  /** These lags and some more. */
  public Lags and(Lags more) {
    return new Lags(Stream.concat(steps.stream(), more.steps.stream()).toList());
  }

  public int count() {
    return steps.size();
  }

  /** The longest lag, or 0 if there is none. */
  public int longest() {
    return steps.isEmpty() ? 0 : steps.get(steps.size() - 1);
  }

  /** Refuses lag 0: a value cannot be predicted from itself. */
  Lags requireFeedback() {
    require(!steps.contains(0), "a lag of the target must be at least 1", 0);
    return this;
  }

  /** A link for each lag. */
  List<Link> links(Link source) {
    List<Link> links = new ArrayList<>();
    steps.forEach(lag -> links.add(source.delayed(lag)));
    return links;
  }

  /** The form that {@link #parse} reads. */
  @Override
  public String toString() {
    StringJoiner text = new StringJoiner(",");
    for (int from = 0, to = 0; from < count(); from = ++to) {
      while (to + 1 < count() && steps.get(to + 1) == steps.get(to) + 1) {
        to++;
      }
      text.add(steps.get(from) + (to > from ? ":" + steps.get(to) : ""));
    }
    return text.toString();
  }
}
