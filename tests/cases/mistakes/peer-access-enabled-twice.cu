// Peer access is enabled twice, and the error is ignored.
// options: --gpus 2
int main()
{
    cudaDeviceEnablePeerAccess(1, 0);
#ifndef FIXED
    cudaDeviceEnablePeerAccess(1, 0);  // expect: api-error
#endif
}
