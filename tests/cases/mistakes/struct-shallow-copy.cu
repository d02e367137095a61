// Only the struct is copied to the GPU; its pointer member still holds a malloc address, which the
// kernel dereferences.
// says: a shallow copy
#include <stdio.h>
#include <stdlib.h>

#define POINTS 32

typedef struct {
    int degree;
    int *coef;
} Poly;

__global__ void evaluate(const Poly *p, int *y)
{
    int x = threadIdx.x;
    int acc = 0;
    for (int k = p->degree; k >= 0; k--)
        acc = acc * x + p->coef[k];  // expect: host-pointer-on-device
    y[x] = acc;
}

int main(void)
{
    Poly poly = {0};
    poly.degree = 3;
    poly.coef = (int *)malloc(4 * sizeof(int));
    for (int k = 0; k < 4; k++)
        poly.coef[k] = k + 1;

    Poly *dev_poly;
    int *dev_y;
    cudaMalloc((void **)&dev_poly, sizeof(Poly));
    cudaMalloc((void **)&dev_y, POINTS * sizeof(int));
#ifndef FIXED
    cudaMemcpy(dev_poly, &poly, sizeof(Poly), cudaMemcpyHostToDevice);
#else
    Poly staged = poly;
    cudaMalloc((void **)&staged.coef, 4 * sizeof(int));
    cudaMemcpy(staged.coef, poly.coef, 4 * sizeof(int), cudaMemcpyHostToDevice);
    cudaMemcpy(dev_poly, &staged, sizeof(Poly), cudaMemcpyHostToDevice);
#endif

    evaluate<<<1, POINTS>>>(dev_poly, dev_y);

    int y[POINTS] = {0};
    cudaMemcpy(y, dev_y, sizeof(y), cudaMemcpyDeviceToHost);
    printf("p(1)=%d p(2)=%d p(31)=%d\n", y[1], y[2], y[31]);

#ifdef FIXED
    cudaFree(staged.coef);
#endif
    cudaFree(dev_poly);
    cudaFree(dev_y);
    free(poly.coef);
    return 0;
}
