add_library(warplens_checks STATIC
    call_wording.cpp
    causes.cpp
    findings.cpp
    host_wording.cpp
    kernel_checks.cpp
    kernel_wording.cpp
    launch_limits.cpp
    naming.cpp
    untouched.cpp)
target_link_libraries(warplens_checks PUBLIC warplens_memory fmt::fmt-header-only)
