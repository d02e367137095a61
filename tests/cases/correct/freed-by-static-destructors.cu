// Device memory is owned by a global, a smart pointer and an exception's unwinding.
#include <memory>
#include <stdexcept>

struct Free { void operator()(void *p) const { cudaFree(p); } };
using Owned = std::unique_ptr<int, Free>;
Owned make() { int *p; cudaMalloc(&p, 64); return Owned(p); }
Owned global = make();

int main()
{
    static Owned kept = make();
    try {
        Owned local = make();
        throw std::runtime_error("leave");
    } catch (const std::exception &) {
        return 0;
    }
}
