cmake_minimum_required(VERSION 3.22)
project(modular_client LANGUAGES CXX)

find_package(lightsout 0.1 REQUIRED COMPONENTS modular)

add_executable(client main.cpp)
target_link_libraries(client PRIVATE lightsout::modular)
