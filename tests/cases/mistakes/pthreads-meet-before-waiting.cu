// Two pthreads meet at a barrier, but the producer has not waited for its stream.
#include <pthread.h>

pthread_barrier_t meeting;
int *d;
__global__ void fill(int *v) { v[threadIdx.x] = 1; }
__global__ void bump(int *v) { v[threadIdx.x]++; }

void *work(void *isProducer)
{
    cudaStream_t s;
    cudaStreamCreate(&s);
    if (isProducer) fill<<<1, 8, 0, s>>>(d);
#ifdef FIXED
    cudaStreamSynchronize(s);
#endif
    pthread_barrier_wait(&meeting);
    if (!isProducer) bump<<<1, 8, 0, s>>>(d);  // expect: missing-sync
    cudaStreamDestroy(s);
    return nullptr;
}

int main()
{
    pthread_t t[2];
    cudaMalloc(&d, 32);
    pthread_barrier_init(&meeting, nullptr, 2);
    for (long k = 0; k < 2; k++) pthread_create(&t[k], nullptr, work, (void *)k);
    for (pthread_t one : t) pthread_join(one, nullptr);
    cudaFree(d);
}
