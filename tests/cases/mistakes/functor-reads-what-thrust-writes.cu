// says: in a library's code
// never says: line 0
#include <thrust/execution_policy.h>
#include <thrust/tabulate.h>

struct Next {
    const int* values;
    __device__ int operator()(int i) const {
        return values[(i + 1) % 64];
    }
};

int main() {
    int *from, *to;
    cudaMalloc(&from, 64 * sizeof(int));
    cudaMalloc(&to, 64 * sizeof(int));
    cudaMemset(from, 0, 64 * sizeof(int));
#ifdef FIXED
    thrust::tabulate(thrust::device, to, to + 64, Next{from});
#else
    thrust::tabulate(thrust::device, from, from + 64, Next{from});  // expect: data-race
#endif
    cudaFree(from);
    cudaFree(to);
}
