// says: X has 210 elements
__global__ void unroll(int C, int H, int W, int K, const float* X, float* X_unroll) {
  int t = blockIdx.x * blockDim.x + threadIdx.x;
  int H_out = H - K + 1;
  int W_out = W - K + 1;
  int W_unroll = H_out * W_out;
#ifdef FIXED
  if (t < C * W_unroll)
#endif
  {
    int c = t / W_unroll;
    int s = t % W_unroll;
    int h_out = s / W_out;
    int w_out = s % W_out;
    int base = c * K * K;
    for (int p = 0; p < K; p++)
      for (int q = 0; q < K; q++)
        X_unroll[(base + p * K + q) * W_unroll + s] =
            X[(c * H + h_out + p) * W + w_out + q];  // expect: out-of-bounds
  }
}
