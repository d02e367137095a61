add_library(warplens_memory STATIC
    allocations.cpp
    footprint.cpp
    hand_offs.cpp
    shadow.cpp
    storage.cpp)
target_link_libraries(warplens_memory PUBLIC warplens_model warplens_sandbox)
