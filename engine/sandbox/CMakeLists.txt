find_library(SECCOMP_LIBRARY NAMES libseccomp.a seccomp REQUIRED)
find_path(SECCOMP_INCLUDE seccomp.h REQUIRED)

add_library(warplens_sandbox STATIC
    call_filter.cpp
    child.cpp
    confinement.cpp
    fiber.cpp
    pages.cpp
    process_events.cpp
    scratch_folder.cpp
    usage.cpp)
target_include_directories(warplens_sandbox PUBLIC ${PROJECT_SOURCE_DIR})
target_include_directories(warplens_sandbox SYSTEM PRIVATE ${SECCOMP_INCLUDE})
target_link_libraries(warplens_sandbox PRIVATE ${SECCOMP_LIBRARY})

# Apart, since whatever links it has the C library's file functions replaced.
add_library(warplens_overlay STATIC overlay.cpp)
target_link_libraries(warplens_overlay PRIVATE warplens_sandbox ${CMAKE_DL_LIBS})
