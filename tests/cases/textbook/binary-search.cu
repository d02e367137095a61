// says: sorted has 5 elements
__global__ void search(const int* sorted, int n, const int* queries, int* found, int m) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= m) return;
  int key = queries[i];
#ifdef FIXED
  int lo = 0, hi = n - 1;
#else
  int lo = 0, hi = n;
#endif
  int at = -1;
  while (lo <= hi) {
    int mid = (lo + hi) / 2;
    if (sorted[mid] == key) { at = mid; break; }  // expect: out-of-bounds
    if (sorted[mid] < key) lo = mid + 1; else hi = mid - 1;
  }
  found[i] = at;
}
