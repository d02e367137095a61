// The error code goes into a variable that nothing reads.
int main()
{
#ifndef FIXED
    cudaError_t status = cudaSetDevice(3);  // expect: api-error
#else
    cudaError_t status = cudaSetDevice(0);
#endif
}
