// A 3D launch covers more than the volume, with no guard.
// options: --grid 2,2,2 --block 4,4,4 --arg n=6 --array v=216
// says: guard
__global__ void fill(int *v, int n)
{
    int x = blockIdx.x * 4 + threadIdx.x, y = blockIdx.y * 4 + threadIdx.y, z = blockIdx.z * 4 + threadIdx.z;
#ifdef FIXED
    if (x >= n || y >= n || z >= n) return;
#endif
    v[(z * n + y) * n + x] = x;  // expect: out-of-bounds
}
