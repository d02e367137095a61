#include "engine/emulator/launch_facts.h"

#include "engine/emulator/index_reader.h"
#include "engine/emulator/lowering.h"
#include "engine/model/values.h"
#include "engine/passes/user_files.h"

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>

namespace warplens {
namespace {

using namespace llvm;
using Instructions = SmallPtrSet<const Instruction*, 32>;

bool isBarrier(const Instruction& instruction) {
    const auto* call = dyn_cast<IntrinsicInst>(&instruction);
    return call != nullptr && call->getCalledFunction()->getName().contains(".barrier.");
}

/// All that can run after `start`, up to and with the next barrier. It goes round again only the
/// loops that `mayRepeat` allows.
Instructions following(const Instruction& start, const DominatorTree& dominators,
                       function_ref<bool(const BasicBlock*)> mayRepeat) {
    Instructions found;
    for (SmallVector<const Instruction*> open{start.getNextNode()}; !open.empty();) {
        const Instruction* next = open.pop_back_val();
        if (!found.insert(next).second || isBarrier(*next)) {
            continue;
        }
        if (!next->isTerminator()) {
            open.push_back(next->getNextNode());
            continue;
        }
        for (const BasicBlock* block : successors(next)) {
            if (!dominators.dominates(block, next->getParent()) || mayRepeat(block)) {
                open.push_back(&block->front());
            }
        }
    }
    return found;
}

const Value* rootOf(const Instruction& access) {
    return checkedAccess(*access.getOperand(isa<StoreInst>(access) ? 1 : 0)).root;
}

bool isShared(const Value* root) {
    constexpr unsigned sharedSpace = 3;
    return isa<GlobalVariable>(root) && root->getType()->getPointerAddressSpace() == sharedSpace;
}

bool addsTo(const Value* result, const Value* start) {
    const auto* step = dyn_cast<Instruction>(result);
    if (step == nullptr || result == start) {
        return result == start;
    }
    if (const auto* call = dyn_cast<IntrinsicInst>(step)) {
        return call->getIntrinsicID() == Intrinsic::fma && call->getArgOperand(2) == start;
    }
    const bool isSum =
        is_contained({Instruction::Add, Instruction::Sub, Instruction::FAdd, Instruction::FSub},
                     step->getOpcode());
    return (isSum || isa<CastInst>(step)) && any_of(step->operand_values(), [&](const Value* part) {
               return part == start ||
                      ((isa<CastInst>(step) || isa<CastInst>(part)) && addsTo(part, start));
           });
}

bool becomesIndex(const Value& value, int depth = 0) {
    return depth < 4 &&
           any_of(
               value.users(),
               [&](const User* user) {
                   return (isa<GetElementPtrInst>(user) && value.getType()->isIntegerTy()) ||
                          (isa<BinaryOperator, CastInst>(user) && becomesIndex(*user, depth + 1));
               });
}

class LaunchFacts : public CodeFacts {
public:
    LaunchFacts(const Program& loaded, const Kernel& launched, const Shape& sizes,
                std::vector<uint8_t> bytes)
        : program(loaded), kernel(launched), shape(sizes), arguments(std::move(bytes)) {}

    [[nodiscard]] std::shared_ptr<const CodeFacts> resized(const Shape& sizes) const override {
        return launchFacts(program, kernel, sizes, arguments);
    }

    [[nodiscard]] IndexForm indexAt(uint32_t site) const override {
        const bool inKernel = program.sites[site].instruction->getFunction() == kernel.function;
        return readIndex(program.sites[site], shape, inKernel ? &kernel : nullptr, arguments);
    }

    [[nodiscard]] Update updates(uint32_t one, uint32_t other) const override {
        const auto* load = dyn_cast<LoadInst>(program.sites[std::min(one, other)].instruction);
        const auto* store = dyn_cast<StoreInst>(program.sites[std::max(one, other)].instruction);
        if (load == nullptr || store == nullptr || load->getFunction() != store->getFunction() ||
            checkedAccess(*load->getPointerOperand()).address !=
                checkedAccess(*store->getPointerOperand()).address ||
            !DominatorTree(const_cast<Function&>(*load->getFunction())).dominates(load, store)) {
            return Update::None;
        }
        return addsTo(store->getValueOperand(), load) ? Update::Adds : Update::Replaces;
    }

    [[nodiscard]] Passage passage(uint32_t one, uint32_t other) const override {
        // Sites are numbered as the code is laid out.
        Passage result{std::min(one, other), std::max(one, other)};
        const Instruction& first = *program.sites[result.first].instruction;
        const Instruction& second = *program.sites[result.second].instruction;
        if (first.getFunction() != second.getFunction()) {
            return result;
        }
        const UserFiles files(program.userFiles);
        const DominatorTree dominators(const_cast<Function&>(*first.getFunction()));
        const LoopInfo loops(dominators);
        const Loop* loop = loops.getSmallestCommonLoop(const_cast<BasicBlock*>(first.getParent()),
                                                       const_cast<BasicBlock*>(second.getParent()));
        const Instructions onward = following(first, dominators, [](auto) { return false; });
        const Instructions around = following(second, dominators, [](auto) { return true; });
        result.isOpen = onward.contains(&second);
        if (loop != nullptr && around.contains(&first)) {
            result.openLoop = files.placeOf(loop->getStartLoc());
        }
        for (const Instruction& instruction : instructions(first.getFunction())) {
            const bool liesBetween =
                (!result.isOpen && onward.contains(&instruction)) ||
                (loop != nullptr && loop->contains(&instruction) && around.contains(&instruction));
            if (isBarrier(instruction) && liesBetween && result.barrier.line == 0) {
                result.barrier = files.placeOf(instruction.getDebugLoc());
            }
        }
        return result;
    }

    [[nodiscard]] Signal signalBetween(uint32_t earlier, uint32_t later) const override {
        const Function* function = program.sites[later].instruction->getFunction();
        const auto hasOne = [&](uint32_t from, uint32_t to, auto holds) {
            return std::any_of(
                program.sites.begin() + from, program.sites.begin() + to, [&](const Site& site) {
                    return site.instruction->getFunction() == function && holds(site);
                });
        };
        // A result that only decides whether to go on is a signal; one that is an index is not.
        const auto awaits = [](const Site& site) {
            return site.observes &&
                   all_of(site.instruction->users(), IsaPred<ICmpInst, ExtractValueInst>);
        };
        const auto signals = [](const Site& site) {
            return site.kind == AccessKind::Atomic ||
                   (site.isVolatile && site.kind == AccessKind::Write);
        };
        if (!hasOne(0, later, awaits) || !hasOne(earlier + 1, program.sites.size(), signals)) {
            return Signal::None;
        }
        const auto awaitsCommon = [&](const Site& site) {
            return awaits(site) &&
                   (site.kind != AccessKind::Atomic || !isShared(rootOf(*site.instruction)));
        };
        return hasOne(0, later, awaitsCommon) ? Signal::Common : Signal::PerBlock;
    }

    [[nodiscard]] bool feedsIndex(uint32_t site) const override {
        return becomesIndex(*program.sites[site].instruction);
    }

    [[nodiscard]] std::optional<uint32_t> copiedFrom(uint32_t site) const override {
        const auto* store = dyn_cast<StoreInst>(program.sites[site].instruction);
        const auto* load =
            store != nullptr ? dyn_cast<LoadInst>(store->getValueOperand()) : nullptr;
        const auto found = std::ranges::find(program.sites, load, &Site::instruction);
        if (load == nullptr || found == program.sites.end()) {
            return std::nullopt;
        }
        return found - program.sites.begin();
    }

    [[nodiscard]] std::string externNameAt(uint32_t site) const override {
        const Instruction& access = *program.sites[site].instruction;
        const auto* variable =
            isa<CallInst>(access) ? nullptr : dyn_cast<GlobalVariable>(rootOf(access));
        return variable != nullptr && variable->isDeclaration() ? demangle(variable->getName())
                                                                : "";
    }

    [[nodiscard]] std::vector<Place> callsTo(uint32_t site) const override {
        const UserFiles files(program.userFiles);
        std::vector<Place> places;
        for (const DILocation* call = program.sites[site].instruction->getDebugLoc();
             call != nullptr; call = call->getInlinedAt()) {
            places.push_back(files.placeOf(call));
        }
        return places;
    }

    [[nodiscard]] std::vector<NamedNumber> numbers() const override {
        std::vector<NamedNumber> all;
        for (const Input& input : kernel.inputs) {
            if (!input.isPointer && input.type.fields[0].scalar <= Scalar::U64) {
                const double value = elementNumber(input.type, &arguments[input.offset]);
                all.push_back({input.name, static_cast<int64_t>(std::min(value, 1e18))});
            }
        }
        return all;
    }

    [[nodiscard]] std::vector<std::string> namesOf(uint64_t address) const override {
        std::vector<std::string> names;
        for (const Input& input : kernel.inputs) {
            if (input.isPointer &&
                std::memcmp(&arguments[input.offset], &address, sizeof address) == 0) {
                names.push_back(input.name);
            }
        }
        return names;
    }

private:
    const Program& program;
    const Kernel& kernel;
    Shape shape;
    std::vector<uint8_t> arguments;
};

}  // namespace

std::shared_ptr<const CodeFacts> launchFacts(const Program& program, const Kernel& kernel,
                                             const Shape& shape, std::vector<uint8_t> arguments) {
    return std::make_shared<LaunchFacts>(program, kernel, shape, std::move(arguments));
}

}  // namespace warplens
