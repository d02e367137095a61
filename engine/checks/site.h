// What the checks know of the code and the data that they judge.
#pragma once

#include "engine/memory/allocations.h"
#include "engine/memory/hand_offs.h"
#include "engine/memory/read_marks.h"

#include <deque>

namespace llvm {
class Instruction;
}

namespace warplens {

/// One instruction of device code that can go wrong.
struct Site {
    Place place;
    AccessKind kind = AccessKind::Read;
    Scalar scalar = Scalar::Opaque;
    uint32_t alignment = 1;
    bool isVolatile = false;
    /// For an atomic: the threads that it is atomic among.
    Scope scope = Scope::Device;
    /// An atomic or volatile access whose result is used, so that it can receive a signal.
    bool observes = false;
    /// An atomic that only loads.
    bool onlyLoads = false;
    /// It moves bytes without using them, so they may be unset.
    bool copies = false;
    /// It stands in a header of the toolkit, which `place` calls.
    bool inLibrary = false;
    /// A loop with no variables of its own, which only another thread can end.
    bool onlyWaits = false;
    /// It tells of a variable's value where the source assigns none.
    bool refreshes = false;
    /// It cannot be run.
    bool isMissing = false;
    /// The variable or the feature concerned.
    std::string name;
    /// Where variables are traced: the scopes around the site, innermost first, and the one that
    /// declares its variable.
    std::vector<const void*> scopes;
    const void* variableScope = nullptr;
    const llvm::Instruction* instruction = nullptr;
};

using Sites = std::deque<Site>;

/// A variable as its declaration gives it.
struct Declaration {
    std::string name;
    ElementType type;
    /// The lengths of its dimensions; none for a single value.
    std::vector<uint64_t> extents;
    uint64_t bytes = 0;
    Place place;
    /// Not the user's: a string literal, a temporary, a library's variable.
    bool hidden = false;
};

/// Memory as one launch sees it. A shared array comes once for each running block.
struct Array : Declaration {
    uint32_t id = 0;
    Space space = Space::Global;
    uint64_t address = 0;
    /// Null for a local array, whose bytes the warp has.
    Storage* storage = nullptr;
    Allocation* allocation = nullptr;
    /// Declared without brackets, as in `__shared__ int total`.
    bool isSingle = false;
    bool isDynamicShared = false;
    /// False where nothing in the launch can write to it.
    bool checksRaces = true;
    /// Not null where it has no race records, and an observer may ask what was read.
    std::shared_ptr<ReadMarks> readMarks;
    /// The site of a store to it, or -1.
    int32_t storeSite = -1;

    [[nodiscard]] ReadMarks& preparedMarks() const {
        readMarks->prepare(bytes, type.size);
        return *readMarks;
    }
    [[nodiscard]] uint64_t length() const { return bytes / type.size; }
    [[nodiscard]] int64_t indexAt(int64_t offset) const {
        const int64_t size = type.size;
        return offset / size - static_cast<int64_t>(offset % size < 0);
    }
};

/// One thread at one site, on some bytes of an array or outside it.
struct Touch {
    ThreadRef thread;
    uint32_t site = 0;
    const Array* array = nullptr;
    int64_t offset = 0;
    uint32_t bytes = 0;

    [[nodiscard]] ElementRef element() const {
        return {array->id, array->space == Space::Shared ? thread.block : 0,
                array->indexAt(offset)};
    }
    [[nodiscard]] bool isOutside() const {
        return offset < 0 || static_cast<uint64_t>(offset) + bytes > array->bytes;
    }
};

}  // namespace warplens
