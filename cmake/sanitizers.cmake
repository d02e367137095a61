# warplens_sanitizers, which the fuzzers always link, and all targets under WARPLENS_SANITIZE.

# The checked program's functions have no signatures for the check of calls to read.
set(sanitizer_flags -fsanitize=address,undefined -fno-sanitize=function,vptr -fno-sanitize-recover=all)
add_library(warplens_sanitizers OBJECT ${PROJECT_SOURCE_DIR}/tests/sanitizer_options.cpp)
target_compile_options(warplens_sanitizers INTERFACE ${sanitizer_flags})
target_link_options(warplens_sanitizers INTERFACE ${sanitizer_flags})

if(WARPLENS_SANITIZE)
    # As options of the folder, they come before a target's own -fno-sanitize.
    add_compile_options(${sanitizer_flags})
    # The library's operator delete must reach the checker's free(), which knows the program's blocks.
    add_link_options(${sanitizer_flags} -fno-sanitize-link-c++-runtime)
    link_libraries(warplens_sanitizers)
endif()
