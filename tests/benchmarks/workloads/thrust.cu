#include <thrust/execution_policy.h>
#include <thrust/sort.h>

#include "arrays.h"

int main(int count, char** arguments) {
    const int n = sizeFrom(count, arguments);
    Array<int> keys(n);
    thrust::sort(thrust::device, keys.device, keys.device + n);
    keys.report();
}
