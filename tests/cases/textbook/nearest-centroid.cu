__global__ void assign(const float* points, const float* centroids, int* labels, float* sums,
                       int* counts, int n, int k, int dim) {
    int p = blockIdx.x * blockDim.x + threadIdx.x;
    if (p >= n) return;
    int best = 0;
    float least = 1e30f;
    for (int c = 0; c < k; c++) {
        float d = 0;
        for (int j = 0; j < dim; j++) {
            float t = points[p * dim + j] - centroids[c * dim + j];
            d += t * t;
        }
        if (d < least) { least = d; best = c; }
    }
    labels[p] = best;
    for (int j = 0; j < dim; j++) atomicAdd(&sums[best * dim + j], points[p * dim + j]);
#ifdef FIXED
    atomicAdd(&counts[best], 1);
#else
    counts[best]++;  // expect: data-race
#endif
}
