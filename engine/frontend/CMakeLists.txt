add_library(warplens_frontend STATIC
    adjustment.cpp
    barrier_slots.cpp
    character_repair.cpp
    dashes.cpp
    clang_unit.cpp
    compiler.cpp
    device_launches.cpp
    diagnosis.cpp
    formula_survey.cpp
    formulas.cpp
    header_cache.cpp
    kernel_choice.cpp
    kernel_survey.cpp
    known_names.cpp
    launch_survey.cpp
    linking.cpp
    missing_names.cpp
    options.cpp
    page_repair.cpp
    preamble.cpp
    size_constants.cpp
    slips.cpp
    source_compiler.cpp
    source_file_system.cpp
    supplements.cpp
    sync_points.cpp
    sync_survey.cpp
    text_repair.cpp
    tile_guess.cpp
    tokens.cpp
    toolkit.cpp
    wrap_offer.cpp)
target_link_libraries(warplens_frontend PUBLIC warplens_model warplens_llvm fmt::fmt-header-only PRIVATE warplens_clang)
warplens_schema(warplens_frontend translation ${PROJECT_SOURCE_DIR}/engine/model/wire.fbs)

# What the checker reads when it runs lies beside bin/, as toolkit.h describes.
set(data ${PROJECT_BINARY_DIR}/share/warplens)
file(COPY ${WARPLENS_CLANG_HEADERS} DESTINATION ${data}/clang)
configure_file(${PROJECT_SOURCE_DIR}/resources/get-cuda-headers ${data} COPYONLY)
file(CREATE_LINK ${WARPLENS_TOOLKIT_ROOT} ${data}/cuda SYMBOLIC)

# The stamp's time is part of every precompiled header's key.
set(compatibility_headers
    book.h conio.h cublas_v2.h cuda_profiler_api.h cutil.h cutil_inline.h helper_cuda.h
    helper_functions.h helper_timer.h io.h nvToolsExt.h nvtx3/nvToolsExt.h omp.h pch.h process.h
    stdafx.h targetver.h tchar.h windows.h
    warplens/device_numbers.h warplens/device_properties.h warplens/error_check.h
    warplens/host_prelude.h warplens/own_atomic_add.h warplens/prelude.h
    warplens/sample_helpers.h warplens/windows_calls.h common/common.h)
list(TRANSFORM compatibility_headers PREPEND ${PROJECT_SOURCE_DIR}/resources/include/)
add_custom_command(
    OUTPUT ${data}/include.stamp
    COMMAND ${CMAKE_COMMAND} -E rm -rf ${data}/include
    COMMAND ${CMAKE_COMMAND} -E copy_directory ${PROJECT_SOURCE_DIR}/resources/include ${data}/include
    COMMAND ${CMAKE_COMMAND} -E touch ${data}/include.stamp
    DEPENDS ${compatibility_headers}
    COMMENT "Copying the compatibility headers")
target_sources(warplens_frontend PRIVATE ${data}/include.stamp)
