add_library(warplens_lone STATIC
    block_guess.cpp
    contents_guess.cpp
    draft.cpp
    expectations.cpp
    guess_notes.cpp
    implied_limits.cpp
    inputs.cpp
    kernel_reader.cpp
    layout.cpp
    length_guess.cpp
    numbers.cpp
    polynomial.cpp
    reading.cpp
    room.cpp
    scalar_guess.cpp
    second_guesses.cpp
    setup.cpp
    sizes.cpp
    trial_run.cpp
    value_reader.cpp)
target_link_libraries(warplens_lone PUBLIC warplens_emulator)
