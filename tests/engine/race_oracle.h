// Small random kernels, and the plainest possible judge of whether they race: every access keeps
// the full set of those before it, and every pair is looked at. It shares nothing with the checker.
#pragma once

#include <cstdint>
#include <random>
#include <string>
#include <vector>

namespace warplens::oracle {

struct Statement {
    /// Signal sets a flag with an atomic, and Await spins on it with atomics.
    enum class Kind : uint8_t { Read, Write, Atomic, Barrier, SyncWarp, Fence, Signal, Await };

    Kind kind = Kind::Read;
    /// The threads that perform it, by their numbers in the grid.
    int from = 0;
    int to = 0;
    /// An access's element is (thread * step + start) modulo the array's length.
    bool isShared = false;
    int bytes = 4;
    int step = 0;
    int start = 0;
    /// For a fence or an atomic.
    bool isBlockWide = false;
    uint32_t mask = 0;
    int flag = 0;
};

struct Program {
    int blocks = 1;
    int threads = 1;
    std::vector<Statement> statements;

    /// A kernel `name(unsigned char* global, int* flags)`, on one line.
    [[nodiscard]] std::string source(const std::string& name) const;
    [[nodiscard]] bool races() const;
};

inline constexpr int arrayBytes = 1024;
inline constexpr int flagCount = 16;

Program randomProgram(std::mt19937& random);

}  // namespace warplens::oracle
