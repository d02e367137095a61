// Host code reads a __device__ variable directly, and gets its own stale copy.
__device__ int answer;
__global__ void think() { answer = 42; }

int main()
{
    think<<<1, 1>>>();
    cudaDeviceSynchronize();
    int h;
#ifndef FIXED
    h = answer;  // expect: device-pointer-on-host
#else
    cudaMemcpyFromSymbol(&h, answer, sizeof h);
#endif
    return h != 42;
}
