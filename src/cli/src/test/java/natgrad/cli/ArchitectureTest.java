package natgrad.cli;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArchitectureTest {
    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("natgrad");

    @ParameterizedTest
    @CsvSource({
        "jdk.incubator.vector.., natgrad.kernels.cpu..",
        "uk.ac.manchester.., natgrad.kernels.tornado..",
        "natgrad.kernels.cpu.., natgrad.kernels.cpu..",
        "natgrad.kernels.tornado.., natgrad.kernels.tornado..",
        "natgrad.cli.., natgrad.cli..",
        "picocli.., natgrad.cli..",
        "org.jfree.., natgrad.cli..",
        "java.awt.., natgrad.cli..",
        "org.tomlj.., natgrad.cli.job.."
    })
    void hasOneUser(String used, String user) {
        noClasses()
                .that()
                .resideOutsideOfPackage(user)
                .should()
                .dependOnClassesThat()
                .resideInAPackage(used)
                .check(PRODUCT);
    }

    @ParameterizedTest
    @CsvSource({
        "natgrad.core.., natgrad.seismic..",
        "natgrad.core.., natgrad.kernels..",
        "natgrad.kernels.., natgrad.seismic..",
        "natgrad.kernels.., natgrad.core..",
        "natgrad.seismic.engine.., natgrad.seismic.invert..",
        // The truth, and how near a model is to it, cannot reach an inversion.
        "natgrad.seismic.invert.., natgrad.seismic.synthetic.."
    })
    void knowsNothingOf(String part, String other) {
        noClasses()
                .that()
                .resideInAPackage(part)
                .should()
                .dependOnClassesThat()
                .resideInAPackage(other)
                .check(PRODUCT);
    }

    @Test
    void modulesFormNoCycle() {
        slices().matching("natgrad.(*)..").should().beFreeOfCycles().check(PRODUCT);
    }
}
