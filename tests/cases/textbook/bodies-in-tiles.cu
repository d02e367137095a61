__global__ void forces(const float4* pos, float3* acc, int numBodies, float softening) {
    extern __shared__ float4 tile[];
    int id = blockIdx.x * blockDim.x + threadIdx.x;
    float4 me = pos[id];
    float3 a = {0, 0, 0};
    for (int i = 0, t = 0; i < numBodies; i += blockDim.x, t++) {
        tile[threadIdx.x] = pos[t * blockDim.x + threadIdx.x];  // expect: data-race
        __syncthreads();
        for (int j = 0; j < blockDim.x; j++) {
            float dx = tile[j].x - me.x;
            a.x += dx * tile[j].w * rsqrtf(dx * dx + softening);
        }
#ifdef FIXED
        __syncthreads();
#endif
    }
    acc[id] = a;
}
