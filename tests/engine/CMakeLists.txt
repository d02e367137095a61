find_package(GTest REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
include(GoogleTest)

add_executable(engine_tests
    case_test.cpp
    checker.cpp
    command_line_test.cpp
    cores_test.cpp
    differential_test.cpp
    gpu_test.cpp
    grading_test.cpp
    installation_test.cpp
    limits_test.cpp
    notes_test.cpp
    lone_test.cpp
    ptx_parser_test.cpp
    race_oracle.cpp
    race_oracle_test.cpp
    recorded_test.cpp
    refusal_test.cpp
    sandbox_test.cpp
    terminal_text_test.cpp
    ${PROJECT_SOURCE_DIR}/engine/cli/terminal_text.cpp
    ${PROJECT_SOURCE_DIR}/engine/passes/ptx/parser.cpp)
target_link_libraries(engine_tests PRIVATE
    warplens_sandbox fmt::fmt-header-only nlohmann_json::nlohmann_json GTest::gmock GTest::gtest_main)
target_compile_definitions(engine_tests PRIVATE
    WARPLENS_RECORDED="${CMAKE_CURRENT_SOURCE_DIR}/recorded"
    WARPLENS_PTXAS="${PROJECT_BINARY_DIR}/share/warplens/cuda/bin/ptxas"
    WARPLENS_CHECKER="$<TARGET_FILE:warplens-check>" WARPLENS_CASES="${PROJECT_SOURCE_DIR}/tests/cases")
warplens_unity(engine_tests)
add_dependencies(engine_tests warplens-check)
gtest_discover_tests(engine_tests
    TEST_PREFIX engine.
    DISCOVERY_MODE PRE_TEST
    DISCOVERY_TIMEOUT 60
    NO_PRETTY_VALUES
    PROPERTIES ENVIRONMENT XDG_CACHE_HOME=${PROJECT_BINARY_DIR}/test-cache)
