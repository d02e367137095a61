add_library(warplens_checks STATIC
    call_wording.cpp
    coincidence.cpp
    cost_notes.cpp
    cost_tallies.cpp
    findings.cpp
    host_wording.cpp
    index_causes.cpp
    index_evidence.cpp
    kernel_checks.cpp
    kernel_wording.cpp
    launch_limits.cpp
    naming.cpp
    race_causes.cpp
    sandbox_wording.cpp
    size_causes.cpp
    step_clock.cpp
    untouched.cpp)
target_link_libraries(warplens_checks PUBLIC warplens_memory fmt::fmt-header-only)
