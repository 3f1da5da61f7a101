package dev.backprop.io;

import static dev.backprop.io.Samples.read;
import static dev.backprop.io.Samples.show;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.backprop.data.Table;
import dev.backprop.testing.Outside;
import dev.backprop.util.BadInputException;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DelimitedTest {
  @ParameterizedTest
  @ValueSource(strings = {"iris", "concrete", "splice", "sunspots"})
  void resavedExamplesGiveTheSameTable(String name) throws IOException {
    String whole = Files.readString(Outside.project("examples/" + name + ".csv"));
    String text = String.join("\n", whole.lines().limit(150).toList()) + "\n";
    String header = text.substring(0, text.indexOf('\n') + 1);
    String rows = text.substring(header.length());
    String bare = header.replaceAll("[^,\n]", "");
    Map<String, String> copies = new LinkedHashMap<>();
    copies.put("CRLF and a byte order mark", "\ufeff" + text.replace("\n", "\r\n"));
    copies.put("CR, and none at the end", text.strip().replace('\n', '\r'));
    copies.put("tabs", text.replace(',', '\t'));
    copies.put("bars", text.replace(',', '|'));
    copies.put("spaces", " " + text.replace(",", "   "));
    copies.put("semicolons and decimal commas", text.replace(',', ';').replace('.', ','));
    copies.put("spaces and decimal commas", text.replace(',', ' ').replace('.', ','));
    copies.put("quotes", text.replaceAll("[^,\n]+", "\"$0\""));
    copies.put("quoted decimal commas", text.replaceAll("[^,\n]+", "\"$0\"").replace('.', ','));
    copies.put("spaces before quotes", text.replaceAll("[^,\n]+", "\"$0\"").replace(",", ", "));
    copies.put("empty columns", text.replaceAll("(?m)^(.+)$", ",$1,,"));
    copies.put("empty rows", "\n" + header + "  \n" + rows + bare + bare + "\n");
    copies.put("a title", "Results, as of May\n\n" + text);
    copies.put("a padded title", "Results" + bare + bare + text);
    copies.put("export details", "Exported,2024-05-01\nRows,149\n\n" + text);
    copies.put("comments", "# Made by a logger, v2\n# Units: SI\n" + text);
    copies.put("a hint for Excel", "sep=;\n" + text.replace(',', ';'));
    copies.put("a code fence", "```csv\n" + text + "```\n");
    copies.put("a footnote", text + "\nSource: our lab\n");
    copies.put("a rule", header + header.replaceAll("[^,\n]+", "-") + rows);
    String expected = show(read(text));
    copies.forEach((change, copy) -> assertThat(show(read(copy))).as(change).isEqualTo(expected));
    assertThat(show(read(("\ufeff" + text).getBytes(UTF_16LE)))).isEqualTo(expected);
    assertThat(show(read(Samples.gzip(text.getBytes(UTF_8))))).isEqualTo(expected);
    Table headless = read(rows);
    assertThat(headless.origin().named()).isFalse();
    assertThat(show(headless)).endsWith(expected.substring(header.length()));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '@',
      quoteCharacter = '`',
      textBlock =
          """
          1|2|3                                   @ column1|1|2|3|N
          1,2                                     @ column1,column2|1,2|NN
          x,y|1,2                                 @ x,y|1,2|NN
          x,y|,2|NA,3|1,4                         @ x,y|,2|,3|1,4|NN
          x,y|NA,NA|1,4|2,5                       @ x,y|,|1,4|2,5|NN
          level|1,5|2|2,25                        @ level|1.5|2|2.25|N
          city|New York|San Jose|Los Angeles      @ city|New York|San Jose|Los Angeles|C
          when|2024-01-01 10:00|2024-01-02 11:00  @ when|2024-01-01T10:00:00|2024-01-02T11:00:00|D
          a,b|red,hot|blue,cold|red,cold          @ a,b|red,hot|blue,cold|red,cold|CC
          x,y|1,y|2,n|3,y                         @ x,y|1,y|2,n|3,y|NB
          mass,length|kg,m|1,2|3,4                @ mass,length|1,2|3,4|NN
          t,v|(s),(m/s)|1,2|3,4                   @ t,v|1,2|3,4|NN
          in,,out|a,b,c|1,2,3|4,5,6               @ a,b,c|1,2,3|4,5,6|NNN
          x,y|1,2|x,y|3,4|5,6|Total,12            @ x,y|1,2|3,4|5,6|NN
          k,y|a,2|Total,3|b,4|Total,5             @ k,y|a,2|Total,3|b,4|Total,5|CN
          ,x,x|0,5,6|1,7,8                        @ column1,x,x_3|0,5,6|1,7,8|NNN
          0,1,2,3|.5,1,2,3|.7,3,2,1               @ 0,1,2,3|0.5,1,2,3|0.7,3,2,1|NNNN
          land,2020,2021|a,5,6|b,7,8|a,1,2        @ land,2020,2021|a,5,6|b,7,8|a,1,2|CNN
          id,400,500|1,.5,.6|2,.7,.8              @ id,400,500|1,0.5,0.6|2,0.7,0.8|NNN
          `# x y|1 2|# a pause|3 4`               @ x,y|1,2|3,4|NN
          `"a" "b"|"1" 5 "x y"|"2" 6 "z"`         @ column1,a,b|1,5,x y|2,6,z|NNC
          a;b|1.234;0,5|2.345;1,25                @ a,b|1234,0.5|2345,1.25|NN
          a,b|"1,234",x|"2,345",z                 @ a,b|1234,x|2345,z|NC
          a;b|1,234;x|2,345;z                     @ a,b|"1,234",x|"2,345",z|?C
          a,b|1,"x|y ""z"" w"|2,5" nail           @ a,b|1,"x|y ""z"" w"|2,"5"" nail"|NC
          a,b|1,x;y;z|2,x;w;z                     @ a,b|1,x;y;z|2,x;w;z|NC
          3 2 1|4 5 6|7 8 9                       @ column1,column2,column3|3,2,1|4,5,6|7,8,9|NNN
          1 10:30|2 11:45                         @ column1,column2|1,10:30:00|2,11:45:00|NT
          """)
  void findsTheTable(String lines, String expected) {
    assertThat(show(read(lines.replace('|', '\n')))).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '@',
      quoteCharacter = '`',
      textBlock =
          """
          1,2|3,4                  @ header    @ yes          @ 1,2|3,4|NN
          a,b|c,d                  @ header    @ NO           @ column1,column2|a,b|c,d|CC
          9,9|x,y|1,2              @ skip      @ 1            @ x,y|1,2|NN
          x:y|1:2                  @ separator @ :            @ x,y|1,2|NN
          a;b|1,234;x              @ decimal   @ Comma        @ a,b|1.234,x|NC
          a;b|1,234;x              @ decimal   @ point        @ a,b|1234,x|NC
          d,y|01/02/2024,1         @ dates     @ mdy          @ d,y|2024-01-02,1|DN
          a;b|-200,0;x|1,5;none    @ missing   @ -200,None    @ a,b|,x|1.5,|NC
          zip,d|01234,20240201     @ kind      @ ZIP=category,2=date @ zip,d|01234,2024-02-01|CD
          """)
  void optionsSettleWhatIsOpen(String lines, String option, String value, String expected) {
    assertThat(show(read(lines.replace('|', '\n'), option, value))).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '@',
      quoteCharacter = '`',
      textBlock =
          """
          ``                          @ file is empty
          `| |`                       @ file has no rows of data
          x,y                         @ file has no rows of data
          a,b,c|1,2,3|4,5|6,7,8       @ file, line 3: the row has 2 cells, but the table has 3
          a,b,c|1,2|3,4,5|6,7,8       @ file, line 2: the row has 2 cells
          a,b,c|1,2,3|4,5             @ file, line 3: the row has 2 cells
          a,b,c|1,2|3,4|5,6           @ file, line 2: the row has 2 cells
          a,b|1,2|3,4,5|6,7           @ file, line 3: the row has 3 cells
          a,b|1,2,3|4,5,6|7,8,9       @ file, line 2: the row has 3 cells
          1 5 3|4 5|6 7 8|9 1 2        @ file, line 2: the row has 2 cells
          a,b|1,2|oops|3,4|5,6        @ file, line 3: the row has 1 cell
          a,b|1,x|2,"y|3,z|4,w|       @ file, line 3: a quoted cell is not closed
          a,b|1,"x"y|2,z              @ file, line 2: a quoted cell
          {"a": 1}                    @ looks like JSON
          <!DOCTYPE html>|<p>a,b      @ looks like a web page
          """)
  void refusesWithThePlace(String lines, String message) {
    assertThatThrownBy(() -> read(lines.replace('|', '\n')))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(message);
  }

  @Test
  void anotherEncodingIsNamedNotGuessed() {
    byte[] bytes = "café,y\nü,1\n".getBytes(ISO_8859_1);
    assertThatThrownBy(() -> read(bytes)).hasMessageContaining("--encoding windows-1252");
    assertThat(show(read(bytes, "encoding", "windows-1252"))).isEqualTo("café,y|ü,1|CN");
  }

  @Test
  void aStrayWordFarDownIsFoundWithItsLine() {
    StringBuilder text = new StringBuilder("x,y\n");
    for (int row = 0; row < 3000; row++) {
      text.append(row).append(',').append(row == 2500 ? "fault" : row + ".5").append('\n');
    }
    assertThat(read(text.toString()).column("y").doubt().orElseThrow())
        .startsWith("file, line 2502, column 'y': 'fault' is not a number");
    assertThat(read(text.toString(), "missing", "fault").column("y").number(2499))
        .isEqualTo(2499.5);
  }

  @Test
  void aLongColumnOfDatesMayHaveGapsOtherSpellingsAndStrays() {
    StringBuilder text = new StringBuilder("day,y\n");
    for (int day = 1; day <= 31; day++) {
      text.append(LocalDate.of(2024, 1, day)).append(",1\n");
    }
    assertThat(show(read(text + "NA,1\n2 Feb 2024,1\n")))
        .endsWith("|2024-01-31,1|,1|2024-02-02,1|DN");
    assertThat(show(read(text + "13/02/2024,1\n", "kind", "day=date")))
        .endsWith("|2024-01-31,1|2024-02-13,1|DN");
    assertThat(read(text + "2024-02-30,1\n").column("day").doubt().orElseThrow())
        .contains("line 33", "not a date");
  }

  @Test
  void aLargeFileKeepsItsOrderItsFooterAndItsFirstFault() {
    StringBuilder text = new StringBuilder("x,y\n");
    for (int row = 0; row < 150_000; row++) {
      text.append(row).append(",a\n");
    }
    Table table = read(text + "Source: us\n");
    assertThat(table.column("x").toNumbers())
        .isEqualTo(IntStream.range(0, 150_000).asDoubleStream().toArray());
    assertThat(table.origin().notes())
        .containsExactly("skipped line 150002 of file, below the table");
    assertThatThrownBy(() -> read(text + "1,\"b\"c\n"))
        .hasMessageContaining("line 150002: a quoted");
    assertThatThrownBy(() -> read(text + "1,b,c\n1,\"b\"c\n"))
        .hasMessageContaining("line 150002: the row");
  }

  @Test
  void numbersAreRoundedAsJavaRoundsThem() {
    Random random = new Random(1);
    for (int trial = 0; trial < 10_000; trial++) {
      double value = random.nextGaussian() * Math.pow(10, random.nextInt(20) - 8);
      String text =
          String.format(
              Locale.ROOT, "%." + random.nextInt(19) + (trial % 4 == 0 ? "e" : "f"), value);
      char mark = trial % 3 == 0 ? ',' : '.';
      assertThat(Digits.parse(text.replace('.', mark).toCharArray(), 0, text.length(), mark))
          .isEqualTo(Double.parseDouble(text));
    }
  }

  @Test
  void aFolderOrAnAbsentFileIsNamed() {
    assertThatThrownBy(() -> Tables.read(Path.of("absent.csv")))
        .hasMessage("there is no file absent.csv");
    assertThatThrownBy(() -> Tables.read(Outside.project("examples")))
        .hasMessageContaining("is a folder");
  }

  @Test
  void writtenTextStaysText() {
    StringWriter out = new StringWriter();
    CsvWriter csv = new CsvWriter(out);
    csv.text("=cmd()").text("@a").text("-1+2").text("-1").text("a,\"b\"\n").endRow();
    csv.number(0.1).cell(0.1).number(3).number(Double.NaN).text(null).endRow().flush();
    assertThat(out.toString()).isEqualTo("'=cmd(),'@a,'-1+2,-1,\"a,\"\"b\"\"\n\"\n0.1,0.1,3,,\n");
  }
}
