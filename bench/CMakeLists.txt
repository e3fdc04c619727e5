add_executable(calibration rating/calibration.cpp rating/simulated_study.cpp)
target_link_libraries(calibration PRIVATE rating fmt::fmt)
