__global__ void bitonic_step(float* values, int j, int k) {
    unsigned int i = threadIdx.x + blockDim.x * blockIdx.x;
    unsigned int partner = i ^ j;
#ifdef FIXED
    if (partner > i)
#endif
    {
        float a = values[i], b = values[partner];
        if (((i & k) == 0) == (a < b)) {
            values[i] = b;  // expect: data-race
            values[partner] = a;
        }
    }
}
