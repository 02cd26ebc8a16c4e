package natgrad.seismic.wave;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import natgrad.kernels.Backend;
import org.junit.jupiter.api.Test;

class TornadoContractTest extends BackendContract {
    @Override
    Backend backend() {
        // With the SDK, a missing device is a failure and not a reason to skip.
        assumeTrue(ModuleLayer.boot().findModule("tornado.runtime").isPresent(), "TornadoVM's SDK is not installed");
        return Backends.select("tornado");
    }

    @Test
    void passesTheCheckThatGuardsAGpu() {
        Backend backend = backend();
        assertThatCode(() -> DeviceCheck.requireAgreement(backend)).doesNotThrowAnyException();
    }
}
