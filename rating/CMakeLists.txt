hustings_layer(rating . Eigen3::Eigen Threads::Threads)

# An unoptimised sampler is too slow to use, whatever the build type.
target_compile_options(rating PRIVATE -O2 -DNDEBUG)
