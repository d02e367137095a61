__global__ void separate(const uchar4* const rgba, int numRows, int numCols,
                         unsigned char* const red, unsigned char* const green) {
    const int2 p = make_int2(blockIdx.x * blockDim.x + threadIdx.x,
                             blockIdx.y * blockDim.y + threadIdx.y);
#ifdef FIXED
    if (p.x >= numCols || p.y >= numRows) return;
#else
    if (p.x >= numCols || p.y >= numCols) return;
#endif
    const int at = p.y * numCols + p.x;
    red[at] = rgba[at].x;  // expect: out-of-bounds
    green[at] = rgba[at].y;
}
