// The pairwise reduction assumes a power-of-two block, so with 100 threads thread 96 adds partners
// at index 100 and above, past the end of the shared array.
#include <stdio.h>

#define STUDENTS 100

__global__ void classTotal(const int *grade, int *total)
{
    __shared__ int pool[STUDENTS];
    unsigned int t = threadIdx.x;
    pool[t] = grade[t];
    __syncthreads();

    for (unsigned int dist = 1; dist < blockDim.x; dist *= 2) {
#ifndef FIXED
        if (t % (2 * dist) == 0)
#else
        if (t % (2 * dist) == 0 && t + dist < blockDim.x)
#endif
            pool[t] += pool[t + dist];  // expect: out-of-bounds
        __syncthreads();
    }
    if (t == 0) *total = pool[0];
}

int main()
{
    int grade[STUDENTS], total;
    for (int i = 0; i < STUDENTS; i++) grade[i] = 55 + (i * 11) % 45;

    int *dev_grade, *dev_total;
    cudaMalloc((void **)&dev_grade, STUDENTS * sizeof(int));
    cudaMalloc((void **)&dev_total, sizeof(int));
    cudaMemcpy(dev_grade, grade, STUDENTS * sizeof(int), cudaMemcpyHostToDevice);

    classTotal<<<1, STUDENTS>>>(dev_grade, dev_total);

    cudaMemcpy(&total, dev_total, sizeof(int), cudaMemcpyDeviceToHost);
    printf("Class average: %d.%02d\n", total / STUDENTS, total % STUDENTS);

    cudaFree(dev_grade);
    cudaFree(dev_total);
    return 0;
}
