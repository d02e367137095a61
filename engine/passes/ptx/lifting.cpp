#include "engine/passes/ptx/lifting.h"

#include "engine/passes/ptx/step.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/Verifier.h>

namespace warplens::ptx {
namespace {

using namespace llvm;

Rule ruleFor(const Step& step) {
    static const Rules rules = [] {
        Rules all;
        for (const auto add : {addBitRules, addComparisonRules, addConversionRules, addIntegerRules,
                               addMemoryRules, addRealRules, addWarpRules}) {
            add(all);
        }
        return all;
    }();
    const Rule forReals = step.endsInReal() ? rules.forReals.lookup(step.opcode) : nullptr;
    return forReals != nullptr ? forReals : rules.general.lookup(step.opcode);
}

/// Of a text that cannot be parsed: the first thing that looks like an opcode.
std::string firstOpcode(StringRef text) {
    SmallVector<StringRef> words;
    SplitString(text, words, " \t\n{};");
    auto* const found =
        find_if(words, [](StringRef word) { return isLower(word[0]) && word.contains('.'); });
    return (found != words.end() ? *found : text.trim().take_front(40)).str();
}

/// Fills in the function that stands for one asm statement. Registers are its local variables.
class Lifter {
public:
    explicit Lifter(Function& empty)
        : function(empty), ir(BasicBlock::Create(empty.getContext(), "", &empty),
                              TargetFolder(empty.getDataLayout())) {}

    void lift(const InlineAsm& assembly) {
        // Cooperative groups find their scratch memory so, by an address of 32 bits.
        if (assembly.getAsmString().contains("%reserved_smem_offset_1") &&
            function.getReturnType()->isIntegerTy(64)) {
            ir.CreateRet(driverArray(ir, reservedShared, 3, 288));
            return;
        }
        const std::optional<std::vector<Statement>> statements = parse(assembly.getAsmString());
        if (!statements) {
            throw Obstacle{firstOpcode(assembly.getAsmString())};
        }
        bindArguments(assembly);
        registers.carry = addRegister(ir.getInt1Ty());
        for (const Statement& statement : *statements) {
            add(statement);
        }
        // Other statements may use what is left in the carry flag, or declared for them.
        if (registers.carryState == Registers::Carry::Unread) {
            throw Obstacle{"a carry from one statement to the next"};
        }
        if (!registers.scopes[0].empty() && !hasInstructions) {
            throw Obstacle{"registers shared between statements"};
        }
        giveResults();
        if (verifyFunction(function)) {
            throw Obstacle{firstOpcode(assembly.getAsmString())};
        }
    }

private:
    AllocaInst* addRegister(Type* type) {
        BasicBlock& entry = function.getEntryBlock();
        IRBuilder<> first(&entry, entry.begin());
        AllocaInst* home = first.CreateAlloca(type);
        first.CreateStore(Constant::getNullValue(type), home);
        return home;
    }

    void bindArguments(const InlineAsm& assembly) {
        Type* result = function.getReturnType();
        llvm::Argument* input = function.arg_begin();
        for (const InlineAsm::ConstraintInfo& constraint : assembly.ParseConstraints()) {
            if (constraint.Type == InlineAsm::isClobber) {
                continue;
            }
            const size_t place = registers.arguments.size();
            const bool isOutput = constraint.Type == InlineAsm::isOutput;
            if (constraint.isIndirect || constraint.Type == InlineAsm::isLabel) {
                throw Obstacle{"an operand in memory"};
            }
            Type* output =
                isOutput && result->isStructTy() ? result->getContainedType(place) : result;
            Type* type = isOutput ? output : input->getType();
            if (!type->isIntOrPtrTy() && !type->isFloatingPointTy()) {
                throw Obstacle{"an operand that is no number"};
            }
            // An operand that is read and written comes again, with its output's number.
            size_t tied = 0;
            const bool isTied = !isOutput && to_integer(constraint.Codes[0], tied);
            registers.arguments.push_back(isTied ? registers.arguments[tied] : addRegister(type));
            if (!isOutput) {
                ir.CreateStore(input++, registers.arguments.back());
            }
        }
    }

    void giveResults() {
        Type* type = function.getReturnType();
        SmallVector<Value*> results;
        for (Type* part : type->isStructTy() ? type->subtypes() : ArrayRef(type)) {
            if (!part->isVoidTy()) {
                results.push_back(ir.CreateLoad(part, registers.arguments[results.size()]));
            }
        }
        if (type->isStructTy()) {
            ir.CreateAggregateRet(results.data(), results.size());
        } else {
            ir.CreateRet(results.empty() ? nullptr : results[0]);
        }
    }

    BasicBlock* newBlock() { return BasicBlock::Create(ir.getContext(), "", &function); }

    /// A label that is missing or comes twice leaves a function that does not verify.
    BasicBlock* labelled(StringRef name) {
        BasicBlock*& block = labels[name];
        return block = block != nullptr ? block : newBlock();
    }

    void continueAt(BasicBlock* block) {
        ir.CreateBr(block);
        ir.SetInsertPoint(block);
    }

    void add(const Statement& statement) {
        switch (statement.kind) {
        case Statement::Kind::Open:
            registers.scopes.emplace_back();
            break;
        case Statement::Kind::Close:
            registers.scopes.pop_back();
            break;
        case Statement::Kind::Label:
            continueAt(labelled(statement.name));
            break;
        case Statement::Kind::Declaration:
            declare(statement);
            break;
        case Statement::Kind::Instruction:
            addInstruction(statement);
            break;
        }
    }

    void declare(const Statement& statement) {
        const Step step(statement, registers, ir);
        step.require(step.opcode == "reg" && step.isUnderstood());
        for (const Operand& name : statement.operands) {
            registers.scopes.back()[name.terms[0].name] =
                addRegister(ir.getIntNTy(step.format().bits()));
        }
    }

    void addInstruction(const Statement& statement) {
        hasInstructions = true;
        Step step(statement, registers, ir);
        BasicBlock* after = nullptr;
        if (statement.guard) {
            BasicBlock* guarded = newBlock();
            after = newBlock();
            ir.CreateCondBr(step.read(*statement.guard, ir.getInt1Ty()), guarded, after);
            ir.SetInsertPoint(guarded);
        }
        if (step.opcode == "bra") {
            step.take("uni");
            ir.CreateBr(labelled(step.operand(0).terms[0].name));
            ir.SetInsertPoint(newBlock());
        } else {
            const Rule rule = ruleFor(step);
            step.require(rule != nullptr);
            rule(step);
        }
        step.require(step.isUnderstood());
        if (after != nullptr) {
            continueAt(after);
        }
    }

    Function& function;
    Builder ir;
    Registers registers;
    StringMap<BasicBlock*> labels;
    bool hasInstructions = false;
};

}  // namespace

void liftAssembly(Module& module) {
    MapVector<InlineAsm*, SmallVector<CallInst*>> uses;
    for (Function& function : module) {
        for (Instruction& instruction : instructions(function)) {
            if (auto* call = dyn_cast<CallInst>(&instruction);
                call != nullptr && call->isInlineAsm()) {
                uses[cast<InlineAsm>(call->getCalledOperand())].push_back(call);
            }
        }
    }
    for (const auto& [assembly, calls] : uses) {
        Function* lifted = Function::Create(assembly->getFunctionType(),
                                            GlobalValue::InternalLinkage, "ptx", module);
        lifted->setConvergent();
        try {
            Lifter(*lifted).lift(*assembly);
            for (CallInst* call : calls) {
                call->setCalledFunction(lifted);
                call->setAttributes({});
                call->setMetadata("srcloc", nullptr);
            }
        } catch (const Obstacle& obstacle) {
            lifted->eraseFromParent();
            for (CallInst* call : calls) {
                call->addFnAttr(
                    Attribute::get(module.getContext(), obstacleAttribute, obstacle.what));
            }
        }
    }
}

}  // namespace warplens::ptx
