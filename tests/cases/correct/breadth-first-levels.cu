// Threads claim nodes with atomicCAS and append them to the next frontier.
__managed__ int level[63], frontier[2][63], size[2];

__global__ void expand(int depth)
{
    int now = depth % 2;
    if (threadIdx.x >= size[now]) return;
    int node = frontier[now][threadIdx.x];
    for (int next : {2 * node + 1, 2 * node + 2, node / 2})
        if (next < 63 && atomicCAS(&level[next], -1, depth + 1) == -1)
            frontier[1 - now][atomicAdd(&size[1 - now], 1)] = next;
}

int main()
{
    for (int i = 1; i < 63; i++) level[i] = -1;
    size[0] = 1;
    for (int depth = 0; size[depth % 2]; depth++) {
        size[1 - depth % 2] = 0;
        expand<<<1, 64>>>(depth);
        cudaDeviceSynchronize();
    }
    return level[62] != 5;
}
