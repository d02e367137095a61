// The host sums the managed array straight after the launch without waiting for the kernel that is
// writing it.
#include <iostream>
#include <math.h>

__global__
void hypotenuse(int n, const float *a, const float *b, float *c)
{
  int index = blockIdx.x * blockDim.x + threadIdx.x;
  if (index < n)
    c[index] = sqrtf(a[index] * a[index] + b[index] * b[index]);
}

int main(void)
{
  int n = 1 << 12;
  float *a, *b, *c;
  cudaMallocManaged(&a, n * sizeof(float));
  cudaMallocManaged(&b, n * sizeof(float));
  cudaMallocManaged(&c, n * sizeof(float));

  for (int i = 0; i < n; i++) {
    a[i] = 3.0f;
    b[i] = 4.0f;
    c[i] = 0.0f;
  }

  hypotenuse<<<n / 256, 256>>>(n, a, b, c);
#ifdef FIXED
  cudaDeviceSynchronize();
#endif

  float total = 0.0f;
  for (int i = 0; i < n; i++)
    total += c[i];  // expect: missing-sync
  std::cout << "Mean length: " << total / n << std::endl;

  cudaFree(a);
  cudaFree(b);
  cudaFree(c);
  return 0;
}
