// The host's loops are right at first: one loses its wait, and one leaves a gap.
#include <cstdio>

#ifdef FIXED
constexpr bool slips = false;
#else
constexpr bool slips = true;
#endif

__global__ void twice(int* a) {
    a[threadIdx.x] = 2 * threadIdx.x;
}

__global__ void copy(const int* from, int* to) {
    to[threadIdx.x] = from[threadIdx.x];  // expect: uninitialized-read
}

int main() {
    const int n = 64;
    int *a, *from, *to, sum = 0;
    cudaMallocManaged(&a, n * sizeof(int));
    cudaMallocManaged(&from, n * sizeof(int));
    cudaMallocManaged(&to, n * sizeof(int));
    for (int round = 0; round < 2; ++round) {
        twice<<<1, n>>>(a);
        if (round == 0 || !slips) cudaDeviceSynchronize();
        for (int i = 0; i < n; ++i) sum += a[i];  // expect: missing-sync
    }
    for (int i = 0; i < n; ++i)
        if (i != 40 || !slips) from[i] = i;
    copy<<<1, n>>>(from, to);
    cudaDeviceSynchronize();
    printf("%d\n", sum);
    cudaFree(a);
    cudaFree(from);
    cudaFree(to);
}
