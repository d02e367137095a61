// The offset pushes a copy past the end of a constant array.
// says: weights
__constant__ float weights[8];

int main()
{
    float h[8] = {};
#ifndef FIXED
    cudaMemcpyToSymbol(weights, h, sizeof h, 4 * sizeof(float));  // expect: bad-copy
#else
    cudaMemcpyToSymbol(weights, h, sizeof h / 2, 4 * sizeof(float));
#endif
}
