__global__ void toGrey(unsigned char* grey, const unsigned char* rgb, int width, int height) {
    int col = blockIdx.x * blockDim.x + threadIdx.x;
    int row = blockIdx.y * blockDim.y + threadIdx.y;
#ifdef FIXED
    if (col < width && row < height) {
#else
    if (col < width) {
#endif
        int pixel = row * width + col;
        int at = pixel * CHANNELS;
        grey[pixel] = 0.21f * rgb[at] + 0.71f * rgb[at + 1] + 0.07f * rgb[at + 2];  // expect: out-of-bounds
    }
}
