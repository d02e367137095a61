// A device module loaded on one GPU: its variables have addresses, and its functions are lowered
// when they are first needed.
#pragma once

#include "engine/emulator/kernel.h"

#include <span>

namespace llvm {
class Constant;
class Function;
class GlobalVariable;
class Module;
}  // namespace llvm

namespace warplens {

class Program {
public:
    Program(const llvm::Module& loaded, std::span<const std::string> files, Allocations& memory,
            int gpu);

    /// By IR name; null where there is none.
    const Kernel* kernel(const std::string& symbol);
    Allocation* variable(const std::string& symbol);
    /// Where the variable is __managed__, the host's copy becomes the only one, and this is true.
    bool shareWithHost(const std::string& symbol, void* hostCopy);
    /// Whether the address lies in the host's copy of a variable that is not shared with it.
    [[nodiscard]] bool isPlaceholder(uint64_t address) const;
    /// Gives all variables their first values again.
    void resetVariables();
    /// Null for an address that is no function's.
    const Routine* routineAt(uint64_t address);

    /// A scalar constant's bits. Throws Incomplete for one that cannot be worked out.
    uint64_t bitsOf(const llvm::Constant& constant);

    Sites sites;
    /// The first stands for dynamic shared memory.
    std::deque<Declaration> sharedArrays{1};
    std::deque<LocalArray> localArrays;
    std::span<const std::string> userFiles;
    /// Whether observers hear of assignments; to be set before anything is lowered.
    bool tracesVariables = false;
    /// Whether a Tracer is to run the code: all that the source shows then has a site.
    bool tracesSteps = false;
    /// Likewise, whether a Meter hears of every basic block.
    bool countsLines = false;
    bool hasFences = false;
    /// What malloc in device code may give out, and what it has.
    uint64_t heapLimit = 8 << 20;
    uint64_t heapInUse = 0;

private:
    uint64_t addressOf(const llvm::GlobalVariable& variable);
    void initialise(const llvm::GlobalVariable& variable, Allocation& allocation);
    void write(const llvm::Constant& constant, uint8_t* bytes);

    const llvm::Module& module;
    std::vector<ByteRange> placeholders;
    Allocations& allocations;
    int device;
    std::map<const llvm::Constant*, uint64_t> addresses;
    std::vector<const llvm::Function*> functions;
    std::map<const llvm::Function*, Routine> routines;
    std::map<std::string, Kernel> kernels;
};

}  // namespace warplens
