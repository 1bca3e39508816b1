find_package(Boost 1.74 REQUIRED)  # headers alone: Beast
pkg_check_modules(curl REQUIRED libcurl)  # its headers; `arena submit` loads the library

arena_add_feature(server USES arena_archives arena_pages arena_starters ALONE listener)
target_link_libraries(arena_feature_server PRIVATE Boost::headers ${CMAKE_DL_LIBS})
target_include_directories(arena_feature_server SYSTEM PRIVATE ${curl_INCLUDE_DIRS})
arena_embed_folder(arena_feature_server web arena::server web_files)
