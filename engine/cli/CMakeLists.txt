add_executable(warplens-check
    card_finder.cpp
    check.cpp
    compilation.cpp
    invocation.cpp
    job.cpp
    json_report.cpp
    main.cpp
    server.cpp
    text_report.cpp
    trial_report.cpp)
target_link_libraries(warplens-check PRIVATE warplens_runtime CLI11::CLI11 nlohmann_json::nlohmann_json)
target_compile_definitions(warplens-check PRIVATE WARPLENS_VERSION="${PROJECT_VERSION}")
# Relocating LLVM's tables at every start would take longer than a small run.
target_link_options(warplens-check PRIVATE -no-pie)
