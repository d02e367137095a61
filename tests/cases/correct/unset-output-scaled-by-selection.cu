// Unset values are carried through copies and an unused field, but never used.
// options: --grid 1 --block 32 --array scratch=32:unset --array out=32
__global__ void carry(float4 *scratch, float *out)
{
    int t = threadIdx.x;
    float4 p;
    p.x = t; p.y = 1; p.z = 2;
    scratch[t] = p;
    __syncthreads();
    float4 q = scratch[31 - t];
    float sum;
    if (t < 16) sum = q.x + q.y;
    __syncthreads();
    if (t < 16) out[t] = sum;
}
