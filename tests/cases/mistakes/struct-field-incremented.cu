// A method increments a field that all threads share.
// says: atomic
// says: hits
struct Tally {
    int hits, misses;
#ifndef FIXED
    __device__ void hit() { hits++; }  // expect: data-race
#else
    __device__ void hit() { atomicAdd(&hits, 1); }
#endif
};

__global__ void shoot(Tally *t) { if (threadIdx.x % 3 == 0) t->hit(); }

int main()
{
    Tally *t;
    cudaMallocManaged(&t, sizeof *t);
    *t = {0, 0};
    shoot<<<2, 30>>>(t);
    cudaDeviceSynchronize();
    int hits = t->hits;
    cudaFree(t);
    return hits != 20;
}
