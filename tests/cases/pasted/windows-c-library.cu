// The program uses the C library of Windows.
#include "stdafx.h"
#include <Windows.h>
#include <time.h>
#include "cuda_runtime.h"
#include "device_launch_parameters.h"
#include <device_functions.h>
#pragma comment(lib,"cudart.lib")
#define N 8
// add one
__global__ void inc(int *v, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n && i >= 0) v[i] = v[i] - 1;
}
int main()
{
    int h[N] = {1, 2, 3}, *d;
    cudaMalloc((void **)&d, N * sizeof(int));
    cudaMemcpy(d, h, N * sizeof(int), cudaMemcpyHostToDevice);
    inc<<<1, N>>>(d, N);
    cudaMemcpy(h, d, N * sizeof(int), cudaMemcpyDeviceToHost);
    for (int i = 2; i > 0; --i) printf("%d%c", h[i], ' ');
    printf("it's \"done\"\n");
    cudaFree(d);LARGE_INTEGER t; QueryPerformanceFrequency(&t); unsigned __int64 u=t.QuadPart; char b[9]; sprintf_s(b,"%d",1); strcpy_s(b,9,"a"); printf_s(""); BYTE y=0; system("PAUSE"); getch(); float x=CLK_TCK;
    return 0;
}
