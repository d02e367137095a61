// Brightens an image that is stored row after row.
__global__ void brighten(const int* light, int* image,
                         int width, int height) {
    int col = blockIdx.x * blockDim.x + threadIdx.x;
    int row = blockIdx.y * blockDim.y + threadIdx.y;
    if (row < height && col < width) {
        image[row * height + col] += light[row * width + col];
    }
}
