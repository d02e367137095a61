add_library(warplens_frontend STATIC toolkit.cpp)
target_link_libraries(warplens_frontend PUBLIC warplens_model warplens_llvm PRIVATE warplens_clang)
warplens_schema(warplens_frontend translation ${PROJECT_SOURCE_DIR}/engine/model/wire.fbs)

# What the checker reads when it runs lies beside bin/, as toolkit.h describes.
set(data ${PROJECT_BINARY_DIR}/share/warplens)
file(COPY ${WARPLENS_CLANG_HEADERS} DESTINATION ${data}/clang)
file(CREATE_LINK ${WARPLENS_TOOLKIT_ROOT} ${data}/cuda SYMBOLIC)
