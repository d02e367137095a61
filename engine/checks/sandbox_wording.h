// What is said where the sandbox has refused something.
#pragma once

#include "engine/checks/findings.h"

namespace warplens {

namespace kinds {
inline constexpr std::string_view sandbox = "sandbox";
}  // namespace kinds

namespace wording {

Words refusedRead(std::string_view path);
Words refusedChange(std::string_view path);
Words refusedInclude(std::string_view path);
/// `command` is empty for a copy of the program itself.
Words refusedProgram(std::string_view command);
Words refusedNetwork();
Words refusedSignal();

}  // namespace wording
}  // namespace warplens
