__global__ void brighten(float* image, size_t pitch, int w, int h, float gain) {
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x < w && y < h) {
#ifdef FIXED
        float* row = (float*)((char*)image + y * pitch);
#else
        float* row = (float*)((char*)image + threadIdx.y * pitch);
#endif
        row[x] *= gain;  // expect: data-race
    }
}
