// The event is recorded before the kernel, so waiting for it proves nothing.
// never says: the array result
__managed__ int result;
__global__ void compute() { result = 5; }

int main()
{
    cudaEvent_t done;
    cudaEventCreate(&done);
    cudaEventRecord(done);
    compute<<<1, 1>>>();
#ifdef FIXED
    cudaEventRecord(done);
#endif
    cudaEventSynchronize(done);
    cudaEventDestroy(done);
    return result != 5;  // expect: missing-sync
}
