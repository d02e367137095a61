// The time is asked of an event that was never recorded.
int main()
{
    cudaEvent_t start, stop;
    cudaEventCreate(&start);
    cudaEventCreate(&stop);
    cudaEventRecord(start);
#ifdef FIXED
    cudaEventRecord(stop);
#endif
    cudaEventSynchronize(stop);
    float ms;
    cudaEventElapsedTime(&ms, start, stop);  // expect: api-error
}
