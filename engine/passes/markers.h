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

/// `void (i1 moves)` ends a loop's round. Where it is false, all later rounds will be like this
/// one.
inline constexpr std::string_view progress = "warplens.progress";

/// Metadata with the DILocalVariable, on `used`, `assigned` and the user's allocas.
inline constexpr std::string_view variable = "warplens.variable";

/// Every access is volatile, so that no pass removes it. This metadata is on those that the
/// source declares so.
inline constexpr std::string_view declaredVolatile = "warplens.volatile";

}  // namespace warplens::markers

/// What host code calls. A site is a place in Translation.host_sites.
namespace warplens::hooks {

/// `i32`: the site of the user's latest call.
inline constexpr std::string_view site = "warplens.site";
/// `ptr (ptr address, ptr root, i32 site)` gives the address to use.
inline constexpr std::string_view read = "warplens.read";
inline constexpr std::string_view write = "warplens.write";
/// The same with a `ptr` to a Clearance after the site.
inline constexpr std::string_view readInLoop = "warplens.read.loop";
inline constexpr std::string_view writeInLoop = "warplens.write.loop";
/// `void (ptr to, ptr from, i64 bytes, i32 site)` moves the bytes too.
inline constexpr std::string_view copy = "warplens.copy";
/// `void (ptr to, i32 value, i64 bytes, i32 site)` sets the bytes too.
inline constexpr std::string_view fill = "warplens.fill";
/// `void (ptr start, i64 bytes, i32 site)`: a library is about to read these bytes, or a string
/// where there are 0.
inline constexpr std::string_view lend = "warplens.lend";
/// `void (ptr)`: a library gets this pointer, and may write through it.
inline constexpr std::string_view escape = "warplens.escape";
/// `void (ptr start, i64 bytes, i32 site)`: a variable begins to exist.
inline constexpr std::string_view declareGlobal = "warplens.global";
inline constexpr std::string_view declareLocal = "warplens.local";
/// `void (ptr start)`: this local variable ends, and those declared after it.
inline constexpr std::string_view leave = "warplens.leave";
/// `void (ptr address, i32 site)`: a pointer has been put there. The site names the holder and its
/// function, and has `variableBytes` where the hook below will tell of the holder's end.
inline constexpr std::string_view point = "warplens.point";
/// `void (ptr start, i64 bytes)`: a local variable that has held pointers ends.
inline constexpr std::string_view unpoint = "warplens.unpoint";
/// `void ()`: a round of a loop that has no way out.
inline constexpr std::string_view endlessRound = "warplens.endless";
/// `void ()`: a round of a loop that has changed nothing, and has not ended it.
inline constexpr std::string_view idleRound = "warplens.idle";
/// `void (ptr name)`: the program has called a function that is not there yet.
inline constexpr std::string_view unsupported = "warplens.unsupported";
/// Defined by host code: it runs the static constructors.
inline constexpr std::string_view constructors = "warplens.construct";

}  // namespace warplens::hooks
