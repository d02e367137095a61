find_package(GTest REQUIRED)
include(GoogleTest)

add_executable(frontend_tests
    compile_error_test.cpp
    compiled.cpp
    formula_test.cpp
    header_cache_test.cpp
    program_test.cpp
    supplement_test.cpp
    sync_options_test.cpp
    text_repair_test.cpp)
target_link_libraries(frontend_tests PRIVATE warplens_frontend warplens_sandbox GTest::gmock GTest::gtest_main)
warplens_unity(frontend_tests)
gtest_discover_tests(frontend_tests
    TEST_PREFIX frontend.
    DISCOVERY_MODE PRE_TEST
    PROPERTIES ENVIRONMENT XDG_CACHE_HOME=${PROJECT_BINARY_DIR}/test-cache)
