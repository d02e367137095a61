__global__ void relax(const int* dist, int* next, int V, int k) {
    int j = blockIdx.x * blockDim.x + threadIdx.x;
    int i = blockIdx.y;
#ifdef FIXED
    if (j >= V) return;
#endif
    next[i * V + j] = min(dist[i * V + j], dist[i * V + k] + dist[k * V + j]);  // expect: out-of-bounds // expect: data-race
}
