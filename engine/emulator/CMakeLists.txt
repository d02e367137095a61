add_library(warplens_emulator STATIC
    arithmetic.cpp
    assembler.cpp
    block_draft.cpp
    branch_shape.cpp
    bulk_ops.cpp
    control_ops.cpp
    crew.cpp
    device_printf.cpp
    exchanges.cpp
    float_ops.cpp
    index_reader.cpp
    integer_ops.cpp
    lane_access.cpp
    launch_facts.cpp
    launch_memory.cpp
    library_ops.cpp
    lower_arithmetic.cpp
    lower_calls.cpp
    lower_memory.cpp
    lower_variables.cpp
    lowering.cpp
    machine.cpp
    memory_ops.cpp
    meter.cpp
    ordering_ops.cpp
    program.cpp
    source_types.cpp
    tracer.cpp
    value_flow.cpp
    warp.cpp)
target_link_libraries(warplens_emulator PUBLIC warplens_checks warplens_passes)
# Vectors pass only between inlined functions. Lanes round exactly as the IR says, and a lane
# loop that cannot be vectorised is still right.
target_compile_options(warplens_emulator PRIVATE -Wno-psabi -Wno-pass-failed -ffp-contract=off -fno-math-errno)
