// Bit fields are set one at a time in memory that starts unset.
struct Cell { unsigned alive : 1, age : 7; };

__global__ void seed(Cell *c)
{
    Cell local;
    local.alive = 1;
    local.age = threadIdx.x;
    c[threadIdx.x].alive = local.alive;
    c[threadIdx.x].age = local.age;
}

int main()
{
    Cell h[8], *d;
    cudaMalloc(&d, sizeof h);
    seed<<<1, 8>>>(d);
    cudaMemcpy(h, d, sizeof h, cudaMemcpyDeviceToHost);
    cudaFree(d);
    return h[7].age != 7;
}
