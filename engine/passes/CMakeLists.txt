add_library(warplens_passes STATIC
    accesses.cpp
    block_layout.cpp
    host_holders.cpp
    host_loops.cpp
    host_names.cpp
    host_probes.cpp
    library_locals.cpp
    loop_progress.cpp
    pipeline.cpp
    prepare_device.cpp
    prepare_host.cpp
    ptx/bit_rules.cpp
    ptx/comparison_rules.cpp
    ptx/conversion_rules.cpp
    ptx/integer_rules.cpp
    ptx/lifting.cpp
    ptx/memory_rules.cpp
    ptx/parser.cpp
    ptx/real_rules.cpp
    ptx/step.cpp
    ptx/warp_rules.cpp
    variables.cpp)
target_link_libraries(warplens_passes PUBLIC warplens_frontend)
