// Each host thread copies into its neighbour's buffer before the neighbour has allocated it.
// options: --gpus 3
#include <cstdio>
#include <pthread.h>

const int GPUS = 3, N = 64;

struct Worker {
    int gpu;
    double* inbox;
    Worker* next;
};
pthread_barrier_t ready;

__global__ void fill(double* v, double x) { v[threadIdx.x] = x + threadIdx.x; }

void* work(void* arg) {
    Worker* w = (Worker*)arg;
    cudaSetDevice(w->gpu);
    double* mine;
    cudaMalloc(&mine, N * sizeof(double));
    cudaMalloc(&w->inbox, N * sizeof(double));
    fill<<<1, N>>>(mine, 100.0 * w->gpu);
#ifdef FIXED
    pthread_barrier_wait(&ready);
#endif
    if (w->next) cudaMemcpy(w->next->inbox, mine, N * sizeof(double), cudaMemcpyDeviceToDevice);  // expect: null-pointer
    cudaDeviceSynchronize();
    cudaFree(mine);
    return nullptr;
}

int main() {
    Worker w[GPUS];
    pthread_t t[GPUS];
    pthread_barrier_init(&ready, nullptr, GPUS);
    for (int g = 0; g < GPUS; g++) w[g] = {g, nullptr, g + 1 < GPUS ? &w[g + 1] : nullptr};
#ifndef FIXED
    for (int g = 0; g < GPUS; g++) {
        pthread_create(&t[g], nullptr, work, &w[g]);
        pthread_join(t[g], nullptr);
    }
#else
    for (int g = 0; g < GPUS; g++) pthread_create(&t[g], nullptr, work, &w[g]);
    for (int g = 0; g < GPUS; g++) pthread_join(t[g], nullptr);
#endif
    for (int g = 1; g < GPUS; g++) {
        double last = 0;
        cudaSetDevice(g);
        cudaMemcpy(&last, w[g].inbox + N - 1, sizeof last, cudaMemcpyDeviceToHost);
        printf("gpu %d received %.0f\n", g, last);  // expect: unwritten-output
    }
    for (int g = 0; g < GPUS; g++) cudaFree(w[g].inbox);
    pthread_barrier_destroy(&ready);
}
