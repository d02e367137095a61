// Numbers on their way between text, formulas and the bytes of an element.
#pragma once

#include "engine/model/expression.h"
#include "engine/model/model.h"

namespace warplens::lone {

/// The whole number that the text begins with, or 0.
int64_t wholeOf(const std::string& text);

Number loadNumber(Scalar scalar, const uint8_t* bytes);

/// Converts as an assignment in C does.
void storeNumber(Scalar scalar, Number number, uint8_t* bytes);

/// False where the text is no number, or the type cannot hold it.
bool storeText(Scalar scalar, std::string_view text, uint8_t* bytes);

/// Numbers as they are typed, or pasted from a spreadsheet.
struct Table {
    std::vector<std::string_view> cells;
    /// The cells in a line, where there are several lines and all have as many; else 0.
    size_t columns = 0;
};

Table readTable(std::string_view text);

/// The cells as elements, a struct taking one for each field. Throws BadFormula.
std::vector<uint8_t> elementsOf(const Table& table, const ElementType& type);

}  // namespace warplens::lone
