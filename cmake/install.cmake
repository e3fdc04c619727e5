# What `cmake --install` and the Debian package hold. The binary needs none of the other files.
include(GNUInstallDirs)

install(TARGETS hustings)
install(FILES config/deploy/hustings.service DESTINATION lib/systemd/system)
install(FILES config/deploy/hustings.sysusers DESTINATION lib/sysusers.d RENAME hustings.conf)

# Laid out as in the checkout, so that the pages' links work.
install(FILES README.md CHANGELOG.md LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(DIRECTORY docs config DESTINATION ${CMAKE_INSTALL_DOCDIR} PATTERN debian EXCLUDE)
install(FILES schema/openapi.yaml DESTINATION ${CMAKE_INSTALL_DOCDIR}/schema)
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME copyright)

# The licences of what is built into the binary: the pages' packages, and the libraries that are not linked dynamically.
file(READ package-lock.json lock)
string(JSON packages GET "${lock}" packages)
string(JSON count LENGTH "${packages}")
math(EXPR last "${count} - 1")
foreach(index RANGE ${last})
  string(JSON folder MEMBER "${packages}" ${index})
  string(JSON for_development ERROR_VARIABLE unmarked GET "${packages}" "${folder}" dev)
  if(folder AND NOT for_development)
    cmake_path(GET folder FILENAME name)
    file(GLOB licences ${folder}/LICENSE*)
    install(FILES ${licences} DESTINATION ${CMAKE_INSTALL_DOCDIR}/licences/${name})
  endif()
endforeach()
foreach(name libcli11-dev libeigen3-dev libsqlitecpp-dev libtomlplusplus-dev nlohmann-json3-dev)
  install(FILES /usr/share/doc/${name}/copyright DESTINATION ${CMAKE_INSTALL_DOCDIR}/licences/${name} OPTIONAL)
endforeach()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Hustings contributors")
set(CPACK_PACKAGE_DESCRIPTION "Runs blind, multi-turn, side-by-side studies of chat models with real people,
and reports which model which people prefer, and how sure that is.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Without these, no provider's certificate can be checked.
set(CPACK_DEBIAN_PACKAGE_DEPENDS ca-certificates)
# Only for reading Excel workbooks.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS python3-openpyxl)
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA ${PROJECT_SOURCE_DIR}/config/deploy/debian/postinst
                                       ${PROJECT_SOURCE_DIR}/config/deploy/debian/prerm)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
include(CPack)
