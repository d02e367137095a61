add_library(warplens_picture STATIC
    access_text.cpp
    array_reader.cpp
    picture_recorder.cpp
    row_length.cpp
    tile_origins.cpp
    story_recorder.cpp)
target_link_libraries(warplens_picture PUBLIC warplens_checks warplens_frontend)
