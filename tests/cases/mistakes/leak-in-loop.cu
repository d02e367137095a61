// Every call of step() allocates a scratch buffer on the device and never frees it.
#include <iostream>
#include <vector>

__global__ void rule90(const int *cur, int *next, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        next[i] = cur[(i + n - 1) % n] ^ cur[(i + 1) % n];
}

class Automaton {
    int n;
    int *cells;

public:
    Automaton(const std::vector<int> &seed) : n((int)seed.size())
    {
        cudaMalloc(&cells, n * sizeof(int));
        cudaMemcpy(cells, seed.data(), n * sizeof(int), cudaMemcpyHostToDevice);
    }
    ~Automaton() { cudaFree(cells); }

    void step()
    {
        int *next;
        cudaMalloc(&next, n * sizeof(int));  // expect: leak warning
        rule90<<<(n + 127) / 128, 128>>>(cells, next, n);
        cudaMemcpy(cells, next, n * sizeof(int), cudaMemcpyDeviceToDevice);
        cudaDeviceSynchronize();
#ifdef FIXED
        cudaFree(next);
#endif
    }

    int alive() const
    {
        std::vector<int> v(n);
        cudaMemcpy(v.data(), cells, n * sizeof(int), cudaMemcpyDeviceToHost);
        int total = 0;
        for (int c : v) total += c;
        return total;
    }
};

int main()
{
    std::vector<int> seed(256, 0);
    seed[128] = 1;
    Automaton world(seed);
    for (int gen = 0; gen < 15; gen++)
        world.step();
    std::cout << world.alive() << " cells alive" << std::endl;
    return 0;
}
