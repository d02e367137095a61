// A kernel's signature, and what its code is known to do.
#pragma once

#include "engine/emulator/code.h"

namespace llvm {
class Function;
}

namespace warplens {

struct Parameter {
    /// In the block of all arguments.
    uint32_t offset = 0;
    uint32_t bytes = 0;
};

/// A scalar or pointer that a kernel is given: a parameter, or a field of one ("A.width").
struct Input {
    std::string name;
    uint32_t offset = 0;
    bool isPointer = false;
    /// Its own type, or what it points to.
    ElementType type;
    /// For a pointer to arrays: the lengths of their dimensions.
    std::vector<uint64_t> innerExtents;
    bool mayBeWritten = true;
    bool isReference = false;
};

struct Kernel {
    std::string name;
    Place place;
    std::vector<Parameter> parameters;
    std::vector<Input> inputs;
    uint32_t argumentBytes = 0;
    const llvm::Function* function = nullptr;
    const Routine* routine = nullptr;
    /// How many of x, y and z it reads.
    uint32_t dimensions = 1;
    /// In a block, by __launch_bounds__.
    uint32_t mostThreads = 1024;
    /// Its static shared arrays, as places in Program::sharedArrays.
    std::vector<uint32_t> sharedArrays;
    uint64_t staticSharedBytes = 0;
    std::optional<Declaration> dynamicShared;
    /// It may store through pointers that are not its parameters.
    bool writesAnywhere = false;
    bool hasFences = false;
    /// It has fences, atomics of a block's scope or a __syncwarp of some lanes, with which a
    /// shadow cell's two readers cannot stand for all.
    bool ordersFinely = false;
    /// It asks for the grid's barrier, which only a cooperative launch has.
    bool syncsGrid = false;
};

}  // namespace warplens
