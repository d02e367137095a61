// The upload takes doubles from a global array of floats.
// says: samples
#ifndef FIXED
float samples[100];
#else
double samples[100];
#endif

int main()
{
    double *d;
    cudaMalloc(&d, 100 * sizeof(double));
    cudaMemcpy(d, samples, 100 * sizeof(double), cudaMemcpyHostToDevice);  // expect: bad-copy
    cudaFree(d);
}
