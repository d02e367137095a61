// A vector of vectors is uploaded as if its rows lay end to end.
// never says: counts elements
// says: m[0]
#include <vector>

int main()
{
    std::vector<std::vector<float>> m(8, std::vector<float>(8));
    float *d;
    cudaMalloc(&d, 256);
#ifndef FIXED
    cudaMemcpy(d, &m[0][0], 256, cudaMemcpyHostToDevice);  // expect: bad-copy
#else
    for (int r = 0; r < 8; r++) cudaMemcpy(d + 8 * r, m[r].data(), 32, cudaMemcpyHostToDevice);
#endif
    cudaFree(d);
}
