// Loads, stores, atomics and fences. Atomics are relaxed, with fences of their own around them.
#include "engine/passes/atomic_names.h"
#include "engine/passes/ptx/step.h"

namespace warplens::ptx {
namespace {

using namespace llvm;

constexpr auto relaxed = AtomicOrdering::Monotonic;

/// Takes the state space, and gives its pointers' type. Global addresses are generic ones.
PointerType* takeSpace(Step& step) {
    return step.ir.getPtrTy(
        StringSwitch<unsigned>(
            step.takeOneOf({"global", "shared", "shared::cta", "const", "local"}))
            .StartsWith("shared", 3)
            .Case("const", 4)
            .Case("local", 5)
            .Default(0));
}

/// As a generic pointer. The emulator's addresses do not fit in 32 bits.
Value* address(Step& step, size_t place) {
    Builder& ir = step.ir;
    const auto& [kind, terms] = step.operand(place);
    Value* base = step.held(terms[0], ir.getInt64Ty());
    step.require(kind == Operand::Kind::Address &&
                 (base->getType()->isPointerTy() || base->getType()->isIntegerTy(64)));
    Value* pointer = ir.CreateAddrSpaceCast(step.convert(base, takeSpace(step)), ir.getPtrTy());
    for (const Term& term : drop_begin(terms)) {
        pointer = ir.CreatePtrAdd(
            pointer, step.convert(step.held(term, ir.getInt64Ty()), ir.getInt64Ty(), true));
    }
    return pointer;
}

SyncScope::ID takeScope(Step& step) {
    const StringRef scope = step.takeOneOf({"cta", "cluster", "gpu", "gl", "sys"});
    return scope == "sys"
               ? SyncScope::ID{SyncScope::System}
               : step.ir.getContext().getOrInsertSyncScopeID(scope == "cta" ? "block" : "device");
}

/// What the instruction's modifiers say of other threads.
class Access {
public:
    explicit Access(Step& instruction)
        : step(instruction), scope(takeScope(step)),
          order(step.takeOneOf({"relaxed", "acquire", "release", "acq_rel"})),
          isVolatile(step.take("volatile") || step.take("mmio")) {
        // These only advise the caches.
        step.takeOneOf({"weak", "ca", "cg", "cs", "lu", "cv", "wb", "wt"});
        step.take("nc");
        step.ignore("L1::");
        step.ignore("L2::");
        count = StringSwitch<unsigned>(step.takeOneOf({"v2", "v4"}))
                    .Case("v2", 2)
                    .Case("v4", 4)
                    .Default(1);
        step.require(step.format().bits() >= 8);
    }

    void load() {
        const std::vector<Term>& targets = terms(0);
        LoadInst* loaded = step.ir.CreateAlignedLoad(whole(), address(step, 1), alignment());
        qualify(*loaded);
        fenceIf("acquire");
        Value* parts = step.ir.CreateBitCast(loaded, asParts());
        for (const auto [number, target] : enumerate(targets)) {
            step.write(target, count == 1 ? parts : step.ir.CreateExtractElement(parts, number),
                       step.format().isSigned());
        }
    }

    void store() {
        Value* parts = PoisonValue::get(asParts());
        for (const auto [number, source] : enumerate(terms(1))) {
            Value* part = step.read(source, asParts()->getScalarType());
            parts = count == 1 ? part : step.ir.CreateInsertElement(parts, part, number);
        }
        fenceIf("release");
        qualify(*step.ir.CreateAlignedStore(step.ir.CreateBitCast(parts, whole()), address(step, 0),
                                            alignment()));
    }

    /// Vectors and packed pairs are atomic element by element.
    void update() {
        Builder& ir = step.ir;
        const size_t first = step.opcode == "atom" ? 1 : 0;
        Type* type = step.format().type;
        Value* pointer = address(step, first);
        fenceIf("release");
        for (const auto [number, source] : enumerate(terms(first + 1))) {
            Value* at = ir.CreateConstGEP1_64(type, pointer, number);
            Value* value = step.read(source, type);
            if (type->isVectorTy()) {
                for (const uint64_t half : {0, 1}) {
                    value = ir.CreateInsertElement(
                        value,
                        updateOne(ir.CreateConstGEP1_64(type->getScalarType(), at, half),
                                  ir.CreateExtractElement(value, half)),
                        half);
                }
            } else {
                value = updateOne(at, value);
            }
            if (first == 1) {
                step.write(terms(0)[number], value);
            }
        }
        fenceIf("acquire");
    }

private:
    [[nodiscard]] const std::vector<Term>& terms(size_t place) const {
        step.require(step.operand(place).terms.size() == count);
        return step.operand(place).terms;
    }
    [[nodiscard]] unsigned bits() const { return count * step.format().bits(); }
    [[nodiscard]] Align alignment() const { return Align(bits() / 8); }
    [[nodiscard]] Type* asParts() const {
        const Format format = step.format();
        Type* part = format.bits() >= 32 && !format.type->isVectorTy()
                         ? format.type
                         : step.ir.getIntNTy(format.bits());
        return count == 1 ? part : FixedVectorType::get(part, count);
    }
    /// IR has no wider atomics. A volatile vector is one instruction as well, and as indivisible.
    [[nodiscard]] bool isAtomic() const { return !order.empty() && bits() <= 64; }
    [[nodiscard]] Type* whole() const {
        return isAtomic() && count != 1 ? step.ir.getIntNTy(bits()) : asParts();
    }

    template <typename Transfer> void qualify(Transfer& transfer) const {
        if (isAtomic()) {
            transfer.setAtomic(relaxed, scope);
        } else {
            transfer.setVolatile(isVolatile || !order.empty());
        }
    }

    void fenceIf(StringRef side) {
        if (order == side || order == "acq_rel") {
            step.ir.CreateFence(AtomicOrdering::AcquireRelease, scope);
        }
    }

    Value* updateOne(Value* pointer, Value* value) {
        const Format format = step.format();
        if (!format.isReal() && step.take("cas")) {
            return step.ir.CreateExtractValue(
                step.ir.CreateAtomicCmpXchg(pointer, value, step.in(3, value->getType()), {},
                                            relaxed, relaxed, scope),
                0);
        }
        step.take("noftz");
        const auto operation = atomicNamed(
            step.takeOneOf({"add", "exch", "min", "max", "inc", "dec", "and", "or", "xor"}),
            format.isReal(), format.isSigned());
        step.require(operation != AtomicRMWInst::BAD_BINOP);
        return step.ir.CreateAtomicRMW(operation, pointer, value, {}, relaxed, scope);
    }

    Step& step;
    SyncScope::ID scope;
    StringRef order;
    bool isVolatile;
    unsigned count = 1;
};

void fence(Step& step) {
    const bool isTotal =
        step.takeOneOf({"sc", "acq_rel", "acquire", "release"}) == "sc" || step.opcode == "membar";
    step.ir.CreateFence(isTotal ? AtomicOrdering::SequentiallyConsistent
                                : AtomicOrdering::AcquireRelease,
                        takeScope(step));
}

void convertAddress(Step& step) {
    step.require(step.format().bits() == 64);
    PointerType* from = takeSpace(step);
    PointerType* to = step.ir.getPtrTy();
    if (step.take("to")) {
        std::swap(from, to);
    }
    step.out(step.ir.CreateAddrSpaceCast(step.in(1, from), to));
}

}  // namespace

void addMemoryRules(Rules& rules) {
    StringMap<Rule>& all = rules.general;
    all["ld"] = all["ldu"] = [](Step& s) { Access(s).load(); };
    all["st"] = [](Step& s) { Access(s).store(); };
    all["atom"] = all["red"] = [](Step& s) { Access(s).update(); };
    all["fence"] = all["membar"] = fence;
    all["cvta"] = convertAddress;
    all["isspacep"] = [](Step& s) {
        s.out(s.nvvm("isspacep." + s.takeOneOf({"global", "shared", "local", "const"}),
                     s.in(1, s.ir.getPtrTy())));
    };
    all["prefetch"] = all["prefetchu"] = [](Step& s) { s.ignore(""); };
}

}  // namespace warplens::ptx
