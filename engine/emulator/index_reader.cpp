#include "engine/emulator/index_reader.h"

#include "engine/emulator/lowering.h"
#include "engine/passes/markers.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/Analysis/ConstantFolding.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/PatternMatch.h>

namespace warplens {
namespace {

using namespace llvm;

constexpr int deepestExpression = 64;

/// A coordinate has its number: threadIdx's three, then blockIdx's. A loop's rounds go by its
/// header, and all else by its own value.
using Unknown = std::pair<int, const Value*>;
constexpr int notACoordinate = 6;

struct Sum {
    std::map<Unknown, int64_t> terms;
    int64_t constant = 0;

    /// It wraps around, as the code itself does.
    Sum& add(const Sum& other, int64_t factor) {
        const auto more = [&](int64_t& own, int64_t part) {
            own = static_cast<int64_t>(own + static_cast<uint64_t>(part) * factor);
        };
        for (const auto& [unknown, part] : other.terms) {
            more(terms[unknown], part);
        }
        more(constant, other.constant);
        std::erase_if(terms, [](const auto& term) { return term.second == 0; });
        return *this;
    }
};

int64_t& stepOf(std::array<IndexPart, 3>& axes, int coordinate) {
    IndexPart& part = axes.at(coordinate % 3);
    return coordinate < 3 ? part.step : part.blockStep;
}

bool readsMemory(const Value* value, int depth = 0) {
    const auto* instruction = dyn_cast<Instruction>(value);
    return instruction != nullptr && depth < 8 && !isa<PHINode>(instruction) &&
           (isa<LoadInst>(instruction) ||
            any_of(
                instruction->operand_values(),
                [&](const Value* part) { return readsMemory(part, depth + 1); }));
}

class IndexReader {
public:
    IndexReader(const Site& site, const Shape& sizes, const Kernel* launched,
                std::span<const uint8_t> bytes)
        : access(*site.instruction), pointer(checkedAccess(site)), shape(sizes), kernel(launched),
          arguments(bytes), dominators(const_cast<Function&>(*access.getFunction())),
          loops(dominators), file(site.place.file) {}

    IndexForm read() {
        offset = of(pointer.address);
        offset.add(of(pointer.root), -1);
        form.products = products;
        for (const auto* node = dominators.getNode(access.getParent()); node != nullptr;
             node = node->getIDom()) {
            const auto* branch = dyn_cast<BranchInst>(node->getBlock()->getTerminator());
            for (unsigned way = 0; branch != nullptr && branch->isConditional() && way < 2; ++way) {
                if (dominators.dominates({node->getBlock(), branch->getSuccessor(way)},
                                         access.getParent())) {
                    assume(branch->getCondition(), way == 0);
                }
            }
        }
        form.constant = offset.constant;
        for (const auto& [unknown, factor] : offset.terms) {
            const auto [coordinate, value] = unknown;
            if (coordinate != notACoordinate) {
                stepOf(form.axes, coordinate) = factor;
            } else if (isa<BasicBlock>(value)) {
                form.loops.push_back({factor, 0, loopBounds[value]});
            } else {
                form.isComplete = false;
                form.dependsOnData |= readsMemory(value);
            }
        }
        return form;
    }

private:
    void assume(const Value* condition, bool holds) {
        using namespace PatternMatch;
        const Value* one = nullptr;
        const Value* other = nullptr;
        if (holds ? match(condition, m_LogicalAnd(m_Value(one), m_Value(other)))
                  : match(condition, m_LogicalOr(m_Value(one), m_Value(other)))) {
            assume(one, holds);
            assume(other, holds);
            return;
        }
        const auto* comparison = dyn_cast<ICmpInst>(condition);
        if (comparison == nullptr) {
            form.isGuarded = true;
            return;
        }
        const auto predicate =
            holds ? comparison->getPredicate() : comparison->getInversePredicate();
        const bool isUpper = ICmpInst::isLT(predicate) || ICmpInst::isLE(predicate);
        Sum smaller = of(comparison->getOperand(isUpper ? 0 : 1));
        smaller.add(of(comparison->getOperand(isUpper ? 1 : 0)), -1);
        form.isGuarded |= any_of(smaller.terms, [](const auto& term) {
            return !isa_and_present<BasicBlock>(term.first.second);
        });
        if (comparison->isRelational() && !smaller.terms.empty()) {
            bound(smaller.terms,
                  (CmpInst::isStrictPredicate(predicate) ? 0 : 1) - smaller.constant);
        }
    }

    /// The terms stay below `value`.
    void bound(const std::map<Unknown, int64_t>& terms, int64_t value) {
        const auto [unknown, factor] = *terms.begin();
        if (const auto own = offset.terms.find(unknown);
            own != offset.terms.end() && factor > 0 && own->second / factor > 0 &&
            Sum().add({terms}, own->second / factor).terms == offset.terms) {
            form.limit = Sum().add({{}, value}, own->second / factor).constant;
        }
        if (factor != 1) {
            return;
        }
        const bool isOneAxis =
            unknown.first < 3 && all_of(
                                     terms,
                                     [&](const auto& term) {
                                         return term.first.first == unknown.first ||
                                                term.first.first == unknown.first + 3;
                                     });
        if (isOneAxis) {
            form.axes.at(unknown.first).bound = value;
        } else if (terms.size() == 1) {
            loopBounds[unknown.second] = value;
        }
    }

    Sum of(const Value* value) {
        if (const auto known = sums.find(value); known != sums.end()) {
            return known->second;
        }
        sums[value] = {{{{notACoordinate, value}, 1}}};
        if (++depth < deepestExpression) {
            if (std::optional<Sum> sum = evaluate(value)) {
                sums[value] = std::move(*sum);
            }
        }
        --depth;
        return sums[value];
    }

    std::optional<Sum> evaluate(const Value* value) {
        if (const auto* number = dyn_cast<ConstantInt>(value)) {
            return Sum{{}, number->getValue().sextOrTrunc(64).getSExtValue()};
        }
        if (isa<llvm::Argument>(value)) {
            return argumentAt(value, 0, value->getType());
        }
        if (const auto* element = dyn_cast<GEPOperator>(value)) {
            SmallMapVector<Value*, APInt, 4> scaled;
            APInt fixed(64, 0);
            element->collectOffset(access.getDataLayout(), 64, scaled, fixed);
            Sum sum = of(element->getPointerOperand()).add({{}, fixed.getSExtValue()}, 1);
            for (const auto& [index, scale] : scaled) {
                sum.add(of(index), scale.getSExtValue());
            }
            return sum;
        }
        if (isa<SExtInst, ZExtInst, TruncInst, AddrSpaceCastOperator, FreezeInst>(value)) {
            return of(cast<User>(value)->getOperand(0));
        }
        if (const auto* load = dyn_cast<LoadInst>(value)) {
            const CheckedAccess field = checkedAccess(*load->getPointerOperand());
            const Sum place = of(field.address).add(of(field.root), -1);
            const auto* parameter = dyn_cast<llvm::Argument>(field.root);
            return parameter != nullptr && parameter->hasByValAttr() && place.terms.empty()
                       ? argumentAt(parameter, place.constant, load->getType())
                       : std::nullopt;
        }
        if (const auto* phi = dyn_cast<PHINode>(value)) {
            return ofCounter(*phi);
        }
        if (const auto* call = dyn_cast<CallInst>(value)) {
            return call->getCalledFunction() != nullptr ? ofCall(*call) : std::nullopt;
        }
        const auto* operation = dyn_cast<BinaryOperator>(value);
        std::optional<Sum> sum = operation != nullptr ? ofOperation(*operation) : std::nullopt;
        if (sum && operation->getOpcode() == Instruction::Mul &&
            value->getType()->isIntegerTy(32)) {
            noteProduct(operation->getDebugLoc(), *sum);
        }
        return sum;
    }

    void noteProduct(const DILocation* place, const Sum& sum) {
        const DILocation* own = access.getDebugLoc();
        if (place == nullptr || own == nullptr || place->getFile() != own->getFile()) {
            return;
        }
        IndexProduct product{{file, place->getLine(), place->getColumn()}, {}, sum.constant};
        for (const auto& [unknown, factor] : sum.terms) {
            if (unknown.first == notACoordinate) {
                return;
            }
            stepOf(product.axes, unknown.first) = factor;
        }
        products.push_back(product);
    }

    std::optional<Sum> argumentAt(const Value* parameter, uint64_t place, const Type* type) const {
        if (kernel == nullptr || !type->isIntegerTy() || type->getIntegerBitWidth() > 64) {
            return std::nullopt;
        }
        place += kernel->parameters[cast<llvm::Argument>(parameter)->getArgNo()].offset;
        uint64_t bits = 0;
        if (place < arguments.size()) {
            std::memcpy(&bits, &arguments[place], std::min(sizeof bits, arguments.size() - place));
        }
        return Sum{{}, SignExtend64(bits, type->getIntegerBitWidth())};
    }

    std::optional<Sum> ofCounter(const PHINode& phi) {
        const Loop* loop = loops.getLoopFor(phi.getParent());
        if (phi.getNumIncomingValues() != 2 || !loops.isLoopHeader(phi.getParent())) {
            return std::nullopt;
        }
        const unsigned latch = loop->contains(phi.getIncomingBlock(0)) ? 0 : 1;
        // Until it is known, the counter stands for itself; what is worked out so is not kept.
        const auto before = sums;
        const Sum step = of(phi.getIncomingValue(latch)).add(of(&phi), -1);
        sums = before;
        if (!step.terms.empty()) {
            return std::nullopt;
        }
        return of(phi.getIncomingValue(1 - latch))
            .add({{{{notACoordinate, phi.getParent()}, 1}}}, step.constant);
    }

    std::optional<Sum> ofCall(const CallInst& call) {
        StringRef name = call.getCalledFunction()->getName();
        if (name.starts_with(markers::divisor)) {
            return of(call.getArgOperand(0));
        }
        if (!name.consume_front("llvm.nvvm.read.ptx.sreg.") || !name.contains("id.")) {
            return std::nullopt;
        }
        const int axis = name.back() - 'x';
        const bool ofGrid = name.contains("ctaid");
        if (const Dim3 size = ofGrid ? shape.grid : shape.block; name.starts_with("n")) {
            return Sum{{}, std::array{size.x, size.y, size.z}.at(axis)};
        }
        return Sum{{{{axis + (ofGrid ? 3 : 0), nullptr}, 1}}};
    }

    std::optional<Sum> ofOperation(const BinaryOperator& operation) {
        Sum one = of(operation.getOperand(0));
        Sum other = of(operation.getOperand(1));
        const unsigned opcode = operation.getOpcode();
        if (opcode == Instruction::Add || opcode == Instruction::Sub) {
            return one.add(other, opcode == Instruction::Add ? 1 : -1);
        }
        if (opcode == Instruction::Mul && one.terms.empty()) {
            std::swap(one, other);
        }
        if (!other.terms.empty() || !operation.getType()->isIntegerTy()) {
            return std::nullopt;
        }
        if (opcode == Instruction::Mul || opcode == Instruction::Shl) {
            return Sum().add(one, opcode == Instruction::Mul ? other.constant
                                                             : int64_t{1} << (other.constant & 31));
        }
        const auto number = [&](const Sum& sum) {
            return ConstantInt::get(operation.getType(), sum.constant, true, true);
        };
        const auto* result = dyn_cast_or_null<ConstantInt>(ConstantFoldBinaryOpOperands(
            opcode, number(one), number(other), access.getDataLayout()));
        return one.terms.empty() && result != nullptr ? evaluate(result) : std::nullopt;
    }

    const Instruction& access;
    CheckedAccess pointer;
    const Shape& shape;
    const Kernel* kernel;
    std::span<const uint8_t> arguments;
    DominatorTree dominators;
    LoopInfo loops;
    std::string_view file;
    std::vector<IndexProduct> products;
    std::map<const Value*, Sum> sums;
    int depth = 0;
    Sum offset;
    std::map<const Value*, std::optional<int64_t>> loopBounds;
    IndexForm form;
};

}  // namespace

IndexForm readIndex(const Site& site, const Shape& shape, const Kernel* kernel,
                    std::span<const uint8_t> arguments) {
    return IndexReader(site, shape, kernel, arguments).read();
}

}  // namespace warplens
