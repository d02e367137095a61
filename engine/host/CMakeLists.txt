add_library(warplens_host STATIC
    heap.cpp
    jit.cpp
    threads.cpp
    unset_bytes.cpp)
target_link_libraries(warplens_host PUBLIC warplens_model warplens_sandbox PRIVATE warplens_llvm)
