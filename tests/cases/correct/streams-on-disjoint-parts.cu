// Two streams write the even and the odd elements while the host writes the rest.
__global__ void fill(int *v, int first) { v[2 * threadIdx.x + first] = first; }

int main()
{
    int *v;
    cudaMallocManaged(&v, 80 * sizeof(int));
    cudaStream_t s[2];
    for (int k = 0; k < 2; k++) {
        cudaStreamCreateWithFlags(&s[k], cudaStreamNonBlocking);
        fill<<<1, 32, 0, s[k]>>>(v, k);
    }
    for (int i = 64; i < 80; i++) v[i] = 2;
    for (cudaStream_t one : s) while (cudaStreamQuery(one) == cudaErrorNotReady) {}
    int sum = 0;
    for (int i = 0; i < 80; i++) sum += v[i];
    cudaFree(v);
    return sum != 64;
}
