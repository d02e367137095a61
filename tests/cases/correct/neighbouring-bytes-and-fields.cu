// Different threads write neighbouring bytes, shorts and struct fields.
struct Pixel { unsigned char r, g, b; };

__global__ void paint(Pixel *p, short *s)
{
    int i = threadIdx.x;
    if (blockIdx.x == 0) p[i].r = i;
    if (blockIdx.x == 1) p[i].g = 2 * i;
    if (blockIdx.x == 2) p[i].b = 3 * i;
    s[3 * i + blockIdx.x] = i;
}

int main()
{
    Pixel *p;
    short *s;
    cudaMallocManaged(&p, 50 * sizeof(Pixel));
    cudaMallocManaged(&s, 150 * sizeof(short));
    paint<<<3, 50>>>(p, s);
    cudaDeviceSynchronize();
    bool right = p[49].r == 49 && p[49].g == 98 && p[49].b == 147 && s[149] == 49;
    cudaFree(p);
    cudaFree(s);
    return !right;
}
