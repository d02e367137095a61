# warplens_llvm and warplens_clang: LLVM and Clang 22, linked statically.
#
# Debian's CMake targets for Clang link the shared LLVM, whose loading alone costs more than a
# small check, so the archives are listed here.

find_program(LLVM_CONFIG NAMES llvm-config-22 llvm-config)
if(NOT LLVM_CONFIG)
    message(FATAL_ERROR "llvm-config-22 was not found. Install llvm-22-dev, or use ./run build.")
endif()

function(warplens_llvm_config result)
    execute_process(COMMAND ${LLVM_CONFIG} ${ARGN} OUTPUT_VARIABLE output
                    OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
    separate_arguments(output UNIX_COMMAND "${output}")
    set(${result} ${output} PARENT_SCOPE)
endfunction()

warplens_llvm_config(llvm_version --version)
if(NOT llvm_version MATCHES "^22\\.")
    message(FATAL_ERROR "${LLVM_CONFIG} is LLVM ${llvm_version}; warplens needs 22 (llvm-22-dev).")
endif()
warplens_llvm_config(llvm_includes --includedir)
warplens_llvm_config(llvm_folder --libdir)
warplens_llvm_config(llvm_libraries --link-static --libs
    x86codegen x86asmparser nvptx orcjit passes linker bitwriter irreader
    coverage frontenddriver frontendhlsl frontendoffloading frontendopenmp lto option plugins
    windowsdriver)

add_library(warplens_llvm INTERFACE)
target_include_directories(warplens_llvm SYSTEM INTERFACE ${llvm_includes})
target_link_directories(warplens_llvm INTERFACE ${llvm_folder})
target_link_options(warplens_llvm INTERFACE LINKER:--as-needed)
foreach(library IN LISTS llvm_libraries)
    string(REGEX REPLACE "^-l" "" name ${library})
    target_link_libraries(warplens_llvm INTERFACE ${llvm_folder}/lib${name}.a)
endforeach()
target_link_libraries(warplens_llvm INTERFACE z zstd ${CMAKE_DL_LIBS})

if(NOT EXISTS ${llvm_folder}/libclangFrontend.a
   OR (-lPolly IN_LIST llvm_libraries AND NOT EXISTS ${llvm_folder}/libPolly.a))
    message(FATAL_ERROR "Install libclang-22-dev and libpolly-22-dev, or use ./run build.")
endif()
add_library(warplens_clang INTERFACE)
foreach(name CodeGen Frontend Driver Options Parse Serialization Sema APINotes Edit
             AnalysisLifetimeSafety Analysis ASTMatchers AST Lex Basic Support)
    target_link_libraries(warplens_clang INTERFACE ${llvm_folder}/libclang${name}.a)
endforeach()
target_link_libraries(warplens_clang INTERFACE warplens_llvm)

# Clang's own headers (stddef.h, the CUDA wrappers), which the checker reads when it runs.
set(WARPLENS_CLANG_HEADERS ${llvm_folder}/clang/22/include)
