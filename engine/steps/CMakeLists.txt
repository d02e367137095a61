add_library(warplens_steps STATIC
    history_recorder.cpp
    inquiry.cpp
    lineage.cpp
    origins.cpp
    rounds.cpp
    step_finder.cpp
    trace_recorder.cpp)
target_link_libraries(warplens_steps PUBLIC warplens_picture)
