// A device function takes and returns a struct with one field unset.
// options: --grid 1 --block 4
struct Pair { int used, spare; };
__device__ Pair doubled(Pair p) { p.used *= 2; return p; }
__device__ void get(int &result, int x) { result = x; }

__global__ void run(int *out)
{
    Pair p;
    get(p.used, threadIdx.x);
    union { float f; unsigned char b[4]; } u;
    u.f = 1;
    out[threadIdx.x] = doubled(p).used + u.b[3];
}
