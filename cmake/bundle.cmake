# Run at install time for the tarball. It adds what the .deb depends on, from this Debian system's
# own packages, each with its licence.

cmake_policy(VERSION 3.25)
set(prefix ${CMAKE_INSTALL_PREFIX})

function(ask_dpkg result)
    execute_process(COMMAND dpkg ${ARGN} OUTPUT_VARIABLE lines OUTPUT_STRIP_TRAILING_WHITESPACE
                    COMMAND_ERROR_IS_FATAL ANY)
    string(REPLACE "\n" ";" lines "${lines}")
    set(${result} ${lines} PARENT_SCOPE)
endfunction()

# Copies what a link leads to.
function(copy_as from to)
    file(REAL_PATH ${from} real)
    cmake_path(GET to PARENT_PATH folder)
    cmake_path(GET to FILENAME name)
    file(INSTALL ${real} DESTINATION ${prefix}/${folder} RENAME ${name} MESSAGE_NEVER)
endfunction()

function(copy_licences)
    foreach(package IN LISTS ARGN)
        copy_as(/usr/share/doc/${package}/copyright share/doc/warplens/licences/${package})
    endforeach()
endfunction()

# The C and C++ libraries' headers, laid out as frontend/options.cpp expects.
file(GLOB versions RELATIVE /usr/include/c++ /usr/include/c++/[0-9]*)
list(SORT versions COMPARE NATURAL)
list(GET versions 0 version)
set(header_packages libc6-dev linux-libc-dev libstdc++-${version}-dev)
ask_dpkg(headers --listfiles ${header_packages})
list(FILTER headers INCLUDE REGEX "^/usr/include/")
foreach(header IN LISTS headers)
    if(NOT IS_DIRECTORY ${header})
        string(REGEX REPLACE "^/usr/include/(x86_64-linux-gnu/)?" "c/" name ${header})
        string(REPLACE "c/c++/${version}/" "c++/" name ${name})
        copy_as(${header} share/warplens/system/${name})
    endif()
endforeach()
copy_licences(${header_packages})

if(NOT window)
    return()
endif()

foreach(plugin platforms/libqxcb platforms/libqoffscreen iconengines/libqsvgicon
               imageformats/libqsvg imageformats/libqjpeg imageformats/libqgif
               platforminputcontexts/libcomposeplatforminputcontextplugin)
    list(APPEND plugins ${plugin_folder}${plugin}.so)
    copy_as(${plugin_folder}${plugin}.so lib/warplens/plugins/${plugin}.so)
endforeach()
file(WRITE ${prefix}/bin/qt.conf "[Paths]\nPrefix = ..\nPlugins = lib/warplens/plugins\n")

# All but the C and C++ runtimes, which every system has and whose newer versions will do.
file(GET_RUNTIME_DEPENDENCIES RESOLVED_DEPENDENCIES_VAR libraries
     EXECUTABLES ${window} MODULES ${plugins}
     PRE_EXCLUDE_REGEXES "^(ld-linux.*|lib(c|m|dl|rt|pthread|resolv|gcc_s|stdc[+][+]))[.]so")
foreach(library IN LISTS libraries)
    cmake_path(GET library FILENAME name)
    copy_as(${library} lib/warplens/${name})
    ask_dpkg(owners --search */x86_64-linux-gnu/${name})
    list(GET owners 0 owner)
    string(REGEX REPLACE ":.*" "" owner ${owner})
    copy_licences(${owner})
endforeach()

ask_dpkg(fonts --listfiles fonts-inter fonts-jetbrains-mono)
list(FILTER fonts INCLUDE REGEX "/(Inter|JetBrainsMono(NL)?)-(Regular|Italic|Medium|SemiBold|Bold)[.]")
file(GLOB editor_fonts /usr/share/fonts/truetype/dejavu/DejaVuSansMono*.ttf)
file(INSTALL ${fonts} ${editor_fonts} DESTINATION ${prefix}/share/warplens/fonts MESSAGE_NEVER)
copy_licences(fonts-dejavu-core fonts-inter fonts-jetbrains-mono)
