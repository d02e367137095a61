// What the passes leave in the IR for the emulator and the runtime to act on.
#pragma once

#include <string_view>

namespace warplens::markers {

/// `ptr (ptr address, ptr root)` gives the address back, and is the pointer of every access. The
/// root is the pointer that the address was computed from, and so tells which array is meant.
inline constexpr std::string_view checked = "warplens.checked";

/// `void (i1 isSet)` stands where a variable that may have no value is read.
inline constexpr std::string_view used = "warplens.used";

/// `void (i64 value)` stands where one of the user's integer variables gets a value.
inline constexpr std::string_view assigned = "warplens.assigned";

/// `iN (iN divisor)` gives the divisor back, and keeps a zero from being folded away.
inline constexpr std::string_view divisor = "warplens.divisor.";

/// Metadata with the DILocalVariable, on `used`, `assigned` and the user's allocas.
inline constexpr std::string_view variable = "warplens.variable";

/// Every access is volatile, so that no pass removes it. This metadata is on those that the
/// source declares so.
inline constexpr std::string_view declaredVolatile = "warplens.volatile";

/// In host code: the hooks that it calls, and the function that runs its static constructors.
inline constexpr std::string_view placeHook = "warplensPlace";
inline constexpr std::string_view nameHook = "warplensName";
inline constexpr std::string_view unsupportedHook = "warplensUnsupported";
inline constexpr std::string_view constructors = "warplensConstruct";

}  // namespace warplens::markers
