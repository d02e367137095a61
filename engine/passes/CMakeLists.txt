add_library(warplens_passes STATIC
    accesses.cpp
    block_layout.cpp
    host_names.cpp
    host_probes.cpp
    loop_progress.cpp
    pipeline.cpp
    prepare_device.cpp
    prepare_host.cpp
    variables.cpp)
target_link_libraries(warplens_passes PUBLIC warplens_frontend)
