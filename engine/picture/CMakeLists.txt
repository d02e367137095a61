add_library(warplens_picture STATIC
    picture_recorder.cpp
    row_length.cpp
    story_recorder.cpp)
target_link_libraries(warplens_picture PUBLIC warplens_checks warplens_frontend)
