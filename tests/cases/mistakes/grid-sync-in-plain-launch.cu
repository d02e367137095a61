// grid.sync() works only under a cooperative launch.
#include <cooperative_groups.h>

__global__ void wait() {
    cooperative_groups::this_grid().sync();  // expect: assertion // says: cudaLaunchCooperativeKernel
}

int main() {
#ifdef FIXED
    cudaLaunchCooperativeKernel((void*)wait, 2, 32, nullptr);
#else
    wait<<<2, 32>>>();
#endif
    cudaDeviceSynchronize();
}
