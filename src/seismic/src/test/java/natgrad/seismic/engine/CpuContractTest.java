package natgrad.seismic.engine;

import natgrad.kernels.Backend;

class CpuContractTest extends BackendContract {
    @Override
    int randomCases() {
        return 8;
    }

    @Override
    Backend backend() {
        return Backends.cpu();
    }
}
