// Edits that keep to the layout of the text around them: its indentation, line ends and braces.
#pragma once

#include "engine/fixes/code.h"
#include "engine/model/model.h"

namespace warplens::fixes {

using Edits = std::vector<TextEdit>;
/// Statements, without indentation.
using Lines = std::vector<std::string>;

Edits operator+(Edits edits, const Edits& more);

Edits replace(const Code& code, Range range, std::string text);
Edits append(const Code& code, Range range, std::string text);

// These add braces where the statement is the bare body of an if or a loop.
Edits insertBefore(const Code& code, const Statement& statement, const Lines& lines);
Edits insertAfter(const Code& code, const Statement& statement, const Lines& lines);
Edits replace(const Code& code, const Statement& statement, const Lines& lines);
/// Closes the block of the if `test` after its statement `last`, and opens another below `line`.
Edits reopen(const Code& code, const Statement& test, const Statement& last,
             const std::string& line);
/// Ends the if `test` at each statement of its branches that `parts` takes, and begins it anew
/// after that. Empty unless both branches have as many.
Edits splitAt(const Code& code, const Statement& test,
              bool (*parts)(const Code&, const Statement&));
/// Lets the statement run only under the condition.
Edits guard(const Code& code, const Statement& statement, const std::string& condition);
/// With its line, where it has one to itself.
Edits remove(const Code& code, const Statement& statement);

}  // namespace warplens::fixes
