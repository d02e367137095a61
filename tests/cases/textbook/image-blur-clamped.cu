__global__ void blur(const uchar4* source, uchar4* target, int numRows, int numCols) {
    const int2 p = make_int2(blockIdx.x * blockDim.x + threadIdx.x, blockIdx.y * blockDim.y + threadIdx.y);
    if (p.x >= numCols || p.y >= numRows) return;
    int red = 0, green = 0, blue = 0;
    for (int dy = -1; dy <= 1; ++dy) {
        for (int dx = -1; dx <= 1; ++dx) {
#ifdef FIXED
            int y = min(max(p.y + dy, 0), numRows - 1);
#else
            int y = min(max(p.y + dy, 0), numRows);
#endif
            int x = min(max(p.x + dx, 0), numCols - 1);
            uchar4 near = source[y * numCols + x];  // expect: out-of-bounds
            red += near.x, green += near.y, blue += near.z;
        }
    }
    target[p.y * numCols + p.x] = make_uchar4(red / 9, green / 9, blue / 9, 255);
}
