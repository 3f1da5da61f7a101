package dev.backprop.cli;

import static com.tngtech.archunit.core.domain.JavaModifier.PUBLIC;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final String ROOT = "dev.backprop";

  /** From the top down. The empty name is the root package, with the entry point for Java. */
  private static final List<String> LAYERS =
      List.of(
          "cli",
          "report",
          "io",
          "dynamics",
          "",
          "toolbox",
          "series",
          "model",
          "data",
          "train",
          "net",
          "kernel",
          "util");

  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .withImportOption(location -> !location.contains("/dev/backprop/testing/"))
          .importPackages(ROOT);

  private static int depth(JavaClass type) {
    String layer = type.getPackageName().replaceFirst("^dev\\.backprop\\.?(\\w*).*", "$1");
    assertThat(LAYERS).as("the layer of %s", type).contains(layer);
    return LAYERS.indexOf(layer);
  }

  @Test
  void importsPointDown() {
    assertThat(CLASSES.contain(Main.class)).isTrue();
    assertThat(
            CLASSES.stream()
                .flatMap(type -> type.getDirectDependenciesFromSelf().stream())
                .filter(use -> use.getTargetClass().getPackageName().startsWith(ROOT))
                .filter(use -> depth(use.getTargetClass()) < depth(use.getOriginClass())))
        .isEmpty();
  }

  @Test
  void packagesFormNoCycle() {
    slices().matching(ROOT + ".(**)").should().beFreeOfCycles().check(CLASSES);
  }

  @Test
  void onlyTheKernelKnowsVectors() {
    noClasses()
        .that()
        .resideOutsideOfPackage(ROOT + ".kernel..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("jdk.incubator..")
        .check(CLASSES);
  }

  @Test
  void publicNamesAreUnique() {
    assertThat(
            CLASSES.stream()
                .filter(type -> type.isTopLevelClass() && type.getModifiers().contains(PUBLIC))
                .map(JavaClass::getSimpleName))
        .contains("Network")
        .doesNotHaveDuplicates();
  }
}
