cmake_minimum_required(VERSION 3.22)
project(client LANGUAGES CXX)

if(LIGHTSOUT_URL)
  include(FetchContent)
  FetchContent_Declare(lightsout GIT_REPOSITORY ${LIGHTSOUT_URL} GIT_TAG ${LIGHTSOUT_TAG})
  FetchContent_MakeAvailable(lightsout)
else()
  find_package(lightsout 0.1 REQUIRED)
endif()

add_executable(client main.cpp)
target_link_libraries(client PRIVATE lightsout::lightsout)
