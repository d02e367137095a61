add_library(warplens_memory STATIC
    allocations.cpp
    footprint.cpp
    shadow.cpp
    storage.cpp)
target_link_libraries(warplens_memory PUBLIC warplens_model warplens_sandbox)
