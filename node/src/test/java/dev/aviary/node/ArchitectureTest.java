package dev.aviary.node;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;

import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.junit.AnalyzeClasses;
import com.tngtech.archunit.junit.ArchTest;
import com.tngtech.archunit.lang.ArchRule;

/** The lines between the modules, and those within them that the build cannot see. */
@AnalyzeClasses(packages = "dev.aviary", importOptions = ImportOption.DoNotIncludeTests.class)
class ArchitectureTest {
    @ArchTest
    static final ArchRule MODULES_DEPEND_ONE_WAY = layeredArchitecture()
            .consideringOnlyDependenciesInLayers()
            .ensureAllClassesAreContainedInArchitecture()
            .layer("shared")
            .definedBy("dev.aviary.shared..")
            .layer("worker")
            .definedBy("dev.aviary.worker..")
            .layer("coordinator")
            .definedBy("dev.aviary.coordinator..")
            .layer("flight-server")
            .definedBy("dev.aviary.flight..")
            .layer("node")
            .definedBy("dev.aviary.node..")
            .whereLayer("shared")
            .mayNotAccessAnyLayer()
            .whereLayer("worker")
            .mayOnlyAccessLayers("shared")
            .whereLayer("coordinator")
            .mayOnlyAccessLayers("shared")
            .whereLayer("flight-server")
            .mayOnlyAccessLayers("shared", "coordinator")
            .whereLayer("node")
            .mayNotBeAccessedByAnyLayer();

    @ArchTest
    static final ArchRule ONLY_THE_SQL_FRONT_END_SEES_CALCITE = noClasses()
            .that()
            .resideOutsideOfPackage("dev.aviary.coordinator.sql..")
            .should()
            .dependOnClassesThat()
            .resideInAPackage("org.apache.calcite..");

    @ArchTest
    static final ArchRule KERNELS_AND_OPERATORS_KNOW_NOTHING_OF_ACTORS = noClasses()
            .that()
            .resideInAnyPackage(
                    "dev.aviary.worker.*..",
                    "dev.aviary.shared.column..",
                    "dev.aviary.shared.function..",
                    "dev.aviary.shared.parquet..")
            .should()
            .dependOnClassesThat()
            .resideInAPackage("org.apache.pekko..");

    @ArchTest
    static final ArchRule ONLY_THE_EDGES_SPEAK_FLIGHT_SQL = noClasses()
            .that()
            .resideOutsideOfPackages("dev.aviary.flight..", "dev.aviary.node.shell..")
            .should()
            .dependOnClassesThat()
            .resideInAPackage("org.apache.arrow.flight.sql..");

    @ArchTest
    static final ArchRule DUCKDB_IS_NO_PART_OF_THE_PRODUCT =
            noClasses().should().dependOnClassesThat().resideInAPackage("org.duckdb..");
}
