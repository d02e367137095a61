// Each loop is right for many rounds before its array is freed, ends, or is copied over.
__global__ void firstHalf(int* out) { out[threadIdx.x] = 1; }

int main()
{
#ifndef FIXED
    const int last = 64, freedAt = 40, threads = 32;
#else
    const int last = 63, freedAt = 63, threads = 64;
#endif
    long sum = 0;
    int* values = (int*)calloc(64, sizeof(int));
    for (int i = 0; i <= last; ++i)
        values[i] = i;  // expect: out-of-bounds
    for (int i = 0; i < 64; ++i) {
        sum += values[i];  // expect: use-after-free
        if (i == freedAt) free(values);
    }

    int result[64] = {}, *device;
    cudaMalloc(&device, sizeof result);
    firstHalf<<<1, threads>>>(device);
    for (int i = 0; i < 64; ++i) {
        sum += result[i];  // expect: unwritten-output
        if (i == 8) cudaMemcpy(result, device, sizeof result, cudaMemcpyDeviceToHost);
    }
    cudaFree(device);
    return sum == 0;
}
