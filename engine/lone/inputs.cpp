#include "engine/lone/inputs.h"

#include "engine/lone/numbers.h"
#include "engine/lone/sizes.h"
#include "engine/model/values.h"

#include <fmt/format.h>
#include <llvm/Support/xxhash.h>
#include <random>

namespace warplens::lone {
namespace {

void fillPlainly(uint8_t* bytes, const Argument& array, std::mt19937_64 random) {
    for (const Field& field : array.type->fields) {
        withScalarType(field.scalar, [&]<typename T>(T value) {
            for (uint64_t index = 0; field.scalar != Scalar::Pointer && index < array.count;
                 ++index) {
                const uint64_t number = array.fill == Fill::Random ? random() % 100 : index;
                const uint64_t fitted = field.scalar == Scalar::Bool ? number % 2 : number;
                value = static_cast<T>(array.fill == Fill::Ones ? 1 : fitted);
                std::memcpy(bytes + index * array.type->size + field.offset, &value, sizeof value);
            }
        });
    }
}

void fillWithImage(uint8_t* bytes, const Argument& array, const std::vector<uint8_t>& pixels) {
    const std::vector<Field>& fields = array.type->fields;
    const uint64_t channels = array.imageChannels;
    if (channels == 0) {
        throw BadFormula(fmt::format(
            "{} elements have no room for 1, 3 or 4 numbers for each of the image's {} pixels",
            array.count, pixels.size() / 4));
    }
    const uint64_t count = std::min(array.count * fields.size(), pixels.size() / 4 * channels);
    for (uint64_t number = 0; number < count; ++number) {
        const uint8_t* pixel = &pixels[number / channels * 4];
        const int grey = (299 * pixel[0] + 587 * pixel[1] + 114 * pixel[2] + 500) / 1000;
        const Field& field = fields[number % fields.size()];
        storeNumber(field.scalar,
                    {static_cast<long double>(channels == 1 ? grey : pixel[number % channels])},
                    bytes + number / fields.size() * array.type->size + field.offset);
    }
}

/// Says whose formula a complaint is about.
template <typename Work> void blaming(const std::string& subject, const Work& work) {
    try {
        work();
    } catch (const BadFormula& problem) {
        throw std::string_view(problem.what()).starts_with("The ")
            ? problem
            : BadFormula(fmt::format("The {} cannot be used: {}", subject, problem.what()));
    }
}

}  // namespace

std::vector<Allocation*> findOpenConstants(Allocations& allocations) {
    std::vector<Allocation*> found;
    for (auto& [address, allocation] : allocations) {
        const uint8_t* bytes =
            allocation.kind == Allocation::Kind::Constant ? allocation.storage.data() : nullptr;
        if (bytes != nullptr && !allocation.name.empty() && allocation.type &&
            std::all_of(bytes, bytes + allocation.size, [](uint8_t byte) { return byte == 0; })) {
            found.push_back(&allocation);
        }
    }
    return found;
}

Inputs::Inputs(const Bench& surroundings, const Kernel& kernel, LoneSetup& arguments)
    : setup(arguments), bench(surroundings), launched(kernel), all(arguments.arguments),
      block(kernel.argumentBytes) {
    for (size_t place = 0; place < kernel.inputs.size(); ++place) {
        const Input& input = kernel.inputs[place];
        if (!input.isPointer &&
            !storeText(input.type.fields[0].scalar, all[place].value, &block[input.offset])) {
            throw BadFormula(fmt::format("{} has the type {}, which cannot hold '{}'", input.name,
                                         input.type.name, all[place].value));
        }
    }
    for (size_t place = 0; place < all.size(); ++place) {
        all[place].count = all[place].isArray ? count(place) : 0;
    }
}

Inputs::~Inputs() {
    for (const auto& [place, allocation] : arrays) {
        if (place < launched.inputs.size()) {
            bench.allocations.release(*allocation, {});
        }
    }
    bench.program.resetVariables();
}

std::vector<uint8_t> Inputs::allocate() {
    for (size_t place = 0; place < all.size(); ++place) {
        const uint64_t skipped = ghostCells.contains(place) ? ghostCells.at(place) : 0;
        const uint64_t address =
            all[place].isArray ? array(place).address + skipped * all[place].type->size : 0;
        if (all[place].isArray && place < launched.inputs.size()) {
            std::memcpy(&block[launched.inputs[place].offset], &address, sizeof address);
        }
    }
    return block;
}

uint64_t Inputs::sizeFrom(const std::string& formula) {
    const std::optional<Position> outer = std::exchange(position, {});
    const Number size = parseExpression(formula, *this)();
    position = outer;
    if (!size.isWhole || size.value > 0x1p62L) {
        throw BadFormula(
            fmt::format("{} is no number of elements", static_cast<double>(size.value)));
    }
    return static_cast<uint64_t>(std::max(size.value, 0.0L));
}

uint64_t Inputs::count(size_t place) {
    Argument& argument = all[place];
    if (!measured.contains(place)) {
        blaming("length of " + argument.name, [&] {
            if (!open.emplace(place, true).second) {
                throw BadFormula("it depends on itself");
            }
            argument.count = sizeFrom(argument.length);
        });
        measured.insert(place);
    }
    return argument.count;
}

uint64_t Inputs::rowLength(size_t place) {
    try {
        return all[place].rowLength.empty() ? 0 : sizeFrom(all[place].rowLength);
    } catch (const BadFormula&) {
        return 0;
    }
}

Allocation& Inputs::array(size_t place) {
    if (const auto made = arrays.find(place); made != arrays.end()) {
        return *made->second;
    }
    const Argument& argument = all[place];
    if (count(place) > Allocations::largest / argument.type->size) {
        throw BadFormula(fmt::format("{} would need {} elements, and an array holds at most 4 GB",
                                     argument.name, argument.count));
    }
    Allocation& allocation =
        place >= launched.inputs.size()
            ? *bench.openConstants.at(place - launched.inputs.size())
            : bench.allocations.add(
                  Allocation::Kind::Device, 0, argument.count * argument.type->size,
                  argument.fill == Fill::Unset ? Storage::Start::Unset : Storage::Start::Zeroed);
    blaming("contents of " + argument.name, [&] {
        if (!open.emplace(place, false).second) {
            throw BadFormula("they depend on themselves");
        }
        fill(place, allocation.storage.data());
    });
    return *(arrays[place] = &allocation);
}

void Inputs::fill(size_t place, uint8_t* bytes) {
    const Argument& argument = all[place];
    const ArrayChoice* choice = choiceFor(bench.request.arrays, argument.name);
    if (argument.fill == Fill::Formula) {
        evaluate(argument.contents, place, bytes);
    } else if (argument.fill == Fill::Values && choice != nullptr) {
        const std::vector<uint8_t> values = elementsOf(readTable(choice->contents), *argument.type);
        if (values.size() != argument.count * argument.type->size) {
            throw BadFormula(fmt::format("they are for {} elements, and it has {}",
                                         values.size() / argument.type->size, argument.count));
        }
        std::ranges::copy(values, bytes);
    } else if (argument.fill == Fill::Image && choice != nullptr) {
        fillWithImage(bytes, argument, choice->pixels);
    } else if (argument.fill != Fill::Zeros && argument.fill != Fill::Unset) {
        fillPlainly(bytes, argument, std::mt19937_64(place));
    }
}

void Inputs::evaluate(const std::string& formula, size_t place, uint8_t* bytes) {
    const ElementType& type = *all[place].type;
    const std::optional<Position> outer = position;
    Position here{0, rowLength(place)};
    for (; here.field < type.fields.size(); ++here.field) {
        const Expression expression = parseExpression(formula, *this);
        const Field& field = type.fields[here.field];
        for (here.index = 0; field.scalar != Scalar::Pointer && here.index < count(place);
             ++here.index) {
            position = here;
            storeNumber(field.scalar, expression(), bytes + here.index * type.size + field.offset);
        }
    }
    position = outer;
}

uint64_t Inputs::digest() {
    std::string text;
    for (size_t place = 0; place < all.size(); ++place) {
        const Argument& argument = all[place];
        text += argument.value + ',' + std::to_string(argument.count) + ',';
        if (argument.isArray && argument.fill != Fill::Zeros && argument.fill != Fill::Unset) {
            const Storage& storage = array(place).storage;
            text +=
                std::to_string(llvm::xxh3_64bits(llvm::ArrayRef(storage.data(), storage.size())));
        }
    }
    return llvm::xxh3_64bits(text);
}

size_t Inputs::placeOf(const std::string& name) const {
    return std::ranges::find(all, name, &Argument::name) - all.begin();
}

std::optional<Number> Inputs::scalar(const std::string& name) {
    const auto whole = [](uint64_t value) { return Number{static_cast<long double>(value)}; };
    if (position && name == "i") {
        return whole(position->index);
    }
    if (const size_t place = placeOf(name); place < all.size() && !all[place].isArray) {
        return loadNumber(all[place].type->fields[0].scalar, &block[launched.inputs[place].offset]);
    }
    if (position && (name == "row" || name == "col")) {
        if (position->rowLength == 0) {
            throw BadFormula("the kernel does not index it by row and column; use i");
        }
        return whole(name == "row" ? position->index / position->rowLength
                                   : position->index % position->rowLength);
    }
    if (name.starts_with("gridDim.") || name.starts_with("blockDim.")) {
        const size_t axis = std::string_view("x y z").find(name.substr(name.find('.') + 1));
        if (axis % 2 == 0 && name.back() >= 'x') {
            return whole((name[0] == 'g' ? setup.shape.grid : setup.shape.block).*
                         axes.at(axis / 2));
        }
    }
    const auto constant = std::ranges::find(bench.constants, name, &NamedConstant::name);
    return constant != bench.constants.end() ? plainValue(constant->value) : std::nullopt;
}

std::optional<uint64_t> Inputs::length(const std::string& name) {
    const size_t place = placeOf(name);
    return place < all.size() && all[place].isArray ? std::optional(count(place)) : std::nullopt;
}

Number Inputs::element(const std::string& name, uint64_t index, const std::string& field) {
    const size_t place = placeOf(name);
    const ElementType& type = *all[place].type;
    // A struct's elements are worked out field by field.
    const size_t own = position && type.fields.size() > 1 ? position->field : 0;
    const size_t chosen =
        field.empty() ? own
                      : std::ranges::find(type.fields, field, &Field::name) - type.fields.begin();
    if (chosen >= type.fields.size()) {
        throw BadFormula(fmt::format("the elements of {} have no such field", name));
    }
    return loadNumber(type.fields[chosen].scalar,
                      array(place).storage.data() + index * type.size + type.fields[chosen].offset);
}

}  // namespace warplens::lone
