// From prepared device IR to the emulator's register code.
#pragma once

#include "engine/emulator/assembler.h"
#include "engine/emulator/program.h"
#include "engine/passes/user_files.h"

#include <llvm/IR/DataLayout.h>
#include <llvm/IR/Instructions.h>

namespace warplens {

enum class Exchange : uint8_t;

/// `kernel` is null for a device function, and else has its parameters filled in.
void lower(const llvm::Function& function, const Kernel* kernel, Program& program,
           Routine& routine);

struct CheckedAccess {
    const llvm::Value* address;
    const llvm::Value* root;
    const llvm::Value* marker;
};

/// Looks through the marker that stands before every access.
CheckedAccess checkedAccess(const llvm::Value& pointer);
CheckedAccess checkedAccess(const Site& site);

/// Of a fence or an atomic; the device for all else.
Scope scopeOf(const llvm::Instruction& instruction);

/// Its parts: lowering.cpp has values and control flow, and each lower_*.cpp a family of
/// instructions. A struct or vector value is the list of its scalars' registers.
class Lowering {
public:
    Lowering(const llvm::Function& source, const Kernel* launched, Program& owner, Routine& result);
    void run();

private:
    /// Thrown for one instruction, which then ends the run if it is ever reached.
    struct Missing {
        std::string what;
    };
    struct Leaf {
        llvm::Type* type;
        uint64_t offset;
    };

    // lowering.cpp
    [[nodiscard]] std::vector<Leaf> leavesOf(llvm::Type* type, uint64_t offset = 0) const;
    [[nodiscard]] unsigned bitsOf(llvm::Type* type) const;
    [[nodiscard]] bool isWide(llvm::Type* type) const { return bitsOf(type) > 32; }
    Registers variablesFor(llvm::Type* type);
    Registers registersOf(const llvm::Value* value);
    Register registerOf(const llvm::Value* value) { return registersOf(value).at(0); }
    uint32_t addSite(const llvm::Instruction& instruction, Site site = {});
    uint32_t addSite(const llvm::Instruction& instruction, const llvm::DILocation* location,
                     Site site);
    void lowerParameters();
    void lowerBlock(const llvm::BasicBlock& block);
    Registers lowerInstruction(const llvm::Instruction& instruction);
    void lowerTerminator(const llvm::Instruction& instruction);
    void feedPhis(const llvm::BasicBlock& from, const llvm::BasicBlock& to);
    Registers lowerPart(const llvm::Instruction& instruction);

    // lower_arithmetic.cpp
    Register apply(const std::string& name, bool wide, Registers operands);
    /// ".i32", ".f64": the type that arithmetic is done in.
    [[nodiscard]] std::string suffixOf(llvm::Type* type) const;
    Register widened(const llvm::Value* value, bool isSigned);
    Register resized(const llvm::Value* value, bool isSigned, bool wide);
    Register narrowed(Register value, llvm::Type* type);
    Register lowerOperation(const std::string& name, llvm::Type* type,
                            llvm::ArrayRef<const llvm::Value*> operands);
    Register lowerComparison(const llvm::CmpInst& comparison);
    Register lowerCast(const llvm::CastInst& cast);
    Registers lowerVectorCast(const llvm::CastInst& cast);
    Registers lowerOverflow(const llvm::CallInst& call, llvm::StringRef name);
    Register lowerAddress(const llvm::GetElementPtrInst& element);
    /// `name` is nvvm's, with its rounding mode.
    Register lowerRounded(const llvm::CallInst& call, llvm::StringRef name);

    // lower_memory.cpp
    Register lowerLocal(const llvm::AllocaInst& variable);
    Assembler::Step accessStep(const llvm::Instruction& instruction, const llvm::Value* pointer,
                               AccessKind kind, Leaf leaf, llvm::Align alignment);
    /// After an atomic or volatile access; `stored` is a truth value.
    void signal(const Assembler::Step& access, Register stored);
    Registers lowerLoad(const llvm::LoadInst& load);
    void lowerStore(const llvm::StoreInst& store);
    Register lowerAtomic(const llvm::Instruction& instruction, llvm::StringRef operation,
                         const llvm::Value* pointer, llvm::Type* type, const Registers& operands);
    void lowerBulk(const llvm::CallInst& call);

    // lower_variables.cpp
    /// Tells of the float variables that get a value before the instruction.
    void lowerRecords(const llvm::Instruction& instruction);

    // lower_calls.cpp
    Registers lowerCall(const llvm::CallInst& call);
    Registers lowerMarker(const llvm::CallInst& call, llvm::StringRef name);
    Registers lowerIntrinsic(const llvm::CallInst& call, llvm::StringRef name);
    Registers lowerNvvm(const llvm::CallInst& call, llvm::StringRef name);
    Registers lowerExchange(const llvm::CallInst& call, llvm::StringRef name, Exchange kind);
    Registers argumentsOf(const llvm::CallInst& call);
    /// Gives the call's result, if it has one.
    Registers perform(const llvm::CallInst& call, Handler run, Registers operands,
                      int64_t immediate = 0);
    Register readSpecial(llvm::StringRef name, llvm::Type* type);

    const llvm::Function& function;
    const Kernel* kernel;
    Program& program;
    Routine& routine;
    const llvm::DataLayout& layout;
    UserFiles userFiles;
    Assembler code;
    llvm::DenseMap<const llvm::Value*, Registers> values;
    llvm::DenseMap<const llvm::BasicBlock*, int32_t> blockNumbers;
    llvm::DenseMap<const llvm::Value*, int64_t> localNumbers;
};

}  // namespace warplens
