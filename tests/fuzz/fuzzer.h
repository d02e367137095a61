// What libFuzzer calls, turned into a function over text that each fuzzer defines.
#pragma once

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string_view>

namespace warplens {

void fuzz(std::string_view input);

/// A broken promise counts as a crash.
inline void require(bool holds, const char* promise) {
    if (!holds) {
        std::fprintf(stderr, "broken: %s\n", promise);
        std::abort();
    }
}

}  // namespace warplens

// NOLINTNEXTLINE(readability-identifier-naming, misc-definitions-in-headers)
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* bytes, size_t size) {
    warplens::fuzz({reinterpret_cast<const char*>(bytes), size});
    return 0;
}
