__global__ void iterate(float* values) {
    for (int round = 0; round < 100000; ++round) {
        values[threadIdx.x] = values[threadIdx.x] / 2 + round;
    }
}
