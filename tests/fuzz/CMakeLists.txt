# Each fuzzer has its own instrumented copy of the parser's sources, which the linker takes before
# the library's. Its test is a short pass from a fixed seed; docs/building.md tells of longer ones.

function(warplens_fuzzer name)
    cmake_parse_arguments(PARSE_ARGV 1 fuzzer "" "RUNS" "SEEDS;SOURCES;LIBRARIES;OPTIONS")
    list(TRANSFORM fuzzer_SOURCES PREPEND ${PROJECT_SOURCE_DIR}/)
    add_library(fuzzed_${name} OBJECT ${fuzzer_SOURCES})
    warplens_unity(fuzzed_${name})
    # Or clang-tidy would read these sources twice.
    set_target_properties(fuzzed_${name} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
    target_include_directories(fuzzed_${name} PUBLIC ${PROJECT_SOURCE_DIR})
    target_compile_options(fuzzed_${name} PUBLIC -fsanitize=fuzzer)
    target_link_libraries(fuzzed_${name} PUBLIC warplens_sanitizers ${fuzzer_LIBRARIES})
    add_executable(fuzz_${name} ${name}.cpp)
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer LINKER:--allow-multiple-definition)
    target_link_libraries(fuzz_${name} PRIVATE fuzzed_${name} warplens_sanitizers)
    set(corpus ${CMAKE_CURRENT_BINARY_DIR}/${name}-corpus)
    # Compared values include addresses, so without them a pass repeats.
    add_test(NAME fuzz.${name} COMMAND sh -c [[rm -rf "$0" && mkdir "$0" && exec "$@"]] ${corpus}
        $<TARGET_FILE:fuzz_${name}> -seed=1 -use_cmp=0 -use_memmem=0 -reload=0 -runs=${fuzzer_RUNS}
        ${fuzzer_OPTIONS} ${corpus} ${fuzzer_SEEDS})
endfunction()

set(repairs adjustment character_repair dashes page_repair text_repair tokens)
list(TRANSFORM repairs REPLACE ".+" "engine/frontend/\\0.cpp")
warplens_fuzzer(paste RUNS 1500 SEEDS ${PROJECT_SOURCE_DIR}/tests/cases/pasted OPTIONS -max_len=1000
    SOURCES ${repairs} LIBRARIES warplens_frontend)

warplens_fuzzer(ptx RUNS 50000 SEEDS ${CMAKE_CURRENT_SOURCE_DIR}/ptx
    SOURCES engine/passes/ptx/parser.cpp)

find_package(tomlplusplus REQUIRED)
warplens_fuzzer(lesson RUNS 3000 SEEDS ${PROJECT_SOURCE_DIR}/resources/lessons
    SOURCES gui/lessons/lesson_parser.cpp gui/lessons/settings_format.cpp gui/lessons/toml_fields.cpp
    LIBRARIES warplens_window tomlplusplus::tomlplusplus)

warplens_fuzzer(saved_run RUNS 500
    SEEDS ${CMAKE_CURRENT_SOURCE_DIR}/saved-runs ${PROJECT_SOURCE_DIR}/tests/window/sources
    SOURCES gui/state/recording.cpp gui/state/scene.cpp gui/state/soundness.cpp
    LIBRARIES warplens_window)
