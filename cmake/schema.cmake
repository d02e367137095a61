find_program(FLATC flatc REQUIRED)
find_path(FLATBUFFERS_INCLUDE flatbuffers/flatbuffers.h REQUIRED)

# Generates NAME_generated.h from NAME.fbs in the current folder, to be included by that path.
function(warplens_schema target name)
    set(generated ${PROJECT_BINARY_DIR}/generated)
    file(RELATIVE_PATH folder ${PROJECT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR})
    set(header ${generated}/${folder}/${name}_generated.h)
    add_custom_command(
        OUTPUT ${header}
        COMMAND ${FLATC} --cpp --gen-object-api --scoped-enums --cpp-std c++17
                --cpp-field-case-style lower --keep-prefix -I ${PROJECT_SOURCE_DIR}
                -o ${generated}/${folder} ${CMAKE_CURRENT_SOURCE_DIR}/${name}.fbs
        DEPENDS ${name}.fbs ${ARGN})
    target_sources(${target} PRIVATE ${header})
    target_include_directories(${target} SYSTEM PUBLIC ${generated} ${FLATBUFFERS_INCLUDE})
endfunction()
