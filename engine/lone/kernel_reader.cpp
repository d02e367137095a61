// Collects a kernel's comparisons and accesses into a Reading.

#include "engine/lone/value_reader.h"

#include <llvm/IR/DataLayout.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>

namespace warplens::lone {
namespace {

using namespace llvm;

/// An unrolled library kernel has more, which say nothing new.
constexpr size_t mostUses = 400;

class KernelReader {
public:
    KernelReader(Reading& result, const Program& program)
        : reading(result), values(result, program) {}

    void read() {
        const Function& function = *reading.kernel->function;
        for (const Instruction& instruction : instructions(function)) {
            if (isa<CmpInst>(instruction)) {
                readRanking(instruction);
            }
            if (const auto* comparison = dyn_cast<ICmpInst>(&instruction)) {
                readComparison(*comparison);
            } else if (const auto* call = dyn_cast<CallInst>(&instruction)) {
                readCall(*call);
            } else if (instruction.isIntDivRem() || instruction.getOpcode() == Instruction::FDiv) {
                readDivisor(values.of(instruction.getOperand(1)));
            }
        }
        for (const Instruction& instruction : instructions(function)) {
            readAccesses(instruction);
        }
    }

private:
    void readCall(const CallInst& call) {
        const StringRef name =
            call.getCalledFunction() != nullptr ? call.getCalledFunction()->getName() : "";
        if (name.contains(".sreg.")) {
            values.of(&call);
        }
        reading.asserts |= name.contains("assertfail");
        for (const char* family : {".shfl.", ".vote.", ".match.", ".redux.", ".warp.", ".laneid"}) {
            reading.worksInWarps |= name.contains(family);
        }
    }

    void readRanking(const Instruction& comparison) {
        const auto arrayOf = [&](unsigned operand) {
            const auto* load = dyn_cast<LoadInst>(comparison.getOperand(operand));
            const auto use =
                load != nullptr ? values.placeOf(*load->getPointerOperand()) : std::nullopt;
            return use ? use->array : -1;
        };
        if (const int array = arrayOf(0); array >= 0 && array == arrayOf(1)) {
            reading.ranked.insert(array);
        }
    }

    void readDivisor(const Polynomial& divisor) {
        if (const std::set<int> variables = reading.variablesOf(divisor); variables.size() == 1) {
            const Symbol& only = reading.symbols[*variables.begin()];
            if (only.kind == Kind::Loaded) {
                reading.divisors.insert(only.which);
            }
        }
    }

    void readComparison(const ICmpInst& comparison) {
        if (!comparison.getOperand(0)->getType()->isIntOrPtrTy()) {
            return;
        }
        const auto predicate = comparison.getPredicate();
        const bool rises = !ICmpInst::isGT(predicate) && !ICmpInst::isGE(predicate);
        const Polynomial low = values.of(comparison.getOperand(rises ? 0 : 1));
        const Polynomial high = values.of(comparison.getOperand(rises ? 1 : 0));
        if (reading.has(Kind::Doubling, low - high)) {
            if (!reading.has(Kind::Thread, low - high)) {
                reading.powersOfTwo.merge(reading.all(Kind::Scalar, low - high));
            }
        } else if (!reading.varies(low - high)) {
            if (comparison.isEquality()) {
                reading.equalities.push_back(low - high);
            }
        } else if (comparison.isRelational() || endsLoop(comparison)) {
            addLimits(comparison, low, high, CmpInst::isNonStrictPredicate(predicate));
        }
    }

    [[nodiscard]] bool endsLoop(const ICmpInst& comparison) const {
        return comparison.getPredicate() == CmpInst::ICMP_NE &&
               values.loops.isLoopHeader(comparison.getParent());
    }

    /// A comparison and its negation give the same limit.
    void addLimits(const ICmpInst& source, const Polynomial& low, const Polynomial& high,
                   bool isInclusive) {
        if (high.terms.size() == 1 && high.terms.begin()->first.size() == 1) {
            if (const Symbol least = reading.symbols[high.terms.begin()->first[0]];
                least.kind == Kind::Least) {
                addLimits(source, low, least.parts[0], isInclusive);
                addLimits(source, low, least.parts[1], isInclusive);
                return;
            }
        }
        const Polynomial difference = low - high;
        int64_t direction = 0;
        for (const auto& [product, factor] : reading.varyingPart(difference).terms) {
            const bool counts = reading.has(Kind::Round, Polynomial(1, product));
            const int64_t weight = counts ? 100 : 1;
            direction += factor > 0 ? weight : -weight;
        }
        Limit limit =
            direction > 0 ? Limit{low, high, isInclusive} : Limit{high, low, !isInclusive};
        if (reading.varies(limit.bound)) {
            // A loop may run up to what an array holds.
            const bool loops = reading.has(Kind::Round, difference);
            const Polynomial whole = limit.value - limit.bound;
            limit.bound = -whole.where([&](const Product& product, int64_t factor) {
                const Polynomial term(1, product);
                return !reading.varies(term) ||
                       (loops && factor < 0 && reading.has(Kind::Loaded, term));
            });
            limit.value = whole + limit.bound;
        }
        if (direction != 0 && !reading.has(Kind::Start, limit.bound)) {
            limitsOf[&source].insert(reading.limits.size());
            reading.limits.push_back(std::move(limit));
        }
    }

    void collectGuards(const Value* condition, std::set<size_t>& guards, int depth = 0) {
        const auto* step = dyn_cast<Instruction>(condition);
        if (const auto found = limitsOf.find(step); found != limitsOf.end()) {
            guards.insert(found->second.begin(), found->second.end());
        } else if (step != nullptr && depth < 8 && step->getType()->isIntegerTy(1)) {
            for (const Value* operand : step->operand_values()) {
                collectGuards(operand, guards, depth + 1);
            }
        }
    }

    void readAccesses(const Instruction& access) {
        if (isa<LoadInst>(access)) {
            addUse(access, 0, AccessKind::Read);
        } else if (isa<StoreInst>(access)) {
            addUse(access, 1, AccessKind::Write);
        } else if (isa<AtomicRMWInst, AtomicCmpXchgInst>(access)) {
            addUse(access, 0, AccessKind::Atomic);
        } else if (isa<MemIntrinsic>(access)) {
            addUse(access, 0, AccessKind::Write);
            if (isa<MemTransferInst>(access)) {
                addUse(access, 1, AccessKind::Read);
            }
        }
    }

    [[nodiscard]] static uint64_t bytesMoved(const Instruction& access) {
        if (const auto* bulk = dyn_cast<MemIntrinsic>(&access)) {
            const auto* bytes = dyn_cast<ConstantInt>(bulk->getLength());
            return bytes != nullptr ? bytes->getZExtValue() : 1;
        }
        return isa<LoadInst, StoreInst>(access)
                   ? access.getDataLayout().getTypeStoreSize(getLoadStoreType(&access))
                   : uint64_t{1};
    }

    void addUse(const Instruction& access, unsigned operand, AccessKind kind) {
        std::optional<Use> use = values.placeOf(*access.getOperand(operand));
        const FixedArray* fixed = use ? reading.fixed(use->array) : nullptr;
        if (!use || reading.uses.size() == mostUses ||
            (fixed != nullptr && !reading.varies(use->index))) {
            return;
        }
        use->kind = kind;
        if (fixed == nullptr) {
            use->width = std::clamp<int64_t>(
                bytesMoved(access) / reading.kernel->inputs[use->array].type.size, 1, 16);
        }
        const auto* stored =
            isa<StoreInst>(access) ? dyn_cast<Instruction>(access.getOperand(0)) : nullptr;
        use->adds = kind == AccessKind::Atomic ||
                    (stored != nullptr &&
                     (isa<IntrinsicInst>(stored) || stored->getOpcode() == Instruction::Add ||
                      stored->getOpcode() == Instruction::FAdd));
        const BasicBlock* block = access.getParent();
        for (const Loop* loop = values.loops.getLoopFor(block); loop != nullptr;
             loop = loop->getParentLoop()) {
            use->loops.push_back(*reading.variablesOf(values.roundOf(*loop)).begin());
        }
        for (const auto* node = values.dominators.getNode(block); node != nullptr;
             node = node->getIDom()) {
            const auto* branch = dyn_cast<BranchInst>(node->getBlock()->getTerminator());
            if (branch != nullptr && branch->isConditional() &&
                any_of(successors(node->getBlock()), [&](const BasicBlock* way) {
                    return values.dominators.dominates({node->getBlock(), way}, block);
                })) {
                collectGuards(branch->getCondition(), use->guards);
            }
        }
        reading.uses.push_back(std::move(*use));
    }

    Reading& reading;
    ValueReader values;
    std::map<const Instruction*, std::set<size_t>> limitsOf;
};

/// A kernel that only folds y and z into one number, as thread_rank() does, works without them.
void dropFoldedAxes(Reading& reading) {
    for (const auto& [position, size] :
         {std::pair{Kind::Thread, Kind::BlockDim}, {Kind::Block, Kind::GridDim}}) {
        for (const int axis : {1, 2}) {
            bool standsAlone = false;
            bool isFolded = false;
            const auto look = [&](const Polynomial& sum) {
                const Polynomial factor = sum.factorOf(coordinate(position, axis));
                const bool folds = factor.over(Polynomial::of(coordinate(size, 0))).has_value();
                (folds ? isFolded : standsAlone) |= !factor.terms.empty();
            };
            for (const Use& use : reading.uses) {
                look(use.index);
            }
            for (const Limit& limit : reading.limits) {
                look(limit.value);
            }
            for (const Symbol& symbol : reading.symbols) {
                std::ranges::for_each(symbol.parts, look);
            }
            // With no z in sight, the author has a plane in mind.
            if (isFolded && !standsAlone && reading.reads(position, 2)) {
                reading.coordinatesRead.erase(coordinate(position, axis));
                reading.coordinatesRead.erase(coordinate(size, axis));
            }
        }
    }
}

}  // namespace

Reading readKernel(const Kernel& kernel, const Program& program) {
    Reading reading;
    reading.kernel = &kernel;
    KernelReader(reading, program).read();
    dropFoldedAxes(reading);
    if (kernel.routine->makesCalls) {
        reading.coordinatesRead.insert(coordinate(Kind::Thread, 0));
    }
    return reading;
}

}  // namespace warplens::lone
