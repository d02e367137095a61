add_library(warplens_fixes STATIC
    call_fixes.cpp
    code.cpp
    fixes.cpp
    index_fixes.cpp
    launch_fixes.cpp
    names.cpp
    patching.cpp
    pointer_fixes.cpp
    sync_fixes.cpp
    value_fixes.cpp)
target_link_libraries(warplens_fixes PUBLIC warplens_checks warplens_frontend)
