#include "engine/lone/numbers.h"

#include "engine/model/values.h"

#include <charconv>
#include <cmath>
#include <fmt/format.h>
#include <llvm/ADT/StringExtras.h>

namespace warplens::lone {

int64_t wholeOf(const std::string& text) {
    return std::strtoll(text.c_str(), nullptr, 10);
}

Number loadNumber(Scalar scalar, const uint8_t* bytes) {
    return withScalarType(scalar, [&]<typename T>(T value) {
        std::memcpy(&value, bytes, sizeof value);
        return Number{static_cast<long double>(value), std::is_integral_v<T>};
    });
}

void storeNumber(Scalar scalar, Number number, uint8_t* bytes) {
    withScalarType(scalar, [&]<typename T>(T value) {
        if constexpr (std::is_integral_v<T>) {
            const long double size = std::abs(number.value);
            const auto bits = static_cast<uint64_t>(size < 0x1p64L ? size : 0);
            value = static_cast<T>(number.value < 0 ? -bits : bits);
        } else {
            value = static_cast<T>(number.value);
        }
        value = scalar == Scalar::Bool ? static_cast<T>(number.value != 0) : value;
        std::memcpy(bytes, &value, sizeof value);
    });
}

bool storeText(Scalar scalar, std::string_view text, uint8_t* bytes) {
    if (scalar == Scalar::Bool) {
        *bytes = static_cast<uint8_t>(text == "true" || text == "1");
        return *bytes == 1 || text == "false" || text == "0";
    }
    const bool isPlain = withScalarType(scalar, [&](auto value) {
        const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
        std::memcpy(bytes, &value, sizeof value);
        return error == std::errc() && end == text.end();
    });
    const std::optional<Number> number = isPlain ? std::nullopt : plainValue(text);
    if (!number) {
        return isPlain;
    }
    storeNumber(scalar, *number, bytes);
    const Number stored = loadNumber(scalar, bytes);
    return stored.isWhole ? stored.value == number->value : std::isfinite(stored.value);
}

Table readTable(std::string_view text) {
    // Between tabs or semicolons a comma is a decimal mark, which must not make two numbers of one.
    const bool isSheet = text.find_first_of("\t;") != std::string_view::npos;
    Table table;
    llvm::SmallVector<llvm::StringRef> lines;
    llvm::SplitString(text, lines, "\r\n");
    std::optional<size_t> columns;
    for (const llvm::StringRef line : lines) {
        llvm::SmallVector<llvm::StringRef> cells;
        if (isSheet) {
            line.rtrim().split(cells, line.contains('\t') ? '\t' : ';');
        } else {
            llvm::SplitString(line, cells, " ,{}[]");
        }
        if (line.trim(" \t{}[]").empty()) {
            continue;
        }
        columns = columns.value_or(cells.size()) == cells.size() ? cells.size() : 0;
        for (const llvm::StringRef cell : cells) {
            table.cells.push_back(cell.trim());
        }
    }
    table.columns = columns < table.cells.size() ? columns.value_or(0) : 0;
    return table;
}

std::vector<uint8_t> elementsOf(const Table& table, const ElementType& type) {
    const size_t fields = type.fields.size();
    if (fields == 0 || table.cells.empty() || table.cells.size() % fields != 0) {
        throw BadFormula(fmt::format("there are {} numbers, and each {} takes {}",
                                     table.cells.size(), type.name, fields));
    }
    std::vector<uint8_t> bytes(table.cells.size() / fields * type.size);
    for (size_t place = 0; place < table.cells.size(); ++place) {
        const Field& field = type.fields[place % fields];
        const std::string_view cell = table.cells[place];
        // A date such as 1-2 or 3/4 would pass for a formula.
        const bool isSum = cell.find_first_of("-+/", 1) != std::string_view::npos &&
                           cell.find_first_of("eE") == std::string_view::npos;
        if (isSum || field.scalar == Scalar::Pointer ||
            !storeText(field.scalar, cell, &bytes[place / fields * type.size + field.offset])) {
            throw BadFormula(fmt::format("number {} is '{}', which the type {} cannot hold",
                                         place + 1, cell.substr(0, 40),
                                         scalarType(field.scalar).name));
        }
    }
    return bytes;
}

}  // namespace warplens::lone
