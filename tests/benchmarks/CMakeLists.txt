add_executable(warplens_benchmarks command_line.cpp measure.cpp window.cpp)
set_target_properties(warplens_benchmarks PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(warplens_benchmarks PRIVATE window_driver)
target_precompile_headers(warplens_benchmarks REUSE_FROM warplens_window)
target_compile_definitions(warplens_benchmarks PRIVATE
    WARPLENS_CHECKER="$<TARGET_FILE:warplens-check>" WARPLENS_WINDOW="$<TARGET_FILE:warplens>"
    WARPLENS_WORKLOADS="${CMAKE_CURRENT_SOURCE_DIR}/workloads")
warplens_unity(warplens_benchmarks)
add_dependencies(warplens_benchmarks warplens)
