// All blocks of a cooperative launch have to fit on the GPU at once.
__global__ void work() {}

int main() {
    int blocks = 1 << 16;
#ifdef FIXED
    int threads;
    cudaOccupancyMaxPotentialBlockSize(&blocks, &threads, work);
#endif
    cudaLaunchCooperativeKernel((void*)work, blocks, 1024, nullptr);  // expect: api-error // says: at once
    cudaDeviceSynchronize();
}
