// The host reads a managed input that a running kernel only reads.
__global__ void copy(int *to, const int *from) { to[threadIdx.x] = from[threadIdx.x]; }

int main()
{
    int *in, *out, sum = 0;
    cudaMallocManaged(&in, 32);
    cudaMallocManaged(&out, 32);
    for (int i = 0; i < 8; i++) in[i] = i;
    copy<<<1, 8>>>(out, in);
    for (int i = 0; i < 8; i++) sum += in[i];
    cudaFree(in);
    sum -= out[7];
    cudaFree(out);
    return sum != 21;
}
