# Read by CPack, once for each kind of package.

set(CPACK_STRIP_FILES ON)
set(CPACK_THREADS 0)

if(CPACK_GENERATOR STREQUAL "DEB")
    list(REMOVE_ITEM CPACK_COMPONENTS_ALL bundle)
    set(CPACK_DEB_COMPONENT_INSTALL ON)
    set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
    set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
    set(CPACK_DEBIAN_PACKAGE_MAINTAINER "The warplens project")
    set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
    set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "visualizer and checker for CUDA execution")

    set(CPACK_DEBIAN_CHECKER_PACKAGE_NAME warplens-check)
    set(CPACK_DEBIAN_CHECKER_DESCRIPTION "Runs CUDA source with no GPU, and names its mistakes.")
    # It compiles the programs that it checks.
    set(CPACK_DEBIAN_CHECKER_PACKAGE_DEPENDS "libc6-dev, libstdc++-12-dev | libstdc++-dev")
    set(CPACK_DEBIAN_CHECKER_PACKAGE_RECOMMENDS python3-pip)

    set(CPACK_DEBIAN_WINDOW_PACKAGE_NAME warplens)
    set(CPACK_DEBIAN_WINDOW_DESCRIPTION "The window, which shows which thread touches which element.")
    set(CPACK_DEBIAN_WINDOW_PACKAGE_DEPENDS
        "warplens-check (= ${CPACK_PACKAGE_VERSION}), qt6-qpa-plugins, fonts-dejavu-core, fonts-inter, fonts-jetbrains-mono")
else()
    set(CPACK_ARCHIVE_COMPONENT_INSTALL ON)
    set(CPACK_COMPONENTS_GROUPING ALL_COMPONENTS_IN_ONE)
    set(CPACK_COMPONENT_INCLUDE_TOPLEVEL_DIRECTORY ON)
endif()
