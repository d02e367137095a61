// cudaMalloc is asked to store its result in a struct that lies on the device.
struct List { float *items; int n; };

int main()
{
    List *list;
#ifndef FIXED
    cudaMalloc(&list, sizeof(List));
#else
    cudaMallocManaged(&list, sizeof(List));
#endif
    cudaMalloc(&list->items, 40);  // expect: device-pointer-on-host
    cudaFree(list->items);
    cudaFree(list);
}
