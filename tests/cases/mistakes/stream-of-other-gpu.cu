// A kernel on GPU 1 is launched into a stream made on GPU 0.
// options: --gpus 2
__global__ void nothing() {}

int main()
{
    cudaStream_t s[2];
    for (int g = 0; g < 2; g++) {
#ifdef FIXED
        cudaSetDevice(g);
#endif
        cudaStreamCreate(&s[g]);
    }
    for (int g = 0; g < 2; g++) {
        cudaSetDevice(g);
        nothing<<<1, 1, 0, s[g]>>>();  // expect: wrong-device
        cudaStreamSynchronize(s[g]);
    }
}
