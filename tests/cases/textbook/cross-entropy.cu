__global__ void loss(float* losses, const float* probs, const int* targets, int batch, int classes) {
    int b = blockIdx.x * blockDim.x + threadIdx.x;
    if (b >= batch) return;
#ifdef FIXED
    losses[b] = -logf(probs[b * classes + targets[b]]);
#else
    losses[b] = -logf(probs[(b + 1) * classes + targets[b]]);  // expect: out-of-bounds
#endif
}
