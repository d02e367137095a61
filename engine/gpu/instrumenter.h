// Turns a kernel into one that checks itself on a GPU, by calls to the probes of device/.
#pragma once

#include "engine/gpu/kernel_plan.h"

#include <llvm/IR/IRBuilder.h>
#include <llvm/Transforms/Utils/ValueMapper.h>

namespace warplens::gpu {

/// Throws Incomplete.
std::string checkedPtx(Program& program, const Kernel& kernel, const KernelPlan& plan,
                       const Config& config, int architecture);

/// Its parts: instrumenter.cpp has functions and control, and instrument_accesses.cpp memory.
class Instrumenter {
public:
    Instrumenter(Program& loaded, const Kernel& launched, const KernelPlan& planned,
                 const Config& chosen);
    std::string run(int architecture);

private:
    using Values = llvm::SmallVector<llvm::Value*>;

    void linkProbes();
    void replaceConstants(const llvm::Function& original);
    void instrument(const llvm::Function& original);
    void startKernel(llvm::Function& function);
    /// True where the instruction has been replaced, and is to go.
    bool instrument(const llvm::Instruction& original, llvm::Instruction& instruction);
    bool instrumentCall(const llvm::Instruction& original, llvm::CallInst& call, uint32_t site);
    void instrumentBarrier(llvm::CallInst& call, uint32_t site);
    bool instrumentExchange(llvm::CallInst& call, unsigned mask, uint32_t site);
    void dispatch(llvm::CallInst& call, uint32_t site);

    // instrument_accesses.cpp
    /// The arguments that name an access, from the thread to its traits.
    Values describe(uint32_t site, uint64_t offset);
    llvm::Value* load(llvm::Type* type, uint64_t offset, const uint32_t*& site);
    void store(llvm::Value* value, uint64_t offset, const uint32_t*& site);
    bool instrumentAccess(llvm::Instruction& access, const uint32_t* site);
    void instrumentLocal(const llvm::Instruction& original, llvm::AllocaInst& variable);

    /// Converts each argument to the type that the probe takes.
    llvm::Value* probe(llvm::StringRef name, const Values& arguments);
    llvm::Value* convert(llvm::Value* value, llvm::Type* type);
    llvm::Value* number(uint64_t value) { return builder.getInt64(value); }
    void require(llvm::Value* condition, What what, uint32_t site, llvm::Value* address = nullptr);

    Program& program;
    const Kernel& kernel;
    const KernelPlan& plan;
    Config config;
    llvm::ValueToValueMapTy copies;
    std::unique_ptr<llvm::Module> module;
    llvm::IRBuilder<> builder;
    /// Of the function at hand.
    llvm::Value* thread = nullptr;
    llvm::Value* stackBase = nullptr;
    uint32_t frameBytes = 0;
};

}  // namespace warplens::gpu
