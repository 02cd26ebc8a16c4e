package natgrad.seismic.wave;

import natgrad.kernels.Backend;

class CpuContractTest extends BackendContract {
    @Override
    Backend backend() {
        return Backends.cpu();
    }
}
