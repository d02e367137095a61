add_library(warplens_sandbox STATIC
    child.cpp
    fiber.cpp
    pages.cpp
    process_events.cpp)
target_include_directories(warplens_sandbox PUBLIC ${PROJECT_SOURCE_DIR})
