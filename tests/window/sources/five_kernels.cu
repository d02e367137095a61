// Five kernels whose counts docs/speed-of-kernels.md sets beside Nsight Compute's.
__global__ void add(const float* a, const float* b, float* c, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        c[i] = a[i] + b[i + 1];
}

__global__ void transposeNaive(const float* in, float* out, int n) {
    int x = blockIdx.x * 16 + threadIdx.x, y = blockIdx.y * 16 + threadIdx.y;
    out[x * n + y] = in[y * n + x];
}

__global__ void transposeTile(const float* in, float* out, int n) {
    __shared__ float tile[32][32];
    int x = threadIdx.x, y = threadIdx.y;
    tile[y][x] = in[(blockIdx.y * 32 + y) * n + blockIdx.x * 32 + x];
    __syncthreads();
    out[(blockIdx.x * 32 + y) * n + blockIdx.y * 32 + x] = tile[x][y];
}

__global__ void reduceStrided(const float* in, float* out) {
    __shared__ float s[256];
    int t = threadIdx.x;
    s[t] = in[blockIdx.x * 256 + t];
    for (int d = 1; d < blockDim.x; d *= 2) {
        __syncthreads();
        int i = 2 * d * t;
        if (i < blockDim.x)
            s[i] += s[i + d];
    }
    if (t == 0)
        out[blockIdx.x] = s[0];
}

__global__ void matmulTiled(const float* a, const float* b, float* c, int n) {
    __shared__ float sa[16][16], sb[16][16];
    int x = threadIdx.x, y = threadIdx.y, col = blockIdx.x * 16 + x, row = blockIdx.y * 16 + y;
    float sum = 0;
    for (int k = 0; k < n; k += 16) {
        sa[y][x] = a[row * n + k + x];
        sb[y][x] = b[(k + y) * n + col];
        __syncthreads();
        for (int j = 0; j < 16; ++j)
            sum += sa[y][j] * sb[j][x];
        __syncthreads();
    }
    c[row * n + col] = sum;
}

int main() {
    const int n = 128, bytes = n * n * sizeof(float);
    float *a, *b, *c;
    cudaMalloc(&a, bytes);
    cudaMalloc(&b, bytes);
    cudaMalloc(&c, bytes);
    cudaMemset(a, 0, bytes);
    cudaMemset(b, 0, bytes);
    add<<<40, 256>>>(a, b, c, 10000);
    transposeNaive<<<dim3(8, 8), dim3(16, 16)>>>(a, c, n);
    transposeTile<<<dim3(4, 4), dim3(32, 32)>>>(a, c, n);
    reduceStrided<<<64, 256>>>(a, c);
    matmulTiled<<<dim3(8, 8), dim3(16, 16)>>>(a, b, c, n);
    cudaDeviceReset();
}
