add_library(warplens_runtime STATIC
    allocation_calls.cpp
    blas_calls.cpp
    blas_job.cpp
    copy_calls.cpp
    cuda12.cpp
    device_calls.cpp
    error_calls.cpp
    host_copies.cpp
    host_ledger.cpp
    host_memory.cpp
    host_recorder.cpp
    launch_calls.cpp
    launcher.cpp
    library_calls.cpp
    lone_kernel.cpp
    misuse.cpp
    probe_calls.cpp
    progress_line.cpp
    refused_calls.cpp
    reporter.cpp
    run.cpp
    runtime.cpp
    stream_calls.cpp
    thread_calls.cpp
    timeline.cpp)
target_link_libraries(warplens_runtime
    PUBLIC warplens_fixes warplens_gpu warplens_host warplens_lone warplens_steps warplens_cuda_headers
    PRIVATE warplens_overlay Eigen3::Eigen)
if(WARPLENS_SANITIZE)
    # CUDA's interface is C, so a program may pass any number for an enum, and gets an error code.
    target_compile_options(warplens_runtime PRIVATE -fno-sanitize=enum)
endif()
