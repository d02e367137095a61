# Precompiled headers. The wire format's header alone takes longer to parse than most sources.

set(common_headers
    <algorithm> <array> <bit> <charconv> <chrono> <cmath> <cstring> <deque> <filesystem> <fstream>
    <functional> <map> <memory> <numeric> <optional> <random> <ranges> <set> <span> <string>
    <unordered_map> <vector> <engine/model/wire_generated.h>)
set(engine_headers ${common_headers} <fmt/format.h> <fmt/ranges.h>)
set(llvm_headers ${engine_headers}
    <llvm/ADT/StringExtras.h> <llvm/Analysis/LoopInfo.h> <llvm/Analysis/ValueTracking.h>
    <llvm/IR/DebugInfo.h> <llvm/IR/Dominators.h> <llvm/IR/IRBuilder.h> <llvm/IR/InstIterator.h>
    <llvm/IR/IntrinsicInst.h> <llvm/IR/Module.h>)

if(WARPLENS_CHECKER)
    foreach(name checks fixes picture steps)
        target_precompile_headers(warplens_${name} PRIVATE ${engine_headers})
    endforeach()
    foreach(name emulator frontend gpu lone passes runtime)
        target_precompile_headers(warplens_${name} PRIVATE ${llvm_headers})
    endforeach()
    target_precompile_headers(warplens-check PRIVATE ${engine_headers})
endif()
if(WARPLENS_WINDOW)
    target_precompile_headers(warplens_window PRIVATE ${common_headers} <QtWidgets>)
endif()
