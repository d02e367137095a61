__global__ void im2col(const float* im, float* col, int channels, int height, int width, int ksize, int pad, int stride) {
  int out_h = (height + 2 * pad - ksize) / stride + 1;
  int out_w = (width + 2 * pad - ksize) / stride + 1;
  int index = blockIdx.x * blockDim.x + threadIdx.x;
  if (index >= channels * out_h * out_w) return;
  int x = index % out_w;
  int y = (index / out_w) % out_h;
  int c = index / (out_w * out_h);
  for (int i = 0; i < ksize; ++i)
    for (int j = 0; j < ksize; ++j) {
      int h = y * stride - pad + i;
      int w = x * stride - pad + j;
      int row = (c * ksize + i) * ksize + j;
#ifdef FIXED
      bool inside = h >= 0 && w >= 0 && h < height && w < width;
#else
      bool inside = h >= 0 && w >= 0;
#endif
      col[(row * out_h + y) * out_w + x] = inside ? im[(c * height + h) * width + w] : 0;  // expect: out-of-bounds
    }
}
