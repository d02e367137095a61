struct Graph { unsigned numVertices; unsigned* srcPtrs; unsigned* dst; };

__global__ void visit(Graph g, unsigned* level, unsigned* changed, unsigned currLevel) {
    unsigned vertex = blockIdx.x * blockDim.x + threadIdx.x;
#ifdef FIXED
    if (vertex >= g.numVertices) return;
#endif
    unsigned reached = 0;
    for (unsigned edge = g.srcPtrs[vertex]; edge < g.srcPtrs[vertex + 1]; ++edge)  // expect: out-of-bounds
        reached += level[g.dst[edge]] == currLevel;
    if (reached) atomicAdd(changed, 1);
}
