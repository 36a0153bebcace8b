package wick.cli;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static wick.cli.Run.wick;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.Arrays;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final String[] LAYERS =
      Stream.of(
              "data", "parquet", "read", "write", "sort", "bars", "store", "query", "fetch",
              "change", "options", "journal", "live", "", "manage", "flux", "server", "cli")
          .map(name -> name.isEmpty() ? "wick" : "wick." + name + "..")
          .toArray(String[]::new);
  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("wick");

  @Test
  void eachPackageUsesOnlyThoseBeforeIt() {
    classes().should().resideInAnyPackage(LAYERS).check(CLASSES);
    for (int layer = 0; layer < LAYERS.length - 1; layer++) {
      noClasses()
          .that()
          .resideInAPackage(LAYERS[layer])
          .should()
          .dependOnClassesThat()
          .resideInAnyPackage(Arrays.copyOfRange(LAYERS, layer + 1, LAYERS.length))
          .check(CLASSES);
    }
  }

  @Test
  void noPackagesFormACycle() {
    slices().matching("wick.(**)").should().beFreeOfCycles().check(CLASSES);
  }
}
