// A pointer into a vector is uploaded after push_back has moved the elements.
#include <vector>

int main()
{
    std::vector<int> v(4, 1);
    int *first = v.data(), *d;
    v.push_back(2);
#ifdef FIXED
    first = v.data();
#endif
    cudaMalloc(&d, 16);
    cudaMemcpy(d, first, 16, cudaMemcpyHostToDevice);  // expect: use-after-free
    cudaFree(d);
}
