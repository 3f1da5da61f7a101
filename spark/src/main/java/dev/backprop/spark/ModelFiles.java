package dev.backprop.spark;

import dev.backprop.model.Model;
import dev.backprop.util.BadInputException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.SparkSession;

/** Model files on Hadoop's file systems. */
final class ModelFiles {
  private ModelFiles() {}

  static boolean exists(SparkSession spark, String path) throws IOException {
    return system(spark, path).exists(new Path(path));
  }

  static boolean isFile(SparkSession spark, String path) {
    try {
      return system(spark, path).getFileStatus(new Path(path)).isFile();
    } catch (IOException e) {
      throw failure("read", path, e);
    }
  }

  static Model read(SparkSession spark, String path) {
    try (InputStream in = system(spark, path).open(new Path(path))) {
      return Model.read(in);
    } catch (IOException e) {
      throw failure("read", path, e);
    }
  }

  /** Writes a new file. */
  static void write(SparkSession spark, Model model, String path) {
    try (OutputStream out = system(spark, path).create(new Path(path), false)) {
      model.write(out);
    } catch (IOException e) {
      throw failure("write", path, e);
    }
  }

  private static FileSystem system(SparkSession spark, String path) throws IOException {
    return new Path(path).getFileSystem(spark.sessionState().newHadoopConf());
  }

  private static BadInputException failure(String verb, String path, IOException cause) {
    return new BadInputException("cannot " + verb + " " + path + ": " + cause.getMessage(), cause);
  }
}
