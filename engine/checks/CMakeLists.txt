add_library(warplens_checks STATIC
    findings.cpp
    kernel_checks.cpp
    kernel_wording.cpp
    naming.cpp
    untouched.cpp)
target_link_libraries(warplens_checks PUBLIC warplens_memory fmt::fmt-header-only)
