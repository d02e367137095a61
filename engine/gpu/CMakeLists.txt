# The probes are C++ for the GPU. Their objects are bitcode, which is linked into each kernel.
set(probes control_probes memory_probes)
foreach(name IN LISTS probes)
    add_library(${name} OBJECT device/${name}.cpp)
    target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR})
    target_compile_options(${name} PRIVATE
        --target=nvptx64-nvidia-cuda -march=sm_75 "SHELL:-Xclang -target-feature -Xclang +ptx78"
        -emit-llvm -O2 -g0 -ffreestanding -fconvergent-functions -fno-exceptions -fno-strict-aliasing
        -fno-sanitize=all)
    set(bitcode ${PROJECT_BINARY_DIR}/share/warplens/${name}.bc)
    add_custom_command(OUTPUT ${bitcode}
        COMMAND ${CMAKE_COMMAND} -E copy $<TARGET_OBJECTS:${name}> ${bitcode}
        DEPENDS ${name} $<TARGET_OBJECTS:${name}>)
    list(APPEND all_bitcode ${bitcode})
endforeach()

add_library(warplens_gpu STATIC
    checked_launch.cpp
    driver.cpp
    gpu.cpp
    instrument_accesses.cpp
    instrumenter.cpp
    kernel_plan.cpp
    mirror.cpp
    ptx.cpp
    replay.cpp
    trial.cpp
    unchecked_kernel.cpp
    ${all_bitcode})
target_link_libraries(warplens_gpu PUBLIC warplens_emulator warplens_cuda_headers)
