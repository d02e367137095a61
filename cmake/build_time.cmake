# Most of a source's time, in the compiler and in clang-tidy, goes to the headers and templates that
# it shares with its neighbours. So a folder is one unit, or else its headers are precompiled.

function(warplens_unity target)
    if(NOT WARPLENS_UNITY)
        return()
    endif()
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP
        UNITY_BUILD_CODE_BEFORE_INCLUDE "// NOLINTNEXTLINE(bugprone-suspicious-include)")
    get_target_property(base ${target} SOURCE_DIR)
    get_target_property(sources ${target} SOURCES)
    list(FILTER sources INCLUDE REGEX "\\.cpp$")
    foreach(source IN LISTS sources)
        cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY ${base})
        cmake_path(GET source PARENT_PATH folder)
        cmake_path(GET folder FILENAME group)
        set_source_files_properties(${source} TARGET_DIRECTORY ${target} PROPERTIES UNITY_GROUP ${group})
    endforeach()
endfunction()

function(warplens_engine_part target)
    warplens_unity(${target})
    if(NOT WARPLENS_UNITY)
        target_precompile_headers(${target} PRIVATE ${ARGN})
    endif()
endfunction()

set(common_headers
    <algorithm> <array> <bit> <charconv> <chrono> <cmath> <cstring> <deque> <filesystem> <fstream>
    <functional> <map> <memory> <numeric> <optional> <random> <ranges> <set> <span> <string>
    <unordered_map> <vector> <engine/model/wire_generated.h>)
set(engine_headers ${common_headers} <fmt/format.h> <fmt/ranges.h>)
set(llvm_headers ${engine_headers}
    <llvm/ADT/StringExtras.h> <llvm/Analysis/LoopInfo.h> <llvm/Analysis/ValueTracking.h>
    <llvm/IR/DebugInfo.h> <llvm/IR/Dominators.h> <llvm/IR/IRBuilder.h> <llvm/IR/InstIterator.h>
    <llvm/IR/IntrinsicInst.h> <llvm/IR/Module.h>)

warplens_unity(warplens_model)
if(WARPLENS_CHECKER)
    foreach(name host memory sandbox)
        warplens_unity(warplens_${name})
    endforeach()
    foreach(name checks fixes picture steps)
        warplens_engine_part(warplens_${name} ${engine_headers})
    endforeach()
    foreach(name emulator frontend gpu lone passes runtime)
        warplens_engine_part(warplens_${name} ${llvm_headers})
    endforeach()
    warplens_engine_part(warplens-check ${engine_headers})
endif()
if(WARPLENS_WINDOW)
    warplens_unity(warplens_window)
    target_precompile_headers(warplens_window PRIVATE ${common_headers} <QtWidgets>)
endif()
