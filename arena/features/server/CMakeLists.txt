find_package(Boost 1.74 CONFIG REQUIRED)  # only headers: Asio and Beast
pkg_check_modules(curl REQUIRED IMPORTED_TARGET libcurl)
pkg_check_modules(md4c REQUIRED IMPORTED_TARGET md4c)
pkg_check_modules(uriparser REQUIRED IMPORTED_TARGET liburiparser)

arena_add_feature(server USES arena_archives arena_pages arena_person arena_starters ALONE listener)
target_link_libraries(arena_feature_server PRIVATE
  Boost::headers PkgConfig::md4c PkgConfig::uriparser)
arena_embed_folder(arena_feature_server web arena::server web_files)
arena_add_helper(http arena-http http_helper USES arena_base PkgConfig::curl)
