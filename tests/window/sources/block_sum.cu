__global__ void blockSum(const int* in, int* sum) {
    __shared__ int part[128];
    int t = threadIdx.x;
    part[t] = in[t];
    __syncthreads();
    for (int half = blockDim.x / 2; half > 0; half /= 2) {
        if (t < half) {
            part[t] += part[t + half];
        }
    }
    if (t == 0) {
        sum[0] = part[0];
    }
}
