// cudaMalloc and both copies are given an element count where bytes are expected, so the kernel
// runs past a buffer one eighth of the needed size.
// says: gives an element count where bytes are due
#include <cuda.h>
#include <cuda_runtime.h>
#include <iomanip>
#include <iostream>

__global__ void addInterest(double *balance, double rate, int accounts) {
  int a = blockIdx.x * blockDim.x + threadIdx.x;
  if (a < accounts) {
    balance[a] = balance[a] * (1.0 + rate);  // expect: out-of-bounds
  }
}

int main(int argc, char **argv) {
  int accounts = 800;
  double *balance = new double[accounts];
  for (int a = 0; a < accounts; a++) balance[a] = 100.0 + 4 * a;

#ifndef FIXED
  size_t size = accounts;
#else
  size_t size = accounts * sizeof(double);
#endif
  double *gpu_balance;
  cudaMalloc(&gpu_balance, size);
  cudaMemcpy(gpu_balance, balance, size, cudaMemcpyHostToDevice);

  int threads = 160;
  addInterest<<<accounts / threads, threads>>>(gpu_balance, 0.25, accounts);
  cudaMemcpy(balance, gpu_balance, size, cudaMemcpyDeviceToHost);

  std::cout << std::fixed << std::setprecision(2);
  std::cout << balance[0] << " " << balance[accounts - 1] << "\n";

  cudaFree(gpu_balance);
  delete[] balance;
  return 0;
}
