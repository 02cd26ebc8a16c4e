package natgrad.seismic.engine;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import natgrad.kernels.Backend;

class TornadoContractTest extends BackendContract {
    /** One GPU, or else the first device. With the SDK, having none is a failure and not a reason to skip. */
    static Backend device() {
        assumeTrue(ModuleLayer.boot().findModule("tornado.runtime").isPresent(), "TornadoVM's SDK is not installed");
        return Backends.devices(System.getProperty("natgrad.device", "tornado")).getFirst();
    }

    @Override
    int randomCases() {
        return 4;
    }

    @Override
    Backend backend() {
        return device();
    }
}
