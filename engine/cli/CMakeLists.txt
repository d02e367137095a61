add_executable(warplens-check
    card_finder.cpp
    check.cpp
    compilation.cpp
    doctor.cpp
    grading/grade.cpp
    grading/grader.cpp
    grading/plan.cpp
    invocation.cpp
    job.cpp
    json_report.cpp
    limits.cpp
    lone_options.cpp
    main.cpp
    output_relay.cpp
    policy.cpp
    sandbox_options.cpp
    server.cpp
    setup_report.cpp
    source_reader.cpp
    terminal_text.cpp
    text_report.cpp
    trial_report.cpp
    written_files.cpp)
target_link_libraries(warplens-check PRIVATE warplens_runtime CLI11::CLI11 nlohmann_json::nlohmann_json)
target_compile_definitions(warplens-check PRIVATE WARPLENS_VERSION="${PROJECT_VERSION}")
# Relocating LLVM's tables at every start would take longer than a small run.
target_link_options(warplens-check PRIVATE -no-pie)
