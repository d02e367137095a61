#include "engine/lone/value_reader.h"

#include "engine/emulator/lowering.h"
#include "engine/emulator/source_types.h"
#include "engine/passes/markers.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>

namespace warplens::lone {
namespace {

using namespace llvm;

constexpr int deepestValue = 96;
constexpr size_t mostTerms = 128;
constexpr unsigned sharedSpace = 3;

/// The variable that a checked pointer leads into, and how far; null where that is not fixed.
std::pair<const Value*, int64_t> fixedPlace(const Value& pointer, const DataLayout& layout) {
    APInt offset(64, 0);
    const Value* base =
        checkedAccess(pointer).address->stripAndAccumulateConstantOffsets(layout, offset, true);
    const auto* parameter = dyn_cast<llvm::Argument>(base);
    const bool isOwn = isa<AllocaInst>(base) || (parameter != nullptr && parameter->hasByValAttr());
    return {isOwn ? base : nullptr, offset.getSExtValue()};
}

int64_t offsetIn(Type* type, ArrayRef<unsigned> path, const DataLayout& layout) {
    uint64_t offset = 0;
    for (const unsigned step : path) {
        auto* record = dyn_cast<StructType>(type);
        type = ExtractValueInst::getIndexedType(type, step);
        offset += record != nullptr ? layout.getStructLayout(record)->getElementOffset(step)
                                    : step * layout.getTypeAllocSize(type);
    }
    return static_cast<int64_t>(offset);
}

}  // namespace

ValueReader::ValueReader(Reading& result, const Program& program)
    : dominators(const_cast<Function&>(*result.kernel->function)), loops(dominators),
      reading(result), layout(result.kernel->function->getDataLayout()),
      userFiles(program.userFiles) {}

Polynomial ValueReader::of(const Value* value) {
    if (const auto found = known.find(value); found != known.end()) {
        return found->second;
    }
    Maybe sum = ++depth < deepestValue ? evaluate(value) : std::nullopt;
    if (!sum || sum->terms.size() > mostTerms) {
        Symbol opaque;
        const auto* instruction = dyn_cast<Instruction>(value);
        opaque.varies = isa<LoadInst, PHINode, CallInst>(value) || depth >= deepestValue;
        if (instruction != nullptr && depth < deepestValue && !isa<PHINode, LoadInst>(value)) {
            for (const Value* operand : instruction->operand_values()) {
                opaque.parts.push_back(of(operand));
            }
        }
        sum = reading.add(std::move(opaque));
    }
    --depth;
    return known[value] = *sum;
}

Polynomial ValueReader::roundOf(const Loop& loop) {
    return reading.add({Kind::Round, numbers.try_emplace(&loop, numbers.size()).first->second});
}

std::optional<Use> ValueReader::placeOf(const Value& pointer) {
    const Polynomial address = of(checkedAccess(pointer).address);
    for (const auto& [product, factor] : address.terms) {
        if (product.size() != 1 || reading.symbols[product[0]].kind != Kind::Start) {
            continue;
        }
        Use use{reading.symbols[product[0]].which, address - Polynomial::of(product[0])};
        const FixedArray* fixed = reading.fixed(use.array);
        const int64_t size =
            (fixed != nullptr ? fixed->declaration.type : reading.kernel->inputs[use.array].type)
                .size;
        const Polynomial whole = use.index - Polynomial(use.index.constant() % size);
        const Maybe index = whole.terms.empty() ? whole : whole.over(Polynomial(size));
        use.perElement = index ? 1 : size;
        use.index = index.value_or(use.index);
        return use;
    }
    return std::nullopt;
}

ValueReader::Maybe ValueReader::evaluate(const Value* value) {
    if (const auto* number = dyn_cast<ConstantInt>(value)) {
        return Polynomial(number->getValue().sextOrTrunc(64).getSExtValue());
    }
    if (isa<llvm::Argument>(value)) {
        return ofInput(value, 0);
    }
    if (const auto* variable = dyn_cast<GlobalVariable>(value)) {
        return ofFixed(value, declarationOf(*variable, userFiles));
    }
    if (const auto* variable = dyn_cast<AllocaInst>(value)) {
        return ofFixed(value, declarationOf(*variable, userFiles));
    }
    if (const auto* element = dyn_cast<GEPOperator>(value)) {
        SmallMapVector<Value*, APInt, 4> scaled;
        APInt fixed(64, 0);
        element->collectOffset(layout, 64, scaled, fixed);
        Polynomial sum = of(element->getPointerOperand()) + Polynomial(fixed.getSExtValue());
        for (const auto& [index, scale] : scaled) {
            sum = sum + of(index) * Polynomial(scale.getSExtValue());
        }
        return sum;
    }
    if (isa<SExtInst, ZExtInst, TruncInst, AddrSpaceCastOperator, FreezeInst>(value)) {
        return of(cast<User>(value)->getOperand(0));
    }
    if (const auto* load = dyn_cast<LoadInst>(value)) {
        if (Maybe field = storedAt(*load->getPointerOperand(), 0, *load)) {
            return field;
        }
        const std::optional<Use> use = placeOf(*load->getPointerOperand());
        return use ? Maybe(reading.add({Kind::Loaded, use->array, {use->index}})) : std::nullopt;
    }
    if (isa<ExtractValueInst>(value)) {
        return fieldOf(value, 0);
    }
    if (isa<AtomicRMWInst>(value)) {
        return reading.add({Kind::Loaded});
    }
    if (const auto* phi = dyn_cast<PHINode>(value)) {
        return ofMerge(*phi);
    }
    if (const auto* select = dyn_cast<SelectInst>(value)) {
        Value* one = nullptr;
        Value* other = nullptr;
        const auto flavour = matchSelectPattern(const_cast<SelectInst*>(select), one, other).Flavor;
        const Kind rest =
            flavour == SPF_SMAX || flavour == SPF_UMAX ? Kind::Greatest : Kind::Choice;
        return reading.add({flavour == SPF_SMIN || flavour == SPF_UMIN ? Kind::Least : rest,
                            -1,
                            {of(select->getTrueValue()), of(select->getFalseValue())}});
    }
    if (const auto* call = dyn_cast<CallInst>(value)) {
        return call->getCalledFunction() != nullptr ? ofCall(*call) : std::nullopt;
    }
    const auto* operation = dyn_cast<BinaryOperator>(value);
    return operation != nullptr ? ofOperation(*operation) : std::nullopt;
}

ValueReader::Maybe ValueReader::ofInput(const Value* parameter, int64_t offset) {
    const Kernel& kernel = *reading.kernel;
    offset += kernel.parameters[cast<llvm::Argument>(parameter)->getArgNo()].offset;
    const auto input = std::ranges::find(kernel.inputs, offset, &Input::offset);
    if (input == kernel.inputs.end()) {
        return std::nullopt;
    }
    return reading.add({input->isPointer ? Kind::Start : Kind::Scalar,
                        static_cast<int>(input - kernel.inputs.begin())});
}

Polynomial ValueReader::ofFixed(const Value* variable, Declaration declaration) {
    const auto [number, isNew] =
        numbers.try_emplace(variable, reading.kernel->inputs.size() + reading.fixedArrays.size());
    if (isNew) {
        const bool isShared = variable->getType()->getPointerAddressSpace() == sharedSpace;
        reading.fixedArrays.push_back({std::move(declaration), isShared,
                                       isShared && cast<GlobalValue>(variable)->isDeclaration()});
    }
    return reading.add({Kind::Start, number->second});
}

ValueReader::Maybe ValueReader::fieldOf(const Value* value, int64_t offset) {
    if (const auto* part = dyn_cast<ExtractValueInst>(value)) {
        const Value* whole = part->getAggregateOperand();
        return fieldOf(whole, offset + offsetIn(whole->getType(), part->getIndices(), layout));
    }
    if (!value->getType()->isAggregateType()) {
        return offset == 0 ? Maybe(of(value)) : std::nullopt;
    }
    if (const auto* built = dyn_cast<InsertValueInst>(value)) {
        const Value* part = built->getInsertedValueOperand();
        const int64_t inside = offset - offsetIn(built->getType(), built->getIndices(), layout);
        return inside >= 0 && std::cmp_less(
                                  inside, layout.getTypeStoreSize(part->getType()).getFixedValue())
                   ? fieldOf(part, inside)
                   : fieldOf(built->getAggregateOperand(), offset);
    }
    const auto* load = dyn_cast<LoadInst>(value);
    return load != nullptr ? storedAt(*load->getPointerOperand(), offset, *load) : std::nullopt;
}

ValueReader::Maybe ValueReader::storedAt(const Value& pointer, int64_t offset,
                                         const Instruction& reader) {
    const auto [variable, start] = fixedPlace(pointer, layout);
    if (variable == nullptr || isa<llvm::Argument>(variable)) {
        return variable == nullptr ? std::nullopt : ofInput(variable, start + offset);
    }
    const Instruction* latest = nullptr;
    int64_t inside = 0;
    for (const Instruction& writer : instructions(reader.getFunction())) {
        const auto* store = dyn_cast<StoreInst>(&writer);
        const auto* copy = dyn_cast<MemTransferInst>(&writer);
        const auto* bytes = copy != nullptr ? dyn_cast<ConstantInt>(copy->getLength()) : nullptr;
        if (store == nullptr && bytes == nullptr) {
            continue;
        }
        const auto [target, from] =
            fixedPlace(*writer.getOperand(store != nullptr ? 1 : 0), layout);
        const uint64_t size = store != nullptr
                                  ? layout.getTypeStoreSize(store->getValueOperand()->getType())
                                  : bytes->getZExtValue();
        if (target == variable && start + offset >= from &&
            std::cmp_less(start + offset - from, size) && dominators.dominates(&writer, &reader) &&
            (latest == nullptr || dominators.dominates(latest, &writer))) {
            latest = &writer;
            inside = start + offset - from;
        }
    }
    if (latest == nullptr) {
        return std::nullopt;
    }
    return isa<StoreInst>(latest) ? fieldOf(latest->getOperand(0), inside)
                                  : storedAt(*latest->getOperand(1), inside, *latest);
}

ValueReader::Maybe ValueReader::ofMerge(const PHINode& phi) {
    if (!loops.isLoopHeader(phi.getParent())) {
        Symbol choice{Kind::Choice};
        for (const Value* way : phi.incoming_values()) {
            if (Polynomial part = of(way);
                !isa<UndefValue>(way) && !is_contained(choice.parts, part)) {
                choice.parts.push_back(std::move(part));
            }
        }
        return choice.parts.size() == 1 ? choice.parts[0] : reading.add(std::move(choice));
    }
    const Loop& loop = *loops.getLoopFor(phi.getParent());
    if (phi.getNumIncomingValues() != 2) {
        return std::nullopt;
    }
    const unsigned latch = loop.contains(phi.getIncomingBlock(0)) ? 0 : 1;
    const Polynomial start = of(phi.getIncomingValue(1 - latch));
    // Until it is known, the counter stands for itself; what is worked out so is not kept.
    const auto before = known;
    const Polynomial counter = known[&phi] = reading.add({Kind::Opaque, 0, {start}, {}, true});
    const Polynomial next = of(phi.getIncomingValue(latch));
    known = before;
    if (!reading.varies(next - counter)) {
        return start + roundOf(loop) * (next - counter);
    }
    const Polynomial two(2);
    const bool doubles = next == counter * two || next == divided(Kind::Quotient, counter, two);
    if (doubles) {
        reading.powersOfTwo.merge(reading.all(Kind::Scalar, start));
    }
    return doubles
               ? reading.add(
                     {Kind::Doubling, *reading.all(Kind::Round, roundOf(loop)).begin(), {start}})
               : counter;
}

ValueReader::Maybe ValueReader::ofCall(const CallInst& call) {
    StringRef name = call.getCalledFunction()->getName();
    if (name.starts_with(markers::divisor)) {
        return of(call.getArgOperand(0));
    }
    if (name.starts_with("llvm.nvvm.mul24.")) {
        return of(call.getArgOperand(0)) * of(call.getArgOperand(1));
    }
    if (const auto* extreme = dyn_cast<MinMaxIntrinsic>(&call)) {
        return reading.add({extreme->isMin() ? Kind::Least : Kind::Greatest,
                            -1,
                            {of(extreme->getLHS()), of(extreme->getRHS())}});
    }
    if (!name.consume_front("llvm.nvvm.read.ptx.sreg.") || !name.contains("id.")) {
        return name == "warpsize" ? Maybe(Polynomial(lanesPerWarp)) : std::nullopt;
    }
    const Kind position = name.contains("ctaid") ? Kind::Block : Kind::Thread;
    const Kind size = name.contains("ctaid") ? Kind::GridDim : Kind::BlockDim;
    const int symbol = coordinate(name.starts_with("n") ? size : position, name.back() - 'x');
    reading.coordinatesRead.insert(symbol);
    return Polynomial::of(symbol);
}

Polynomial ValueReader::divided(Kind kind, const Polynomial& dividend, const Polynomial& divisor) {
    if (const Maybe exact = dividend.over(divisor)) {
        return kind == Kind::Quotient ? *exact : Polynomial();
    }
    return reading.add({kind, -1, {dividend, divisor}});
}

ValueReader::Maybe ValueReader::ofOperation(const BinaryOperator& operation) {
    const Polynomial one = of(operation.getOperand(0));
    const Polynomial other = of(operation.getOperand(1));
    const std::optional<int64_t> number = other.number();
    const Polynomial power(int64_t{1} << (number.value_or(0) & 31));
    switch (operation.getOpcode()) {
    case Instruction::Add:
        return one + other;
    case Instruction::Sub:
        return one - other;
    case Instruction::Mul:
        return one * other;
    case Instruction::SDiv:
        if (one.terms.size() == 1 && one.terms.begin()->second < 0) {
            return -divided(Kind::Quotient, -one, other);
        }
        [[fallthrough]];
    case Instruction::UDiv:
        return divided(Kind::Quotient, one, other);
    case Instruction::SRem:
    case Instruction::URem:
        return divided(Kind::Remainder, one, other);
    case Instruction::Shl:
        return number ? Maybe(one * power) : std::nullopt;
    case Instruction::AShr:
    case Instruction::LShr:
        return number ? Maybe(divided(Kind::Quotient, one, power)) : std::nullopt;
    case Instruction::And:
        if (number ? *number > 0 && isMask_64(*number)
                   : other.constant() == -1 && !reading.varies(other)) {
            reading.powersOfTwo.merge(reading.all(Kind::Scalar, other));
            return divided(Kind::Remainder, one, other + Polynomial(1));
        }
        return std::nullopt;
    default:
        return std::nullopt;
    }
}

}  // namespace warplens::lone
