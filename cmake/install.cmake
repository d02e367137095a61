# What is installed, in three components: checker, window, and bundle, which only the tarball has.

# The checker finds its files from its own place, so the folders' names are fixed.
set(data share/warplens)
set(desktop ${PROJECT_SOURCE_DIR}/resources/desktop)

# The manual page is made from the program's own --help.
function(warplens_install_program target component summary)
    install(TARGETS ${target} DESTINATION bin COMPONENT ${component})
    set(page ${PROJECT_BINARY_DIR}/${target}.1)
    install(CODE "
        execute_process(COMMAND_ERROR_IS_FATAL ANY COMMAND
            help2man --no-info --name [[${summary}]] --include [[${desktop}/manual.h2m]]
            --output [[${page}]] [[$<TARGET_FILE:${target}>]])" COMPONENT ${component})
    install(FILES ${page} DESTINATION share/man/man1 COMPONENT ${component})
endfunction()

if(WARPLENS_CHECKER)
    warplens_install_program(warplens-check checker "run CUDA source and name its mistakes")
    # The link to the toolkit holds for this computer alone.
    install(DIRECTORY ${PROJECT_BINARY_DIR}/${data} DESTINATION share COMPONENT checker
            USE_SOURCE_PERMISSIONS REGEX "/${data}/cuda$" EXCLUDE)
    install(FILES README.md CHANGELOG.md LICENSE DESTINATION share/doc/warplens COMPONENT checker)
    install(DIRECTORY docs DESTINATION share/doc/warplens COMPONENT checker)
endif()

if(WARPLENS_WINDOW)
    warplens_install_program(warplens window "see which CUDA thread touches which element")
    install(FILES ${desktop}/warplens.desktop DESTINATION share/applications COMPONENT window)
    install(FILES ${desktop}/warplens.xml DESTINATION share/mime/packages COMPONENT window)
    install(FILES resources/icons/warplens.svg
            DESTINATION share/icons/hicolor/scalable/apps COMPONENT window)
    # The tarball's libraries. The older kind of search path also holds for Qt's plugins.
    set_target_properties(warplens PROPERTIES INSTALL_RPATH "$ORIGIN/../lib/warplens")
    target_link_options(warplens PRIVATE LINKER:--disable-new-dtags)
    find_package(Qt6 REQUIRED COMPONENTS Core)
    install(CODE "set(window [[$<TARGET_FILE:warplens>]])
                  set(plugin_folder [[${QT6_INSTALL_PREFIX}/${QT6_INSTALL_PLUGINS}/]])"
            COMPONENT bundle EXCLUDE_FROM_ALL)
endif()
install(SCRIPT cmake/bundle.cmake COMPONENT bundle EXCLUDE_FROM_ALL)

set(CPACK_GENERATOR DEB TXZ)
set(CPACK_PROJECT_CONFIG_FILE ${PROJECT_SOURCE_DIR}/cmake/packages.cmake)
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_PACKAGE_FILE_NAME warplens-${PROJECT_VERSION}-linux-x86_64)
include(CPack)
