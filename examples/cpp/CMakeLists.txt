cmake_minimum_required(VERSION 3.22)
project(Recall LANGUAGES CXX)

find_package(Trefoil 0.1 REQUIRED)
add_executable(recall recall.cpp)
target_link_libraries(recall PRIVATE Trefoil::trefoil)
