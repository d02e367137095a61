#include "engine/passes/ptx/step.h"

#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/Module.h>

namespace warplens::ptx {

using namespace llvm;

std::optional<Format> formatNamed(StringRef name, LLVMContext& context) {
    const bool isPacked = name.consume_back("x2");
    Format format{Format::Kind::Real, StringSwitch<Type*>(name)
                                          .Case("f16", Type::getHalfTy(context))
                                          .Case("bf16", Type::getBFloatTy(context))
                                          .Case("f32", Type::getFloatTy(context))
                                          .Case("f64", Type::getDoubleTy(context))
                                          .Default(nullptr)};
    const size_t kind = name.empty() ? StringRef::npos : StringRef("bus").find(name[0]);
    if (name == "pred") {
        format = {Format::Kind::Bits, Type::getInt1Ty(context)};
    } else if (unsigned bits = 0; kind != StringRef::npos && to_integer(name.substr(1), bits, 10) &&
                                  is_contained({8U, 16U, 32U, 64U}, bits)) {
        format = {static_cast<Format::Kind>(kind), Type::getIntNTy(context, bits)};
    }
    if (format.type == nullptr || (isPacked && format.bits() != 16)) {
        return std::nullopt;
    }
    return isPacked ? Format{format.kind, FixedVectorType::get(format.type, 2)} : format;
}

Value* driverArray(Builder& ir, StringRef name, unsigned space, uint64_t bytes) {
    Module& module = *ir.GetInsertBlock()->getModule();
    GlobalVariable* array = module.getNamedGlobal(name);
    if (array == nullptr) {
        Type* type = ArrayType::get(ir.getInt64Ty(), bytes / 8);
        Constant* start = space == 1 ? Constant::getNullValue(type) : UndefValue::get(type);
        array = new GlobalVariable(module, type, false, GlobalValue::InternalLinkage, start, name,
                                   nullptr, GlobalValue::NotThreadLocal, space);
    }
    return ir.CreatePtrToInt(ir.CreateAddrSpaceCast(array, ir.getPtrTy()), ir.getInt64Ty());
}

Step::Step(const Statement& instruction, Registers& all, Builder& builder)
    : ir(builder), registers(all), statement(instruction) {
    StringRef rest;
    std::tie(opcode, rest) = StringRef(statement.name).split('.');
    SmallVector<StringRef> parts;
    SplitString(rest, parts, ".");
    for (const StringRef part : parts) {
        if (const std::optional<Format> named = formatNamed(part, ir.getContext())) {
            formats.push_back(*named);
        } else {
            modifiers.push_back(part);
        }
    }
    untaken = modifiers;
    flushes = take("ftz");
}

void Step::require(bool condition) const {
    if (!condition) {
        throw Obstacle{statement.name};
    }
}

StringRef Step::takeOneOf(ArrayRef<StringRef> choices) {
    auto* const found = std::ranges::find_first_of(modifiers, choices);
    if (found == modifiers.end()) {
        return {};
    }
    erase(untaken, *found);
    return *found;
}

void Step::ignore(StringRef prefix) {
    erase_if(untaken, [&](StringRef modifier) { return modifier.starts_with(prefix); });
}

Format Step::format(size_t place) const {
    require(place < formats.size());
    return formats[place];
}

const Operand& Step::operand(size_t place) const {
    require(place < operandCount());
    return statement.operands[place];
}

AllocaInst* Step::find(const Term& term) const {
    if (term.kind == Term::Kind::Argument) {
        require(term.value < registers.arguments.size());
        return registers.arguments[term.value];
    }
    for (const auto& scope : reverse(registers.scopes)) {
        if (AllocaInst* found = scope.lookup(term.name)) {
            return found;
        }
    }
    return nullptr;
}

Value* Step::special(StringRef name) {
    if (name == "WARP_SZ") {
        return ir.getInt32(32);
    }
    if (name == "%envreg1" || name == "%envreg2") {
        // Under a cooperative launch they hold the halves of the address that grid.sync() counts
        // at. The driver's own would lie outside all memory that the checks know.
        Value* given = ir.CreateOr(nvvm("read.ptx.sreg.envreg1"), nvvm("read.ptx.sreg.envreg2"));
        Value* own = driverArray(ir, "warplens_grid", 1, 8);
        return ir.CreateSelect(
            ir.CreateIsNull(given), given,
            ir.CreateTrunc(ir.CreateLShr(own, name == "%envreg1" ? 32 : 0), ir.getInt32Ty()));
    }
    std::string plain = name.substr(1).str();
    if (name.starts_with("%lanemask")) {
        std::ranges::replace(plain, '_', '.');
    }
    if (!name.starts_with("%") || Intrinsic::lookupIntrinsicID("llvm.nvvm.read.ptx.sreg." +
                                                               plain) == Intrinsic::not_intrinsic) {
        throw Obstacle{name.str()};
    }
    return nvvm("read.ptx.sreg." + plain);
}

Value* Step::held(const Term& term, Type* type) {
    if (AllocaInst* home = find(term)) {
        return ir.CreateLoad(home->getAllocatedType(), home);
    }
    if (term.kind == Term::Kind::Name) {
        return special(term.name);
    }
    if (term.kind == Term::Kind::Integer) {
        require(term.value == 0 || !type->isFPOrFPVectorTy());
        return ir.getInt64(term.value);
    }
    Value* real = term.kind == Term::Kind::Single
                      ? ir.CreateBitCast(ir.getInt32(term.value), ir.getFloatTy())
                      : ir.CreateBitCast(ir.getInt64(term.value), ir.getDoubleTy());
    require(type->isFloatingPointTy() ||
            type->getPrimitiveSizeInBits() == real->getType()->getPrimitiveSizeInBits());
    return type->isFloatingPointTy() ? ir.CreateFPCast(real, type) : real;
}

Value* Step::convert(Value* value, Type* type, bool isSigned) {
    if (value->getType() == type) {
        return value;
    }
    const DataLayout& layout = ir.GetInsertBlock()->getDataLayout();
    const auto asBits = [&](Type* own) { return ir.getIntNTy(layout.getTypeSizeInBits(own)); };
    Value* bits = ir.CreateBitOrPointerCast(value, asBits(value->getType()));
    return ir.CreateBitOrPointerCast(ir.CreateIntCast(bits, asBits(type), isSigned), type);
}

Value* Step::clamp(Value* value, unsigned bits, bool isSigned) {
    const auto bound = [&](int64_t end) { return ConstantInt::getSigned(value->getType(), end); };
    value = ir.CreateBinaryIntrinsic(Intrinsic::smax, value, bound(isSigned ? minIntN(bits) : 0));
    return ir.CreateBinaryIntrinsic(Intrinsic::smin, value,
                                    bound(maxIntN(isSigned ? bits : bits + 1)));
}

Value* Step::read(const Term& term, Type* type) {
    require(!term.isInverted || type->isIntegerTy(1));
    Value* value = convert(held(term, type), type);
    return term.isInverted ? ir.CreateNot(value) : value;
}

Value* Step::in(size_t place, Type* type) {
    type = type != nullptr ? type : format().type;
    const std::vector<Term>& terms = operand(place).terms;
    require(operand(place).kind != Operand::Kind::Address);
    if (terms.size() == 1) {
        return read(terms[0], type);
    }
    const unsigned bits = type->getPrimitiveSizeInBits();
    require(type->isIntegerTy() && bits % terms.size() == 0);
    Value* whole = Constant::getNullValue(type);
    for (const auto [number, term] : enumerate(terms)) {
        Value* part = ir.CreateZExt(read(term, ir.getIntNTy(bits / terms.size())), type);
        whole = ir.CreateOr(ir.CreateShl(part, number * bits / terms.size()), whole);
    }
    return whole;
}

void Step::write(const Term& term, Value* value, bool isSigned) {
    if (term.name != "_") {
        AllocaInst* home = find(term);
        require(home != nullptr);
        ir.CreateStore(convert(value, home->getAllocatedType(), isSigned), home);
    }
}

void Step::out(Value* value, Value* second) {
    const auto& [kind, terms] = operand(0);
    if (kind == Operand::Kind::Plain) {
        require(terms.size() == 1 || (terms.size() == 2 && second != nullptr));
        write(terms[0], value, !formats.empty() && formats[0].isSigned());
        if (terms.size() == 2) {
            write(terms[1], second);
        }
        return;
    }
    const unsigned bits = value->getType()->getPrimitiveSizeInBits();
    require(kind == Operand::Kind::Vector && value->getType()->isIntegerTy() &&
            bits % terms.size() == 0);
    for (const auto [number, term] : enumerate(terms)) {
        write(term, ir.CreateTrunc(ir.CreateLShr(value, number * bits / terms.size()),
                                   ir.getIntNTy(bits / terms.size())));
    }
}

Value* Step::nvvm(const Twine& name, ArrayRef<Value*> arguments, ArrayRef<Type*> overloads) {
    const Intrinsic::ID id = Intrinsic::lookupIntrinsicID(("llvm.nvvm." + name).str());
    require(id != Intrinsic::not_intrinsic);
    if (!Intrinsic::isOverloaded(id)) {
        overloads = {};
    }
    require(!Intrinsic::isOverloaded(id) || !overloads.empty());
    require(equal(Intrinsic::getType(ir.getContext(), id, overloads)->params(),
                  map_to_vector(arguments, [](Value* value) { return value->getType(); })));
    return ir.CreateIntrinsic(id, overloads, arguments);
}

}  // namespace warplens::ptx
