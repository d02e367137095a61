#include "engine/emulator/lowering.h"

#include "engine/emulator/control_ops.h"
#include "engine/emulator/library_ops.h"
#include "engine/emulator/meter.h"
#include "engine/emulator/ordering_ops.h"
#include "engine/emulator/parts.h"
#include "engine/passes/markers.h"

#include <llvm/IR/CFG.h>
#include <llvm/IR/Constants.h>

namespace warplens {

using namespace llvm;

namespace {

/// Whether a loop around it may be waiting for another thread.
bool polls(const Instruction& instruction) {
    return !instruction.use_empty() &&
           (instruction.isAtomic() || instruction.hasMetadata(markers::declaredVolatile));
}

}  // namespace

void lower(const Function& function, const Kernel* kernel, Program& program, Routine& routine) {
    Lowering(function, kernel, program, routine).run();
}

Lowering::Lowering(const Function& source, const Kernel* launched, Program& owner, Routine& result)
    : function(source), kernel(launched), program(owner), routine(result),
      layout(source.getDataLayout()), userFiles(owner.userFiles) {}

void Lowering::run() {
    if (program.tracesSteps && program.sites.empty()) {
        // Site 0 is that of the operations which have none.
        addSite(*function.getEntryBlock().getTerminator());
    }
    lowerParameters();
    int32_t number = 0;
    for (const BasicBlock& block : function) {
        blockNumbers[&block] = number++;
        for (const PHINode& phi : block.phis()) {
            values[&phi] = variablesFor(phi.getType());
        }
    }
    for (const BasicBlock& block : function) {
        lowerBlock(block);
    }
    code.finish(routine);
}

std::vector<Lowering::Leaf> Lowering::leavesOf(Type* type, uint64_t offset) const {
    if (!hasParts(type)) {
        return type->isSized() ? std::vector<Leaf>{{type, offset}} : std::vector<Leaf>{};
    }
    std::vector<Leaf> leaves;
    for (unsigned place = 0; place < partCount(type); ++place) {
        append_range(leaves,
                     leavesOf(partOf(type, place), offset + offsetOfPart(layout, type, place)));
    }
    return leaves;
}

unsigned Lowering::bitsOf(Type* type) const {
    return layout.getTypeSizeInBits(type);
}

Registers Lowering::variablesFor(Type* type) {
    Registers registers;
    for (const Leaf& leaf : leavesOf(type)) {
        registers.push_back(code.variable(isWide(leaf.type)));
    }
    return registers;
}

Registers Lowering::registersOf(const Value* value) {
    const auto* constant = dyn_cast<Constant>(value);
    if (constant == nullptr) {
        return values.at(value);
    }
    if (!hasParts(value->getType())) {
        return {code.constant(program.bitsOf(*constant), isWide(value->getType()))};
    }
    Registers registers;
    for (unsigned place = 0; place < partCount(value->getType()); ++place) {
        append_range(registers, registersOf(constant->getAggregateElement(place)));
    }
    return registers;
}

uint32_t Lowering::addSite(const Instruction& instruction, Site site) {
    return addSite(instruction, instruction.getDebugLoc(), std::move(site));
}

uint32_t Lowering::addSite(const Instruction& instruction, const DILocation* location, Site site) {
    site.place = userFiles.placeOf(location);
    site.inLibrary = location == nullptr || !userFiles.contains(location->getFilename());
    site.isVolatile = instruction.hasMetadata(markers::declaredVolatile);
    site.scope = scopeOf(instruction);
    site.observes = polls(instruction);
    site.instruction = &instruction;
    while (program.tracesVariables && location != nullptr &&
           !userFiles.contains(location->getFilename())) {
        location = location->getInlinedAt();
    }
    if (program.tracesVariables && location != nullptr) {
        for (const DIScope* scope = location->getScope(); scope != nullptr;
             scope = scope->getScope()) {
            site.scopes.push_back(scope);
        }
    }
    program.sites.push_back(std::move(site));
    return program.sites.size() - 1;
}

void Lowering::lowerParameters() {
    Registers all;
    for (const llvm::Argument& argument : function.args()) {
        Registers& registers = values[&argument];
        if (kernel == nullptr) {
            registers = variablesFor(argument.getType());
            append_range(all, registers);
            continue;
        }
        const uint64_t offset = kernel->parameters[argument.getArgNo()].offset;
        if (argument.hasByValAttr()) {
            registers = {
                code.constant(windows::address(windows::Kind::Parameter, 0) + offset, true)};
            continue;
        }
        for (const Leaf& leaf : leavesOf(argument.getType(), offset)) {
            const bool wide = isWide(leaf.type);
            const uint64_t bytes = std::min<uint64_t>(layout.getTypeStoreSize(leaf.type), 8);
            registers.push_back(code.compute(
                {ops::argument(wide), {}, static_cast<int64_t>(bytes << 32 | leaf.offset)}, wide));
        }
    }
    code.addList(all);
}

void Lowering::lowerBlock(const BasicBlock& block) {
    code.beginBlock();
    for (const BasicBlock* latch : predecessors(&block)) {
        if (blockNumbers[latch] >= blockNumbers[&block]) {
            // A loop with no variables of its own can only be ended by what it reads.
            const bool mayWait =
                block.phis().empty() ||
                std::any_of(block.getIterator(), std::next(latch->getIterator()),
                            [](const BasicBlock& inside) { return any_of(inside, polls); });
            routine.polls |= mayWait;
            code.act({ops::loopHead,
                      {},
                      mayWait ? pollingRound : plainRound,
                      addSite(*block.getTerminator(), {.onlyWaits = block.phis().empty()})});
            break;
        }
    }
    if (program.countsLines) {
        code.act({Meter::visit, {}, std::bit_cast<int64_t>(&block)});
    }
    for (const Instruction& instruction : make_range(block.getFirstNonPHIIt(), block.end())) {
        if (program.tracesSteps) {
            lowerRecords(instruction);
        }
        Registers result;
        try {
            result = lowerInstruction(instruction);
        } catch (const Missing& missing) {
            code.act({ops::unsupported,
                      {},
                      0,
                      addSite(instruction, {.isMissing = true, .name = missing.what})});
            result = variablesFor(instruction.getType());
        }
        values[&instruction] = std::move(result);
    }
}

Registers Lowering::lowerInstruction(const Instruction& instruction) {
    const auto operand = [&](unsigned place) { return instruction.getOperand(place); };
    Type* type = instruction.getType();
    switch (instruction.getOpcode()) {
    case Instruction::Alloca:
        return {lowerLocal(cast<AllocaInst>(instruction))};
    case Instruction::Load:
        return lowerLoad(cast<LoadInst>(instruction));
    case Instruction::Store:
        lowerStore(cast<StoreInst>(instruction));
        return {};
    case Instruction::AtomicRMW:
        return {lowerAtomic(
            instruction,
            AtomicRMWInst::getOperationName(cast<AtomicRMWInst>(instruction).getOperation()),
            operand(0), type, {registerOf(operand(1))})};
    case Instruction::AtomicCmpXchg: {
        Type* held = operand(1)->getType();
        const Register expected = registerOf(operand(1));
        const Register old = lowerAtomic(instruction, "cmpxchg", operand(0), held,
                                         {registerOf(operand(2)), expected});
        return {old, apply("icmp.eq" + suffixOf(held), false, {old, expected})};
    }
    case Instruction::Fence:
        code.act({ops::fence, {}, static_cast<int64_t>(scopeOf(instruction))});
        return {};
    case Instruction::GetElementPtr:
        return {lowerAddress(cast<GetElementPtrInst>(instruction))};
    case Instruction::ICmp:
    case Instruction::FCmp:
        return {lowerComparison(cast<CmpInst>(instruction))};
    case Instruction::Select: {
        Registers chosen;
        const Registers whenTrue = registersOf(operand(1));
        const Registers whenFalse = registersOf(operand(2));
        for (const auto [one, other] : zip(whenTrue, whenFalse)) {
            chosen.push_back(apply(one.wide ? "select.i64" : "select.i32", one.wide,
                                   {registerOf(operand(0)), one, other}));
        }
        return chosen;
    }
    case Instruction::Freeze:
        return registersOf(operand(0));
    case Instruction::ExtractValue:
    case Instruction::InsertValue:
    case Instruction::ExtractElement:
    case Instruction::InsertElement:
        return lowerPart(instruction);
    case Instruction::Call:
        return lowerCall(cast<CallInst>(instruction));
    default:
        break;
    }
    if (instruction.isTerminator()) {
        lowerTerminator(instruction);
        return {};
    }
    if (const auto* conversion = dyn_cast<CastInst>(&instruction)) {
        return type->isVectorTy() || conversion->getSrcTy()->isVectorTy()
                   ? lowerVectorCast(*conversion)
                   : Registers{lowerCast(*conversion)};
    }
    return {lowerOperation(instruction.getOpcodeName(), type,
                           to_vector_of<const Value*>(instruction.operand_values()))};
}

Registers Lowering::lowerPart(const Instruction& instruction) {
    SmallVector<unsigned> path;
    if (const auto* extract = dyn_cast<ExtractValueInst>(&instruction)) {
        path.assign(extract->idx_begin(), extract->idx_end());
    } else if (const auto* insert = dyn_cast<InsertValueInst>(&instruction)) {
        path.assign(insert->idx_begin(), insert->idx_end());
    } else if (const auto* index = dyn_cast<ConstantInt>(
                   instruction.getOperand(instruction.getNumOperands() - 1))) {
        path.push_back(index->getZExtValue());
    } else {
        throw Missing{"a vector with a variable index"};
    }
    Type* type = instruction.getOperand(0)->getType();
    ptrdiff_t first = 0;
    for (const unsigned place : path) {
        for (unsigned before = 0; before < place; ++before) {
            first += std::ssize(leavesOf(partOf(type, before)));
        }
        type = partOf(type, place);
    }
    Registers whole = registersOf(instruction.getOperand(0));
    if (isa<ExtractValueInst, ExtractElementInst>(instruction)) {
        return {whole.begin() + first, whole.begin() + first + std::ssize(leavesOf(type))};
    }
    copy(registersOf(instruction.getOperand(1)), whole.begin() + first);
    return whole;
}

void Lowering::feedPhis(const BasicBlock& from, const BasicBlock& to) {
    Registers targets;
    Registers sources;
    for (const PHINode& phi : to.phis()) {
        append_range(targets, registersOf(&phi));
        append_range(sources, registersOf(phi.getIncomingValueForBlock(&from)));
    }
    // All phis take their values at once, so a source that an earlier move overwrites is saved.
    for (size_t place = 0; place < sources.size(); ++place) {
        if (Register& source = sources[place];
            is_contained(ArrayRef(targets).take_front(place), source)) {
            source = apply(source.wide ? "move.i64" : "move.i32", source.wide, {source});
        }
    }
    for (const auto [target, source] : zip(targets, sources)) {
        code.move(target, source);
    }
}

void Lowering::lowerTerminator(const Instruction& instruction) {
    if (const auto* branch = dyn_cast<BranchInst>(&instruction)) {
        Assembler::Step step{ops::jump};
        step.targets[0] = blockNumbers[branch->getSuccessor(0)];
        if (branch->isConditional() && branch->getSuccessor(0) != branch->getSuccessor(1)) {
            step.run = ops::branch();
            step.site = program.tracesSteps ? addSite(instruction) : 0;
            step.immediate = std::bit_cast<int64_t>(branch);
            step.in = {registerOf(branch->getCondition())};
            step.targets[1] = blockNumbers[branch->getSuccessor(1)];
        } else {
            feedPhis(*branch->getParent(), *branch->getSuccessor(0));
        }
        code.act(step);
    } else if (const auto* exit = dyn_cast<ReturnInst>(&instruction)) {
        const Value* result = exit->getReturnValue();
        code.act(
            {ops::leave, {}, code.addList(result != nullptr ? registersOf(result) : Registers())});
    } else if (isa<UnreachableInst>(instruction)) {
        code.act({ops::trap, {}, 0, addSite(instruction)});
    } else {
        throw Missing{"a computed jump"};
    }
}

}  // namespace warplens
