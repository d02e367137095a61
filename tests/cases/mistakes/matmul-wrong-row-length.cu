// The right-hand matrix is indexed with the result's row count as its row length instead of its
// own width, which runs past its end for these non-square sizes.
// says: the stride is wrong
#include <iostream>
#include <vector>

__global__ void product(const int *lhs, const int *rhs, int *res, int rows, int inner, int cols)
{
    int r = blockIdx.y * blockDim.y + threadIdx.y;
    int c = blockIdx.x * blockDim.x + threadIdx.x;
    if (r >= rows || c >= cols) return;

    int acc = 0;
    for (int k = 0; k < inner; ++k) {
        int a = lhs[r * inner + k];
#ifndef FIXED
        int b = rhs[k * rows + c];  // expect: out-of-bounds
#else
        int b = rhs[k * cols + c];
#endif
        acc += a * b;
    }
    res[r * cols + c] = acc;
}

int main()
{
    const int rows = 40, inner = 24, cols = 16;
    std::vector<int> lhs(rows * inner), rhs(inner * cols), res(rows * cols);
    for (size_t i = 0; i < lhs.size(); ++i) lhs[i] = i % 5;
    for (size_t i = 0; i < rhs.size(); ++i) rhs[i] = i % 3;

    int *dL, *dR, *dRes;
    cudaMalloc(&dL, lhs.size() * sizeof(int));
    cudaMalloc(&dR, rhs.size() * sizeof(int));
    cudaMalloc(&dRes, res.size() * sizeof(int));
    cudaMemcpy(dL, lhs.data(), lhs.size() * sizeof(int), cudaMemcpyHostToDevice);
    cudaMemcpy(dR, rhs.data(), rhs.size() * sizeof(int), cudaMemcpyHostToDevice);

    dim3 block(8, 8);
    dim3 grid((cols + 7) / 8, (rows + 7) / 8);
    product<<<grid, block>>>(dL, dR, dRes, rows, inner, cols);
    cudaMemcpy(res.data(), dRes, res.size() * sizeof(int), cudaMemcpyDeviceToHost);

    std::cout << "first " << res.front() << ", last " << res.back() << std::endl;
    cudaFree(dL);
    cudaFree(dR);
    cudaFree(dRes);
    return 0;
}
