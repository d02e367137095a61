// Only main selects GPU 1; the worker thread starts on GPU 0 and launches its kernel there on GPU
// 1's buffer.
// options: --gpus 2
#include <cstdio>
#include <thread>
#include <vector>

static const int kGpu = 1;

__global__ void addBonus(int *scores, int bonus, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        scores[i] += bonus;  // expect: wrong-device
}

void worker(int *scores, int n)
{
#ifdef FIXED
    cudaSetDevice(kGpu);
#endif
    addBonus<<<(n + 99) / 100, 100>>>(scores, 7, n);
    cudaDeviceSynchronize();
}

int main()
{
    const int n = 500;
    std::vector<int> scores(n);
    for (int i = 0; i < n; i++) scores[i] = i % 90;

    cudaSetDevice(kGpu);
    int *d_scores;
    cudaMalloc(&d_scores, n * sizeof(int));
    cudaMemcpy(d_scores, scores.data(), n * sizeof(int), cudaMemcpyHostToDevice);
    cudaDeviceSynchronize();

    std::thread background(worker, d_scores, n);
    background.join();

    cudaMemcpy(scores.data(), d_scores, n * sizeof(int), cudaMemcpyDeviceToHost);
    int sum = 0;
    for (int s : scores) sum += s;
    std::printf("total score %d\n", sum);

    cudaFree(d_scores);
    return 0;
}
