# warplens_cuda_headers, and WARPLENS_TOOLKIT_ROOT: the CUDA Toolkit's headers and libdevice.
# Nothing of the toolkit is linked or run, so NVIDIA's wheels do as well as an installation.

set(WARPLENS_TOOLKIT "" CACHE PATH "A CUDA Toolkit; when empty, the usual places are searched")

if(WARPLENS_TOOLKIT)
    set(toolkit_candidates ${WARPLENS_TOOLKIT})
else()
    set(toolkit_candidates $ENV{CUDA_PATH} /usr/local/cuda
                           ${PROJECT_SOURCE_DIR}/build/cuda)
endif()

unset(WARPLENS_TOOLKIT_ROOT)
foreach(folder IN LISTS toolkit_candidates)
    if(EXISTS ${folder}/include/cuda_runtime.h AND EXISTS ${folder}/nvvm/libdevice/libdevice.10.bc)
        set(WARPLENS_TOOLKIT_ROOT ${folder})
        break()
    endif()
endforeach()
if(NOT WARPLENS_TOOLKIT_ROOT)
    message(FATAL_ERROR "No CUDA Toolkit in: ${toolkit_candidates}. Name one with "
                        "-DWARPLENS_TOOLKIT=FOLDER, or let ./run build fetch the parts needed.")
endif()

file(STRINGS ${WARPLENS_TOOLKIT_ROOT}/include/cuda.h toolkit_version REGEX "^#define CUDA_VERSION")
if(NOT toolkit_version MATCHES " 13[0-9][0-9][0-9]")
    message(FATAL_ERROR "${WARPLENS_TOOLKIT_ROOT} is not CUDA 13, whose runtime API warplens "
                        "implements. ./run build fetches the parts needed.")
endif()

add_library(warplens_cuda_headers INTERFACE)
target_include_directories(warplens_cuda_headers SYSTEM INTERFACE ${WARPLENS_TOOLKIT_ROOT}/include)
