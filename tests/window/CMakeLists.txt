find_package(Qt6 6.4 REQUIRED COMPONENTS Test Widgets)

if(TARGET warplens-check)
    set(engine $<TARGET_FILE:warplens-check>)
else()
    set(WARPLENS_ENGINE "" CACHE FILEPATH "A warplens-check for the window's tests, where none is built")
    set(engine ${WARPLENS_ENGINE})
endif()

add_library(window_driver STATIC driver.cpp)
target_link_libraries(window_driver PUBLIC warplens_window Qt6::Test)
target_precompile_headers(window_driver REUSE_FROM warplens_window)
target_compile_definitions(window_driver PRIVATE
    WARPLENS_ENGINE="${engine}" WARPLENS_SOURCES="${CMAKE_CURRENT_SOURCE_DIR}/sources")
if(TARGET warplens-check)
    add_dependencies(window_driver warplens-check)
endif()

# Given the compiler's macros, the moc of Qt 6.4 reads the C++20 parts of libstdc++ and fails.
set(CMAKE_AUTOMOC_COMPILER_PREDEFINES OFF)

foreach(name arrays documents export fixes gpu host inspector launch lessons lone map offers orders performance repeats rounds running safety steps sync teaching tiles)
    add_executable(window_${name}_test ${name}_test.cpp)
    set_target_properties(window_${name}_test PROPERTIES
        AUTOMOC ON RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    target_link_libraries(window_${name}_test PRIVATE window_driver)
    target_precompile_headers(window_${name}_test REUSE_FROM warplens_window)
    add_test(NAME window.${name} COMMAND window_${name}_test)
    set_tests_properties(window.${name} PROPERTIES ENVIRONMENT
        "QT_QPA_PLATFORM=offscreen;XDG_CACHE_HOME=${PROJECT_BINARY_DIR}/test-cache")
endforeach()
target_compile_definitions(window_export_test PRIVATE WARPLENS_WINDOW="$<TARGET_FILE:warplens>")
add_dependencies(window_export_test warplens)
