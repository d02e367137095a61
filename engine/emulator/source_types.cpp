#include "engine/emulator/source_types.h"

#include "engine/model/values.h"
#include "engine/passes/markers.h"

#include <llvm/BinaryFormat/Dwarf.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/Module.h>

namespace warplens {
namespace {

using namespace llvm;

/// Of one struct; more could not be shown.
constexpr size_t mostFields = 64;

/// Without typedefs and qualifiers; null for void.
const DIType* bare(const DIType* type) {
    while (const auto* derived = dyn_cast_or_null<DIDerivedType>(type)) {
        if (is_contained({dwarf::DW_TAG_pointer_type, dwarf::DW_TAG_reference_type},
                         derived->getTag())) {
            break;
        }
        type = derived->getBaseType();
    }
    return type;
}

uint64_t bytesOf(const DIType* type) {
    const DIType* plain = bare(type);
    return plain == nullptr ? 1 : plain->getSizeInBits() / 8;
}

/// Takes the brackets off an array type, and gives their lengths.
std::vector<uint64_t> peelExtents(const DIType*& type) {
    std::vector<uint64_t> extents;
    while (const auto* array = dyn_cast_or_null<DICompositeType>(bare(type))) {
        if (array->getTag() != dwarf::DW_TAG_array_type) {
            break;
        }
        for (const DINode* node : array->getElements()) {
            const auto* count =
                dyn_cast_if_present<ConstantInt*>(cast<DISubrange>(node)->getCount());
            extents.push_back(count == nullptr || count->isNegative() ? 0 : count->getZExtValue());
        }
        type = array->getBaseType();
    }
    return extents;
}

using VisitField = function_ref<void(const std::string& name, uint64_t offset, const DIType* type)>;

/// Visits each scalar and pointer inside a value.
void eachField(const DIType* type, const std::string& name, uint64_t offset, VisitField visit) {
    const DIType* element = type;
    if (!peelExtents(element).empty()) {
        const uint64_t size = std::max<uint64_t>(bytesOf(element), 1);
        for (uint64_t index = 0; index < std::min(bytesOf(type) / size, mostFields); ++index) {
            eachField(element, name + "[" + std::to_string(index) + "]", offset + index * size,
                      visit);
        }
    } else if (scalarOf(type) != Scalar::Opaque) {
        visit(name, offset, type);
    } else if (const auto* record = dyn_cast_or_null<DICompositeType>(bare(type))) {
        for (const DINode* node : record->getElements()) {
            const auto* member = dyn_cast<DIDerivedType>(node);
            if (member == nullptr || member->isStaticMember() || member->isBitField()) {
                continue;
            }
            const char* dot = name.empty() || member->getName().empty() ? "" : ".";
            eachField(member->getBaseType(), name + dot + member->getName().str(),
                      offset + member->getOffsetInBits() / 8, visit);
        }
    }
}

ElementType elementTypeOf(const DIType* type) {
    ElementType element = scalarType(scalarOf(type));
    if (scalarOf(type) != Scalar::Opaque || bytesOf(type) <= 1) {
        return element;
    }
    const DIType* named = type;
    while (named->getName().empty() && isa<DIDerivedType>(named)) {
        named = cast<DIDerivedType>(named)->getBaseType();
    }
    element.name = named->getName().empty() ? "struct" : named->getName().str();
    element.size = bytesOf(type);
    element.fields.clear();
    eachField(type, "", 0, [&](const std::string& name, uint64_t offset, const DIType* part) {
        if (element.fields.size() < mostFields) {
            Field& field = element.fields.emplace_back();
            field.name = name;
            field.offset = offset;
            field.scalar = scalarOf(part);
        }
    });
    return element;
}

Declaration declare(const DIVariable* source, Type* type, const DataLayout& layout,
                    const UserFiles& userFiles) {
    Declaration declaration;
    declaration.bytes = layout.getTypeAllocSize(type);
    if (source != nullptr) {
        const DIType* element = source->getType();
        declaration.name = source->getName();
        declaration.extents = peelExtents(element);
        declaration.type = elementTypeOf(element);
        declaration.place = userFiles.placeOf(source->getFilename(), source->getLine());
    } else {
        for (; type->isArrayTy(); type = type->getArrayElementType()) {
            declaration.extents.push_back(type->getArrayNumElements());
        }
        declaration.type = scalarType(scalarOf(*type));
        declaration.type.size = std::max<uint64_t>(layout.getTypeAllocSize(type), 1);
    }
    declaration.hidden = declaration.place.line == 0;
    return declaration;
}

Scalar integerOf(uint64_t bits, bool isSigned) {
    const auto sized = static_cast<unsigned>(Scalar::I8) + 2 * Log2_64_Ceil(divideCeil(bits, 8));
    return bits > 64 ? Scalar::Opaque : static_cast<Scalar>(sized + (isSigned ? 0 : 1));
}

}  // namespace

Scalar scalarOf(const Type& type) {
    if (type.isIntegerTy()) {
        return integerOf(type.getIntegerBitWidth(), true);
    }
    if (type.isFloatTy() || type.isDoubleTy()) {
        return type.isFloatTy() ? Scalar::F32 : Scalar::F64;
    }
    return type.isPointerTy() ? Scalar::Pointer : Scalar::Opaque;
}

Scalar scalarOf(const DIType* type) {
    const DIType* plain = bare(type);
    if (plain == nullptr) {
        return Scalar::Opaque;
    }
    const uint64_t bits = plain->getSizeInBits();
    if (isa<DIDerivedType>(plain)) {
        return Scalar::Pointer;
    }
    if (plain->getTag() == dwarf::DW_TAG_enumeration_type) {
        return integerOf(bits, true);
    }
    const auto* basic = dyn_cast<DIBasicType>(plain);
    if (basic == nullptr || bits == 0) {
        return Scalar::Opaque;
    }
    if (basic->getEncoding() == dwarf::DW_ATE_float) {
        const Scalar wide = bits == 64 ? Scalar::F64 : Scalar::U16;
        return bits == 32 ? Scalar::F32 : wide;
    }
    return basic->getEncoding() == dwarf::DW_ATE_boolean
               ? Scalar::Bool
               : integerOf(bits, basic->getSignedness() == DIBasicType::Signedness::Signed);
}

const DILocalVariable* variableOf(const Instruction& instruction) {
    const MDNode* tie = instruction.getMetadata(markers::variable);
    return tie == nullptr ? nullptr : dyn_cast<DILocalVariable>(tie->getOperand(0));
}

Declaration declarationOf(const GlobalVariable& variable, const UserFiles& userFiles) {
    SmallVector<DIGlobalVariableExpression*> sources;
    variable.getDebugInfo(sources);
    Declaration declaration = declare(sources.empty() ? nullptr : sources[0]->getVariable(),
                                      variable.getValueType(), variable.getDataLayout(), userFiles);
    // Clang describes no extern variable.
    if (variable.isDeclaration()) {
        declaration.name = demangle(variable.getName());
        declaration.hidden = false;
    }
    return declaration;
}

Declaration declarationOf(const AllocaInst& variable, const UserFiles& userFiles) {
    Declaration declaration = declare(variableOf(variable), variable.getAllocatedType(),
                                      variable.getDataLayout(), userFiles);
    if (declaration.name.empty()) {
        declaration.name = "temporary";
    }
    return declaration;
}

void readSignature(const Function& function, const UserFiles& userFiles, Kernel& kernel) {
    const DISubprogram* source = function.getSubprogram();
    const DataLayout& layout = function.getDataLayout();
    kernel.name = source != nullptr ? source->getName().str() : demangle(function.getName());
    if (source != nullptr) {
        kernel.place = userFiles.placeOf(source->getFilename(), source->getLine());
    }
    if (kernel.place.line == 0) {
        // A library's template arguments run to thousands of characters.
        kernel.name = kernel.name.substr(0, kernel.name.find('<'));
    }
    // It has one number, or none.
    std::ignore = function.getFnAttribute("nvvm.maxntid")
                      .getValueAsString()
                      .getAsInteger(10, kernel.mostThreads);
    for (const llvm::Argument& argument : function.args()) {
        Type* type = argument.hasByValAttr() ? argument.getParamByValType() : argument.getType();
        const Parameter parameter{static_cast<uint32_t>(alignTo(kernel.argumentBytes, 16)),
                                  static_cast<uint32_t>(layout.getTypeAllocSize(type))};
        kernel.parameters.push_back(parameter);
        kernel.argumentBytes = parameter.offset + parameter.bytes;
        if (source == nullptr ||
            source->getType()->getTypeArray().size() != function.arg_size() + 1) {
            kernel.writesAnywhere = true;
            continue;
        }
        const std::string name = argument.hasName()
                                     ? argument.getName().str()
                                     : "parameter" + std::to_string(argument.getArgNo() + 1);
        eachField(
            source->getType()->getTypeArray()[argument.getArgNo() + 1], name, parameter.offset,
            [&](const std::string& path, uint64_t offset, const DIType* part) {
                Input input{path, static_cast<uint32_t>(offset), scalarOf(part) == Scalar::Pointer};
                if (input.isPointer) {
                    input.isReference = bare(part)->getTag() == dwarf::DW_TAG_reference_type;
                    part = cast<DIDerivedType>(bare(part))->getBaseType();
                    input.innerExtents = peelExtents(part);
                }
                input.type = elementTypeOf(part);
                kernel.inputs.push_back(std::move(input));
            });
    }
}

}  // namespace warplens
