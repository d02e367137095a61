// The host indexes a vector that has no elements yet.
#include <vector>

int main()
{
#ifndef FIXED
    std::vector<int> v(4);
#else
    std::vector<int> v(400);
#endif
    v[300] = 1;  // expect: out-of-bounds
}
