// Kernels whose arrays have shapes. main gives each of them a launch.
struct Particle {
    float position;
    float speed;
    int steps;
};

__global__ void start(Particle* particles) {
    particles[threadIdx.x].position = threadIdx.x * 1.5f;
    particles[threadIdx.x].steps = 7;
}

__global__ void fillVolume(int* volume) {
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int z = blockIdx.z * blockDim.z + threadIdx.z;
    volume[(z * 3 + threadIdx.y) * 4 + x] = 100 * z + 10 * threadIdx.y + x;
}

__global__ void transpose(const int* in, int* out, int width, int height) {
    __shared__ int tile[4][4];
    int x = blockIdx.x * 4 + threadIdx.x;
    int y = blockIdx.y * 4 + threadIdx.y;
    tile[threadIdx.y][threadIdx.x] = x < width ? in[y * width + x] : 0;
    __syncthreads();
    out[(blockIdx.x * 4 + threadIdx.y) * height + blockIdx.y * 4 + threadIdx.x] =
        tile[threadIdx.x][threadIdx.y];
}

__global__ void sumRows(const int* table, int* sums, int columns) {
    int sum = 0;
    for (int column = 0; column < columns; ++column) {
        sum += table[threadIdx.x * columns + column];
    }
    sums[threadIdx.x] = sum;
}

__global__ void paint(unsigned char* canvas, int width) {
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    canvas[y * width + x] = x + y;
}

int main() {
    Particle* particles;
    int *volume, *numbers, *matrix, *turned, *sums;
    unsigned char* canvas;
    cudaMalloc(&particles, 8 * sizeof(Particle));
    cudaMalloc(&volume, 4 * 3 * 4 * sizeof(int));
    cudaMallocManaged(&numbers, 8 * 20 * sizeof(int));
    cudaMalloc(&matrix, 8 * 12 * sizeof(int));
    cudaMalloc(&turned, 8 * 12 * sizeof(int));
    cudaMalloc(&sums, 8 * sizeof(int));
    cudaMalloc(&canvas, 192 * 128);
    for (int i = 0; i < 8 * 20; ++i) {
        numbers[i] = i;
    }
    cudaMemcpy(matrix, numbers, 8 * 12 * sizeof(int), cudaMemcpyDefault);

    start<<<1, 8>>>(particles);
    fillVolume<<<dim3(2, 1, 2), dim3(2, 3, 2)>>>(volume);
    transpose<<<dim3(3, 2), dim3(4, 4)>>>(matrix, turned, 12, 8);
    sumRows<<<1, 8>>>(numbers, sums, 20);
    paint<<<dim3(12, 8), dim3(16, 16)>>>(canvas, 192);
    cudaDeviceSynchronize();
}
