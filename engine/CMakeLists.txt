include(${PROJECT_SOURCE_DIR}/cmake/llvm.cmake)
include(${PROJECT_SOURCE_DIR}/cmake/toolkit.cmake)

add_subdirectory(frontend)
