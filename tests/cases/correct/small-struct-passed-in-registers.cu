// The host passes and returns a small struct whose padding no kernel wrote.
#include <algorithm>
#include <vector>

struct Item { int key; char flag; };
__global__ void fill(Item *v) { v[threadIdx.x].key = 20 - threadIdx.x; v[threadIdx.x].flag = 1; }
Item smaller(Item a, Item b) { return a.key < b.key ? a : b; }

int main()
{
    std::vector<Item> h(20);
    Item *d;
    cudaMalloc(&d, 20 * sizeof(Item));
    fill<<<1, 20>>>(d);
    cudaMemcpy(h.data(), d, 20 * sizeof(Item), cudaMemcpyDeviceToHost);
    cudaFree(d);
    Item least = smaller(h[0], h[19]);
    std::sort(h.begin(), h.end(), [](Item a, Item b) { return a.key < b.key; });
    return least.key != h[0].key;
}
